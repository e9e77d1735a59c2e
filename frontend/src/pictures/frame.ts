/** What the pictures share: axes, spans, grid lines and legends. */
import { html, nothing, svg, type SVGTemplateResult } from "lit";
import { styleMap } from "lit/directives/style-map.js";
import { hourOfDay } from "../text/format";
import type { Content } from "../ui/parts";

/** A label at a share of the width. A minor one is left out where space is short. */
export interface Tick {
  at: number;
  text: string;
  minor?: boolean;
}

export const clamp = (share: number) => Math.min(1, Math.max(0, share));
export const cssPercent = (share: number) => `${(100 * share).toFixed(2)}%`;

/** Places an element between two shares of the width and, if given, two of the height. */
export const between = (from: number, to: number, down?: [from: number, to: number]) =>
  styleMap({
    left: cssPercent(clamp(from)),
    width: cssPercent(clamp(to) - clamp(from)),
    top: down && cssPercent(down[0]),
    height: down && cssPercent(down[1] - down[0]),
  });

/** A day's axis, every three hours. */
export const hourTicks = (): Tick[] =>
  [0, 3, 6, 9, 12, 15, 18, 21, 24].map((hour) => ({
    at: hour / 24,
    text: hourOfDay(hour),
    minor: hour % 6 > 0,
  }));

/** Labels along the bottom. Those at either end are kept inside the picture. */
export const xAxis = (ticks: Tick[]) =>
  html`<div class="x-axis">
    ${ticks.map(({ at, text, minor }) => {
      const edge = at < 0.02 ? "first" : at > 0.98 ? "last" : at === 0.5 ? "middle" : "";
      return html`<span
        class="${edge} ${minor ? "minor" : ""}"
        style=${styleMap({ left: cssPercent(at) })}
        >${text}</span
      >`;
    })}
  </div>`;

/** Evenly spaced values, from the top down. */
export const yAxis = (labels: string[]) =>
  html`<div class="y-axis values">${labels.map((text) => html`<span>${text}</span>`)}</div>`;

/** A drawing in a unit square, stretched over its parent. */
export const drawing = (content: SVGTemplateResult | SVGTemplateResult[]) =>
  html`<svg viewBox="0 0 1 1" preserveAspectRatio="none">${content}</svg>`;

export const path = (kind: string, steps: string[]) =>
  svg`<path class=${kind} d=${steps.join("")} />`;

/** Grid lines, at shares of the width and of the height. */
export const rules = (xs: number[], ys: number[]) =>
  path("rule", [...xs.map((x) => `M${x} 0V1`), ...ys.map((y) => `M0 ${y}H1`)]);

export type LegendEntry = [swatch: string, text: string] | false;

/** What each swatch means. It belongs inside a `figure`. */
export function legend(all: LegendEntry[]) {
  const entries = all.filter((entry) => entry !== false);
  if (!entries.length) return nothing;
  return html`<div class="legend">
    ${entries.map(([swatch, text]) => html`<span><i class=${swatch}></i>${text}</span>`)}
  </div>`;
}

/** A picture with its legend. A screen reader reads `description` in its place. */
export const picture = (kind: string, description: string, body: Content, entries: LegendEntry[]) =>
  html`<figure class=${kind} role="img" aria-label=${description}>
    <div class="frame">${body}</div>
    ${legend(entries)}
  </figure>`;

/** The runs of indexes, each `[first, one past the last]`, at which a test holds. */
export function runs(length: number, holds: (index: number) => boolean): [number, number][] {
  const found: [number, number][] = [];
  for (let index = 0; index < length; index++) {
    if (!holds(index)) continue;
    const last = found.at(-1);
    if (last?.[1] === index) last[1]++;
    else found.push([index, index + 1]);
  }
  return found;
}
