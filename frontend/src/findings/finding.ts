import { mdiInformationOutline } from "@mdi/js";
import { html, nothing } from "lit";
import type { Finding } from "../data/types";
import { counted, dayAndTime, label, number, period, weekdayAndDay } from "../format";
import { actionRow, badge, dotted, type Content } from "../ui/parts";
import { EVIDENCE, KINDS } from "./labels";

const RESOLUTIONS: Record<string, string> = {
  accepted: "accepted as the new normal",
  resumed: "resumed",
};

/** One observation: a plain sentence, with the evidence folded away under it. */
export function findingItem(finding: Finding, actions: Content = nothing) {
  const [name, path] = KINDS[finding.kind] ?? [label(finding.kind), mdiInformationOutline];
  const urgent = finding.kind === "routine_late" ? "bad" : "warning";
  return html`<li class="item">
    ${badge(path, finding.open && !finding.dismissed ? urgent : "neutral")}
    <div class="stack">
      <p>${finding.summary}</p>
      <p class="small">
        ${dotted(name, when(finding), RESOLUTIONS[finding.resolution ?? ""], EVIDENCE[finding.evidence_level])}
      </p>
      ${finding.note ? html`<p class="small">${finding.note}</p>` : nothing} ${evidence(finding)}
      ${actionRow(actions)}
    </div>
  </li>`;
}

/** A finding inside the card of the room, appliance or routine that it is about. */
export function findingInCard(finding: Finding | null) {
  if (finding === null) return nothing;
  return finding.dismissed
    ? html`<p class="notice neutral">Dismissed: ${finding.summary}</p>`
    : html`<p class="notice warning">${finding.summary}</p>`;
}

function when({ started_at, detected_at, closed_at, details }: Finding): string {
  // A deviation's sentence tells how things stood when it was noticed.
  if (closed_at === null && details.expected) return `as of ${dayAndTime(detected_at)}, ongoing`;
  if (closed_at === null) return `since ${dayAndTime(started_at ?? detected_at)}`;
  return period(started_at ?? detected_at, closed_at);
}

function evidence({ details, started_at, detected_at }: Finding) {
  const { expected, seen, unit, baseline, peak_magnitude, most_similar_day, also } = details;
  if (!baseline || !expected || seen === undefined) return nothing;
  // Open or closed is 1 or 0, which the sentence says better.
  const measured = Boolean(unit) || expected.low !== expected.high;
  const rows: [string, string | false | null | undefined][] = [
    ["Expected", measured && `${number(expected.low)} to ${number(expected.high)} ${unit ?? ""}`],
    ["Seen", measured && `${number(seen)} ${unit ?? ""}`],
    ["At its peak", !!peak_magnitude && `${number(peak_magnitude)} × the threshold`],
    ["Began", started_at && dayAndTime(started_at)],
    ["Noticed", dayAndTime(detected_at)],
    ["Normal learned from", !!baseline.sample_days && counted(baseline.sample_days, "day")],
    ["Most similar normal day", most_similar_day && weekdayAndDay(most_similar_day)],
    ["Also", also?.join(" ")],
  ];
  return html`<details>
    <summary>Evidence</summary>
    <table class="plain">
      ${rows.map(([name, value]) =>
        value
          ? html`<tr>
              <th scope="row" class="quiet">${name}</th>
              <td class="text">${value}</td>
            </tr>`
          : nothing,
      )}
    </table>
  </details>`;
}
