import { css } from "lit";

/** The cards and pictures of days. */
export const dayStyles = css`
  .pair,
  .measures {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 300px), 1fr));
    gap: 12px;
  }
  .measures {
    /* Three across at most: the night's measures, and under them the day's. */
    grid-template-columns: repeat(auto-fill, minmax(min(100%, max(280px, 30%)), 1fr));
    gap: 20px 28px;
  }
  .measures > div > .row {
    min-height: 22px;
  }
  .lead {
    font-size: 1.3em;
    line-height: 1.3;
  }
  .nights,
  .outings,
  .measure-chart {
    padding-top: 10px;
  }
  :is(.nights, .outings, .measure-chart) .x-axis {
    margin-top: 4px;
  }
  :is(.nights, .outings) .plot {
    height: 190px;
  }
  .measure-chart .plot {
    height: 84px;
  }
  figure .bars {
    /* Stands out from the card, and lets the trips stand out from it. */
    --bar: light-dark(
      var(--accent),
      color-mix(in srgb, var(--accent) 72%, var(--card-background-color))
    );
    fill: var(--bar);
    background: var(--bar);
  }
  .outings .bars {
    --bar: var(--accent-ink);
    /* Keeps ten minutes visible. */
    stroke: var(--bar);
    stroke-width: 0.5px;
  }
  figure .trips {
    fill: var(--ink);
    stroke: var(--ink);
    stroke-width: 2px;
    stroke-linejoin: bevel;
    background: var(--ink);
  }
  .legend .trips {
    width: 8px;
    height: 3px;
  }
  .column:hover {
    background: var(--away);
  }
  .change,
  .legend .change {
    width: 0;
    border-left: 2px dashed color-mix(in srgb, var(--alert) 65%, var(--ink));
    border-radius: 0;
  }
  .plot > .change {
    top: -6px;
    height: calc(100% + 12px);
    translate: -1px;
  }
  .middle {
    stroke: var(--accent);
    stroke-width: 1.5px;
  }
  .dots,
  .holes {
    stroke: var(--ink);
    stroke-width: var(--dot, 4px);
    stroke-linecap: round;
  }
  .holes {
    stroke: var(--card-background-color);
    stroke-width: calc(var(--dot, 4px) - 1.5px);
  }
  .dense {
    --dot: 2.5px;
  }
  .legend .day,
  .legend .hollow {
    width: 6px;
    height: 6px;
    border: 1px solid var(--ink);
    border-radius: 50%;
    background: var(--ink);
  }
  .legend .hollow {
    background: none;
  }
`;
