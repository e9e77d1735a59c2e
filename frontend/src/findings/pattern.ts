import { html, nothing } from "lit";
import type { EvidenceWindow, Pattern } from "../data/types";
import { days, duration, number } from "../format";
import { histogram } from "../pictures/histogram";
import { actionRow, chip, dotted, figures, type Content } from "../ui/parts";
import { EVIDENCE, stateChip } from "./labels";

const TRIVIA: Record<string, string> = {
  group: "the two belong to one group",
  same_device: "the two belong to one device",
  automation: "an automation does this",
  simultaneous: "the two change together",
};
const PURPOSES = {
  discovery: "Discovery",
  validation: "Validation",
  recheck: "Re-check",
  earlier: "Earlier",
};
const OUTCOMES = { passed: "Passed", failed: "Failed", open: "Ongoing" };

export function patternCard(pattern: Pattern, actions: Content = nothing) {
  const { anchor_hits: hits, anchor_count: anchors, typical_delay_seconds: delay } = pattern;
  return html`<article class="card">
    <header>
      <h3>
        ${pattern.text_a} <span aria-hidden="true" class="quiet">→</span
        ><span class="unseen">, then</span> ${pattern.text_b}
      </h3>
      ${statusChip(pattern)}
      <p class="small">
        ${dotted(
          `Within ${duration(pattern.lag_window_seconds)}`,
          TRIVIA[pattern.trivial_reason ?? ""],
          pattern.repeats && "repeats a stronger pattern",
          EVIDENCE[pattern.evidence_level],
        )}
      </p>
    </header>
    ${figures([
      [`${number(hits)} of ${number(anchors)}`, "times it followed"],
      [chance(pattern.expected_count), "by chance"],
      [delay === null ? "–" : duration(delay), "typical delay"],
    ])}
    ${histogram(pattern.delay_histogram)} ${windows(pattern.windows)}
    <p class="small">${pattern.note}</p>
    ${actionRow(actions)}
  </article>`;
}

const chance = (expected: number) => (expected < 0.1 ? "< 0.1" : number(+expected.toFixed(1)));

function statusChip({ status, dismissed, confirmed_at }: Pattern) {
  if (dismissed) return stateChip("dismissed");
  return status === "unconfirmed" && confirmed_at
    ? chip("No longer holds", "neutral")
    : stateChip(status);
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
          <summary>Other windows (${others.length})</summary>
          ${windowTable(others)}
        </details>`
      : nothing
  }`;
}

const windowTable = (rows: EvidenceWindow[]) =>
  html`<table class="plain">
    <thead>
      <tr>
        <th>Window</th>
        <th class="numeric">Followed</th>
        <th class="numeric">Chance</th>
        <th class="numeric">Test</th>
      </tr>
    </thead>
    <tbody>
      ${rows.map(
        (row) =>
          html`<tr>
            <th scope="row">
              ${PURPOSES[row.kind]}
              <span class="quiet whole">${days(row.start, row.end)}</span>
            </th>
            <td class="numeric whole">${number(row.anchor_hits)} of ${number(row.anchor_count)}</td>
            <td class="numeric whole">${chance(row.expected_count)}</td>
            <td class="numeric">${row.outcome ? OUTCOMES[row.outcome] : "–"}</td>
          </tr>`,
      )}
    </tbody>
  </table>`;
