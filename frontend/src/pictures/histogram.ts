import { html } from "lit";
import { styleMap } from "lit/directives/style-map.js";
import type { Histogram } from "../data/types";
import { counted, duration, number } from "../format";
import { between, drawing, pct, picture, rules, xAxis, yAxis } from "./frame";

/** How long after A the B came. */
export function histogram({ edges_seconds: edges, counts }: Histogram) {
  const longest = edges.at(-1)!;
  const most = Math.max(1, ...counts);
  const range = (bin: number) => `${duration(edges[bin]!)} to ${duration(edges[bin + 1]!)}`;
  const bars = counts.map(
    (count, bin) =>
      html`<div
        class="bar"
        style=${between(edges[bin]! / longest, edges[bin + 1]! / longest)}
        title="${range(bin)}: ${counted(count, "time")}"
      >
        <i style=${styleMap({ height: count ? `max(2px, ${pct(count / most)})` : "0" })}></i>
      </div>`,
  );
  const roundThirds = longest <= 60 || longest % 180 === 0;
  const shares = roundThirds ? [0, 1 / 3, 2 / 3, 1] : [0, 0.2, 0.4, 0.6, 0.8, 1];
  const ticks = shares.map((at) => ({ at, text: at ? duration(at * longest) : "Delay" }));
  const filled = counts.flatMap((count, bin) => (count ? [`${range(bin)}: ${count}`] : []));
  return picture(
    "histogram",
    `Histogram of delays. ${filled.join("; ")}`,
    [
      yAxis([number(most), "0"]),
      html`<div class="plot">${drawing(rules([], [0, 1]))}${bars}</div>`,
      xAxis(ticks),
    ],
    [],
  );
}
