import { css } from "lit";

/**
 * Pictures are placed in percentages and stretch with their card. Only lines and areas are SVG, so
 * text and hatching keep their size at every width, and nothing needs to be measured.
 */
export const pictureStyles = css`
  figure {
    --hatch: repeating-linear-gradient(
      135deg,
      color-mix(in srgb, var(--ink) 38%, transparent) 0 1px,
      transparent 1px 4px
    );
    --usual: color-mix(in srgb, var(--accent) 24%, transparent);
    --deviation: color-mix(in srgb, var(--alert) 24%, var(--card-background-color));
    --away: color-mix(in srgb, var(--ink) 8%, transparent);
    --excluded: color-mix(in srgb, #926bc7 32%, transparent);
    color: var(--quiet);
    font-size: 11px;
    line-height: 14px;
    font-variant-numeric: tabular-nums;
    container: picture / inline-size;
    direction: ltr;
    print-color-adjust: exact;
  }
  .frame {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 4px 6px;
  }
  .plot,
  .x-axis,
  .lane {
    position: relative;
    min-width: 0;
  }
  .plot > *,
  .lane > * {
    position: absolute;
    top: 0;
    height: 100%;
  }
  figure svg {
    left: 0;
    width: 100%;
    overflow: visible;
    pointer-events: none;
  }
  figure path {
    fill: none;
    vector-effect: non-scaling-stroke;
  }
  .rule {
    stroke: var(--line);
  }
  .x-axis {
    grid-column: 2;
    height: 14px;
  }
  .x-axis > span {
    position: absolute;
    translate: -50%;
    white-space: nowrap;
  }
  .x-axis > .first {
    translate: 0;
  }
  .x-axis > .last {
    translate: -100%;
  }
  @container picture (max-width: 480px) {
    .x-axis > .minor {
      display: none;
    }
  }
  /* On a dashboard, these two can be as narrow as half a phone. */
  :is(.actogram, .heat-map) .x-axis {
    container: hours / inline-size;
  }
  @container hours (max-width: 210px) {
    .x-axis > :not(.first, .middle, .last) {
      display: none;
    }
  }
  @container hours (max-width: 110px) {
    .x-axis > :not(.middle) {
      display: none;
    }
  }
  .y-axis {
    display: flex;
    flex-direction: column;
    justify-content: space-between;
    text-align: right;
    white-space: nowrap;
  }
  /* Each label is centred on its level. Negative margins would do that too, but not in print. */
  .y-axis.values {
    line-height: 0;
  }
  .legend {
    display: flex;
    flex-wrap: wrap;
    gap: 4px 14px;
    margin-top: 8px;
  }
  .legend > span {
    display: inline-flex;
    align-items: center;
    gap: 5px;
  }
  .legend i {
    flex: none;
    width: 14px;
    height: 10px;
    border-radius: 2px;
  }
  .unobserved {
    background: var(--hatch);
  }
  .usual {
    background: var(--usual);
  }
  .away {
    background: var(--away);
  }
  .excluded {
    background: var(--excluded);
  }
  .deviation {
    min-width: 2px;
    border-top: 3px solid var(--alert);
    background: var(--deviation);
    opacity: 0.85;
  }
  .legend .stroke {
    height: 2px;
    background: var(--accent-ink);
  }
  .legend .tick {
    width: 2px;
    background: var(--ink);
  }

  .histogram .plot {
    height: 72px;
    margin-top: 7px;
  }
  .histogram .y-axis {
    margin-top: 7px;
  }
  .bar {
    display: flex;
    align-items: flex-end;
    padding-inline: 1px;
  }
  .bar > i {
    flex: 1;
    border-radius: 2px 2px 0 0;
    background: var(--accent);
  }

  .actogram .lanes {
    position: relative;
  }
  .actogram .lanes > svg {
    position: absolute;
    top: 0;
    height: 100%;
  }
  .actogram .lane,
  .actogram .y-axis > span {
    height: var(--lane);
    line-height: var(--lane);
  }
  .actogram .lane.monday {
    box-shadow: 0 -1px var(--line);
  }
  .marks {
    stroke: var(--ink);
    stroke-width: 2px;
  }

  .heat-map .y-axis > span,
  .heat-map .week > div {
    height: clamp(20px, 4.6cqw, 30px);
  }
  .heat-map .y-axis > span {
    align-content: center;
  }
  .heat-map .y-axis > .today {
    color: var(--ink);
    font-weight: 700;
  }
  .week,
  .week > div {
    display: grid;
    gap: 2px;
  }
  .week > div {
    grid-template-columns: repeat(24, minmax(0, 1fr));
  }
  @container picture (max-width: 240px) {
    .week > div {
      gap: 0;
    }
  }
  .cell {
    display: grid;
    place-items: center;
    border-radius: 2px;
  }
  .heat-map .cell {
    background-color: color-mix(in srgb, var(--accent) var(--share), var(--wash));
  }
  .cell.now,
  .legend .now {
    outline: 1.5px solid var(--ink);
  }
  .cell > i,
  .legend .dot {
    aspect-ratio: 1;
    border-radius: 50%;
    background: var(--ink);
  }
  .legend .dot {
    width: 8px;
    height: 8px;
  }
  .legend .now {
    width: 8px;
    margin-inline: 2px;
  }
  .legend .scale {
    width: 44px;
    background: linear-gradient(90deg, var(--wash), var(--accent));
  }

  .band-chart .plot {
    height: 140px;
  }
  .band-chart {
    padding-top: 7px;
  }
  .band-chart .x-axis {
    margin-top: 3px;
  }
  figure .band {
    fill: var(--usual);
  }
  .readings {
    stroke: var(--accent-ink);
    stroke-width: 1.25px;
    stroke-linecap: round;
    stroke-linejoin: round;
  }

  .timeline .frame {
    grid-template-columns: 0 1fr;
    column-gap: 0;
  }
  .timeline .lane {
    height: 24px;
  }
  .timeline .track {
    grid-column: 2;
    min-width: 0;
    margin-bottom: 6px;
  }
  .timeline .track > p {
    margin-bottom: 2px;
    color: var(--ink);
    font-size: 13px;
    line-height: 18px;
  }
  .timeline .track > p > span {
    display: inline-block;
  }
  .timeline .lane {
    border-radius: 4px;
    background: var(--wash);
  }
  .version {
    min-width: 4px;
    overflow: hidden;
    border-left: 2px solid var(--accent);
    background: var(--usual);
    color: var(--ink);
    font-size: 12px;
    line-height: 24px;
    text-indent: 6px;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .version.ended {
    border-color: var(--quiet);
    background: var(--away);
  }
  .cursor {
    width: 2px;
    background: var(--alert);
  }
`;
