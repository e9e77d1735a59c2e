import { css } from "lit";

/** Native controls, dressed as Home Assistant's. Its own elements are not a public interface. */
export const controlStyles = css`
  button,
  input,
  select {
    color: inherit;
    font: inherit;
  }
  button,
  a.button {
    display: inline-flex;
    align-items: center;
    justify-content: center;
    gap: 6px;
    min-height: 40px;
    padding: 0 12px;
    border: 0;
    border-radius: 20px;
    background: none;
    color: var(--accent-ink);
    font-weight: 500;
    text-decoration: none;
    white-space: nowrap;
    cursor: pointer;
  }
  :is(button, a.button):hover {
    background: color-mix(in srgb, var(--accent) 12%, transparent);
  }
  :is(button, a.button).filled {
    padding: 0 20px;
    background: var(--accent-ink);
    color: var(--card-background-color);
  }
  :is(button, a.button).round {
    flex: none;
    width: 44px;
    height: 44px;
    padding: 0;
    border-radius: 50%;
    color: inherit;
  }
  .round .icon {
    width: 24px;
    height: 24px;
  }
  button:disabled,
  button[aria-disabled="true"] {
    opacity: 0.4;
    pointer-events: none;
  }
  .field {
    display: flex;
    flex: 1 1 105px;
    flex-direction: column;
    gap: 2px;
    min-width: 0;
  }
  .field:has([type^="date"], [type="time"], [type="number"]) {
    flex-basis: 200px;
  }
  .field.wide {
    flex: 3 1 260px;
  }
  .field > input,
  .field > select {
    width: 100%;
    height: 42px;
    padding: 0 12px;
    border: 1px solid color-mix(in srgb, var(--ink) 28%, transparent);
    border-radius: 8px;
    background: var(--card-background-color);
    outline-offset: -1px;
    text-overflow: ellipsis;
  }
  .field > select {
    padding-inline-end: 32px;
    background-image: conic-gradient(from -45deg at 50% 100%, var(--quiet) 90deg, transparent 0);
    background-position: right 12px center;
    background-size: 10px 5px;
    background-repeat: no-repeat;
    appearance: none;
  }
  .stack > label.field {
    flex: none;
  }
  .fields {
    display: flex;
    flex-wrap: wrap;
    align-items: flex-end;
    gap: 8px 12px;
  }
  .fields.single,
  .spread > .fields {
    flex-wrap: nowrap;
    max-width: 100%;
  }
  .spread > .fields:has(> button) {
    flex-wrap: wrap;
  }
  .spread > .fields:has(.wide) {
    flex: 0 1 400px;
  }
  .spread > .fields > .field:not(.wide) {
    flex: none;
    min-width: 120px;
    max-width: 220px;
  }
  .check {
    display: inline-flex;
    align-items: center;
    gap: 8px;
    min-height: 42px;
    cursor: pointer;
  }
  .check > .text {
    min-width: 0;
  }
  .check input {
    flex: none;
    width: 18px;
    height: 18px;
    margin: 0;
    accent-color: var(--accent-ink);
  }
  .boxes {
    display: flex;
    flex-wrap: wrap;
    column-gap: 16px;
  }
  ::-webkit-calendar-picker-indicator {
    filter: brightness(0) invert(0.55);
  }
  fieldset {
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }
  legend {
    padding: 0;
  }
  progress {
    width: 100%;
    height: 6px;
    overflow: hidden;
    border: 0;
    border-radius: 3px;
    background: var(--line);
    appearance: none;
  }
  progress::-webkit-progress-bar {
    background: none;
  }
  progress::-webkit-progress-value {
    background: var(--accent);
  }
  progress::-moz-progress-bar {
    background: var(--accent);
  }
  .pager {
    justify-content: flex-end;
    gap: 0;
  }
  .pager > span {
    margin-inline-end: 12px;
  }
`;
