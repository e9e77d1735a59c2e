import { css } from "lit";

/** Cards, lists and labels. */
export const layoutStyles = css`
  .stack,
  .sections,
  .card {
    display: flex;
    flex-direction: column;
    gap: 12px;
    min-width: 0;
  }
  .sections {
    gap: 28px;
  }
  .stack.tight {
    gap: 4px;
  }
  .grid {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(100%, 420px), 1fr));
    gap: 12px;
  }
  .columns {
    display: flex;
    flex-wrap: wrap;
    gap: 28px 24px;
  }
  .columns > :first-child {
    flex: 2 1 480px;
  }
  .columns > :last-child {
    flex: 1 1 300px;
  }
  .columns.even > * {
    flex: 1 1 420px;
  }
  .row {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
  }
  .spread {
    justify-content: space-between;
  }
  section > .spread:first-child {
    min-height: 40px;
    align-items: flex-end;
  }
  section > .spread > h2 {
    padding-bottom: 6px;
  }
  .card {
    position: relative;
    padding: 16px;
    border: var(--ha-card-border-width, 1px) solid var(--ha-card-border-color, var(--line));
    border-radius: var(--ha-card-border-radius, 12px);
    background: var(--surface);
    box-shadow: var(--ha-card-box-shadow, none);
    break-inside: avoid;
  }
  .card > header {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: start;
    gap: 2px 12px;
  }
  .card > header > p {
    grid-column: 1 / -1;
  }
  .card > .actions {
    margin-top: auto;
  }
  .card.list {
    gap: 0;
    padding-block: 2px;
  }
  .list > li {
    padding-block: 14px;
  }
  .list.dense > li {
    padding-block: 8px;
  }
  .list > li + li {
    border-top: 1px solid var(--line);
  }
  .item {
    display: flex;
    gap: 14px;
  }
  .item.centred {
    align-items: center;
  }
  .item > .stack {
    flex: 1;
    gap: 4px;
  }
  .actions {
    display: flex;
    flex-wrap: wrap;
    margin: 0 -12px -8px;
  }
  .actions > * {
    min-height: 36px;
  }
  .card.alert {
    gap: 8px;
    border-inline-start: 4px solid var(--tone);
  }
  .card.alert > .actions {
    margin-block: -4px;
  }
  .alert .item .spread {
    flex-wrap: nowrap;
    align-items: flex-start;
  }
  .alert .item > .stack {
    gap: 0;
  }
  .finding {
    padding: 12px;
    border-radius: 8px;
    background: var(--wash);
  }
  :is(article, li)[aria-current="true"] {
    border-radius: var(--ha-card-border-radius, 12px);
    outline: 2px solid var(--accent-ink);
    outline-offset: 2px;
    scroll-margin-block: 120px 80px;
  }
  li[aria-current="true"] {
    margin-inline: -16px;
    padding-inline: 16px;
  }
  .good {
    --tone: var(--success-color);
  }
  .warning {
    --tone: var(--warning-color);
  }
  .bad {
    --tone: var(--error-color);
  }
  .info {
    --tone: var(--accent);
  }
  .neutral {
    --tone: var(--quiet);
  }
  .chip,
  .badge {
    flex: none;
    background: color-mix(in srgb, var(--tone) 16%, transparent);
    color: color-mix(in srgb, var(--tone) 50%, var(--ink));
  }
  .chip {
    padding: 2px 10px;
    border-radius: 12px;
    font-size: 0.86em;
    font-weight: 500;
    white-space: nowrap;
  }
  .badge {
    display: grid;
    place-items: center;
    width: 40px;
    height: 40px;
    border-radius: 50%;
  }
  .notice {
    display: flex;
    align-items: center;
    gap: 12px;
    padding: 12px 16px;
    border-radius: 8px;
    background: color-mix(in srgb, var(--tone) 13%, transparent);
  }
  .notice > .icon {
    color: var(--tone);
  }
  .notice > .text {
    flex: 1;
  }
  .empty {
    align-items: center;
    gap: 6px;
    padding: 32px 24px;
    text-align: center;
  }
  .empty .icon {
    width: 36px;
    height: 36px;
    color: var(--quiet);
  }
  .empty p {
    max-width: 56ch;
    text-wrap: balance;
  }
  .figures {
    display: flex;
    flex-wrap: wrap;
    gap: 8px 28px;
  }
  .figures > div {
    display: flex;
    flex-direction: column-reverse;
  }
  .figures dd {
    font-size: 1.4em;
    line-height: 1.25;
  }
  table.plain {
    width: 100%;
    border-collapse: collapse;
    font-size: 0.93em;
    font-variant-numeric: tabular-nums;
  }
  .plain th,
  .plain td {
    padding: 5px 0;
    border-top: 1px solid var(--line);
    font-weight: 400;
    text-align: start;
    vertical-align: top;
  }
  .plain tr > * + * {
    padding-inline-start: 12px;
  }
  .plain caption {
    padding-bottom: 4px;
    font-weight: 500;
    text-align: start;
  }
  .plain thead th {
    border: 0;
    color: var(--quiet);
  }
  .plain .numeric {
    text-align: end;
  }
  .evidence th {
    width: 38%;
  }
  summary {
    width: fit-content;
    padding-block: 3px;
    border-radius: 4px;
    color: var(--accent-ink);
    cursor: pointer;
  }
  details[open] > summary {
    margin-bottom: 6px;
  }
  .folded > summary {
    padding-block: 8px;
  }
  .folded > summary > h2 {
    display: inline;
    margin-inline-start: 4px;
    font-size: 1.15em;
  }
  .pages {
    position: relative;
    scroll-margin-top: 120px;
  }
  .answer:not(:has(*)) {
    margin-top: -12px;
  }
  .value {
    overflow-wrap: break-word;
  }
  .cycle {
    display: flex;
    align-items: center;
    gap: 8px;
  }
  .loading {
    padding: 16px;
  }
  [aria-busy="true"] {
    opacity: 0.6;
    transition: opacity 0.2s 0.3s;
  }
`;
