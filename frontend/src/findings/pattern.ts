import { html, nothing } from "lit";
import type { EvidenceWindow, Pattern } from "../data/types";
import { histogram } from "../pictures/histogram";
import { dotted, findLabel, label, say } from "../text";
import { dayRange, duration, number } from "../text/format";
import { actionRow, figures, type Content } from "../ui/parts";
import { stateChip } from "./appearance";

// Counts that chance would give are shown to one decimal.
const LEAST_CHANCE_SHOWN = 0.1;

/** A pattern in words, with no arrow. */
export const patternName = ({ text_a, text_b }: Pattern) =>
  say("pattern.name", { first: text_a, second: text_b });

/** A pattern with its counts, its delays and the windows in which it was tested. */
export function patternCard(pattern: Pattern, actions: Content = nothing) {
  const delay = pattern.typical_delay_seconds;
  return html`<article class="card">
    <header>
      <h3 aria-label=${patternName(pattern)}>
        ${pattern.text_a} <span class="quiet">→</span> ${pattern.text_b}
      </h3>
      ${statusChip(pattern)}
      <p class="small">
        ${dotted(
          say("pattern.within", { duration: duration(pattern.lag_window_seconds) }),
          findLabel("label.trivial_reason", pattern.trivial_reason),
          pattern.repeats && say("pattern.repeats"),
          label("label.evidence_level", pattern.evidence_level),
        )}
      </p>
    </header>
    ${figures([
      [followed(pattern), say("pattern.times_followed")],
      [chance(pattern.expected_count), say("pattern.by_chance")],
      [delay === null ? "–" : duration(delay), say("pattern.typical_delay")],
    ])}
    ${histogram(pattern.delay_histogram)} ${windows(pattern.windows)}
    <p class="small">${pattern.note}</p>
    ${actionRow(actions)}
  </article>`;
}

const followed = ({ anchor_hits, anchor_count }: Pattern | EvidenceWindow) =>
  say("figure.part_of", { part: anchor_hits, whole: anchor_count });

const chance = (expected: number) =>
  expected < LEAST_CHANCE_SHOWN
    ? say("figure.below", { limit: LEAST_CHANCE_SHOWN })
    : number(+expected.toFixed(1));

function statusChip({ status, dismissed, confirmed_at }: Pattern) {
  if (dismissed) return stateChip("dismissed");
  return stateChip(status === "unconfirmed" && confirmed_at ? "no_longer_holds" : status);
}

/** The last discovery, its validation and the latest re-check. The rest are folded away. */
function windows(all: EvidenceWindow[]) {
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

const windowTable = (rows: EvidenceWindow[]) =>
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
