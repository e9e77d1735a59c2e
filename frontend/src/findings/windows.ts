/** The evidence that patterns and sequences share: their status, and the windows of their tests. */
import { html, nothing } from "lit";
import type { Counts, Tested, TestedWindow } from "../data/patterns";
import { label, say } from "../text";
import { dayRange, number } from "../text/format";
import { stateChip } from "./appearance";

// Counts that chance would give are shown to one decimal.
const LEAST_CHANCE_SHOWN = 0.1;

/** "37 of 39" */
export const followed = ({ anchor_hits, anchor_count }: Counts) =>
  say("figure.part_of", { part: anchor_hits, whole: anchor_count });

/** The count that chance would give. */
export const chance = (expected: number) =>
  expected < LEAST_CHANCE_SHOWN
    ? say("figure.below", { limit: LEAST_CHANCE_SHOWN })
    : number(+expected.toFixed(1));

/** Its status, in its colour. */
export function statusChip({ status, dismissed, confirmed_at }: Tested) {
  if (dismissed) return stateChip("dismissed");
  return stateChip(status === "unconfirmed" && confirmed_at ? "no_longer_holds" : status);
}

/** The last discovery, its validation and the latest re-check. The rest are folded away. */
export function windows(all: (TestedWindow & Counts)[]) {
  const discovery = all.findLastIndex((window) => window.kind === "discovery");
  const main = all.filter((_, index) => [discovery, discovery + 1, all.length - 1].includes(index));
  const others = all.filter((window) => !main.includes(window));
  return html`${windowTable(main)}
  ${
    others.length
      ? html`<details>
          <summary>${say("window.others", { total: others.length })}</summary>
          ${windowTable(others)}
        </details>`
      : nothing
  }`;
}

const windowTable = (rows: (TestedWindow & Counts)[]) =>
  html`<table class="plain">
    <thead>
      <tr>
        <th>${say("window.title")}</th>
        <th class="numeric">${say("window.followed")}</th>
        <th class="numeric">${say("window.chance")}</th>
        <th class="numeric">${say("window.test")}</th>
      </tr>
    </thead>
    <tbody>
      ${rows.map(
        (row) =>
          html`<tr>
            <th scope="row">
              ${label("label.window_kind", row.kind)}
              <span class="quiet whole">${dayRange(row.start, row.end)}</span>
            </th>
            <td class="numeric whole">${followed(row)}</td>
            <td class="numeric whole">${chance(row.expected_count)}</td>
            <td class="numeric">
              ${row.outcome ? label("label.window_outcome", row.outcome) : "–"}
            </td>
          </tr>`,
      )}
    </tbody>
  </table>`;
