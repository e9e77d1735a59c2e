import { html, nothing } from "lit";
import type { Finding } from "../data/types";
import { dotted, label, say, sentences } from "../text";
import { date, dayAndTime, dayCount, period, weekdayAndDay } from "../text/format";
import { actionRow, badge, chip, type Content } from "../ui/parts";
import { kindIcon } from "./appearance";

/** One finding: a plain sentence, with the evidence folded away under it. */
export function findingItem(finding: Finding, actions: Content = nothing) {
  const urgent = finding.kind === "routine_late" ? "bad" : "warning";
  const table = evidenceTable(finding);
  return html`<li class="item">
    ${badge(kindIcon(finding.kind), finding.open && !finding.dismissed ? urgent : "neutral")}
    <div class="stack">
      <p>${finding.summary}</p>
      ${caption(finding)} ${finding.note ? html`<p class="small">${finding.note}</p>` : nothing}
      ${
        table === nothing
          ? nothing
          : html`<details>
              <summary>${say("evidence.title")}</summary>
              ${table}
            </details>`
      }
      ${actionRow(actions)}
    </div>
  </li>`;
}

/** A finding as an alert's evidence. Its sentence is left out where the alert has said it. */
export const findingEvidence = (finding: Finding, withSentence: boolean, link: Content = nothing) =>
  html`<div class="stack tight finding">
    ${withSentence ? html`<p>${finding.summary}</p>` : nothing} ${caption(finding)}
    ${evidenceTable(finding)} ${actionRow(link)}
  </div>`;

/** A finding inside the card of the room, appliance or routine that it is about. */
export function findingInCard(finding: Finding | null) {
  if (finding === null) return nothing;
  return finding.dismissed
    ? html`<p class="notice neutral">${say("finding.dismissed", { summary: finding.summary })}</p>`
    : html`<p class="notice warning">${finding.summary}</p>`;
}

/** How it ended, if it has, and then its kind, its time and how it is known. */
function caption(finding: Finding) {
  const { kind, resolution, evidence_level } = finding;
  return html`<p class="small row">
    ${resolution ? chip(label("label.resolution", resolution), "neutral") : nothing}
    ${dotted(label("label.kind", kind), when(finding), label("label.evidence_level", evidence_level))}
  </p>`;
}

function when({ kind, started_at, detected_at, closed_at }: Finding): string {
  // Its sentence says about when it began, which is not known to the hour.
  if (kind === "trend") return say("finding.noticed", { date: date(detected_at) });
  const start = started_at ?? detected_at;
  return closed_at ? period(start, closed_at) : say("finding.since", { time: dayAndTime(start) });
}

function evidenceTable({ kind, evidence, details, started_at, detected_at }: Finding) {
  const { baseline, most_similar_day, also = [] } = details;
  // The dates alone would only repeat the line above.
  if (!evidence && !baseline && !also.length) return nothing;
  const rows: [name: string, value: string | false | null | undefined][] = [
    [say("evidence.seen"), evidence?.seen],
    [say("evidence.usual"), evidence?.usual],
    [say("evidence.began"), started_at && (kind === "trend" ? date : dayAndTime)(started_at)],
    [say("evidence.noticed"), dayAndTime(detected_at)],
    [say("evidence.learned_from"), !!baseline?.sample_days && dayCount(baseline.sample_days)],
    [say("evidence.similar_day"), most_similar_day && weekdayAndDay(most_similar_day)],
    [say("evidence.also"), sentences(...also)],
  ];
  return html`<table class="plain evidence">
    ${rows.map(([name, value]) =>
      value
        ? html`<tr>
            <th scope="row" class="quiet">${name}</th>
            <td class="text">${value}</td>
          </tr>`
        : nothing,
    )}
  </table>`;
}
