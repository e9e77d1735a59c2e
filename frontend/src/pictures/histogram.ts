import { html } from "lit";
import { styleMap } from "lit/directives/style-map.js";
import type { Histogram } from "../data/patterns";
import { say } from "../text";
import { duration, number, series } from "../text/format";
import { between, drawing, cssPercent, picture, rules, xAxis, yAxis } from "./frame";

/** How long after a pattern's first event its second one came. */
export function histogram({ edges_seconds: edges, counts }: Histogram) {
  const longest = edges.at(-1)!;
  const most = Math.max(1, ...counts);
  const describe = (bin: number) =>
    say("histogram.bar", {
      from: duration(edges[bin]!),
      to: duration(edges[bin + 1]!),
      count: counts[bin]!,
    });
  const bars = counts.map(
    (count, bin) =>
      html`<div
        class="bar"
        style=${between(edges[bin]! / longest, edges[bin + 1]! / longest)}
        title=${describe(bin)}
      >
        <i style=${styleMap({ height: count ? `max(2px, ${cssPercent(count / most)})` : "0" })}></i>
      </div>`,
  );
  // Thirds or fifths of the axis, whichever gives round labels.
  const roundThirds = longest <= 60 || longest % 180 === 0;
  const shares = roundThirds ? [0, 1 / 3, 2 / 3, 1] : [0, 0.2, 0.4, 0.6, 0.8, 1];
  const ticks = shares.map((at, index) => ({
    at,
    text: at ? duration(at * longest) : say("histogram.delay"),
    minor: !roundThirds && index % 2 > 0,
  }));
  const filled = counts.flatMap((count, bin) => (count ? describe(bin) : []));
  return picture(
    "histogram",
    say("histogram.description", { bars: series(filled) }),
    [
      yAxis([number(most), number(0)]),
      html`<div class="plot">${drawing(rules([], [0, 1]))}${bars}</div>`,
      xAxis(ticks),
    ],
    [],
  );
}
