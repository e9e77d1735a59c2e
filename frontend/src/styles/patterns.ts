import { css } from "lit";

/** Sequences and suggestions, in the panel and the report. */
export const patternStyles = css`
  .sequences {
    container: sequences / inline-size;
  }
  .list > article {
    padding-block: 12px;
    border-bottom: 1px solid var(--line);
  }
  .list > article + p {
    padding-block: 10px;
  }
  .sequence {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: 6px 12px;
    break-inside: avoid;
  }
  .sequence > :is(header, .steps),
  .sequence:has(> [open]) > * {
    grid-column: 1 / -1;
  }
  .sequence > header {
    display: flex;
    align-items: baseline;
    gap: 8px;
  }
  .sequence > header > h3 {
    flex: 1;
    min-width: 0;
  }
  .sequence time {
    color: var(--accent-ink);
    font-size: 1.15em;
    font-weight: 500;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  .sequence > details {
    align-self: center;
  }
  .sequence > details > .stack {
    max-width: 560px;
  }
  .sequence > .actions {
    margin-block: -5px;
  }
  .steps,
  .steps > li,
  .delay > span {
    display: flex;
    align-items: center;
    gap: 4px;
  }
  .steps {
    flex-wrap: wrap;
  }
  .step {
    padding: 3px 8px;
    border-radius: 6px;
    background: color-mix(in srgb, var(--accent) 14%, transparent);
    overflow-wrap: anywhere;
  }
  .delay {
    flex: none;
    color: var(--quiet);
    font-size: 11px;
  }
  .delay > span {
    flex-direction: column;
    gap: 0;
    line-height: 1;
  }
  .delay .icon {
    margin-block: -5px -6px;
  }
  /* A phone's first screen is for the day itself, so the buttons unfold with the evidence. */
  @container sequences (max-width: 520px) {
    .list > .sequence {
      grid-template-columns: minmax(0, 1fr);
      gap: 3px;
      padding-block: 8px 4px;
    }
    .sequence :is(h3, time) {
      font-size: 1em;
    }
    .steps,
    .sequence > details > summary {
      font-size: 0.86em;
    }
    .step {
      padding: 2px 6px;
    }
    .sequence:not(:has(> [open])) > .actions {
      display: none;
    }
    .sequence > .actions {
      margin-block: 0;
    }
  }
  .proposal > dd + dt {
    margin-top: 8px;
  }
`;
