import { html, nothing } from "lit";
import type { Alert, Finding, Priority } from "../data/types";
import { actogram } from "../pictures/actogram";
import { bandChart } from "../pictures/band-chart";
import { dotted, findLabel, label, say } from "../text";
import { dayAndTime, period } from "../text/format";
import { actionRow, badge, chip, type Content } from "../ui/parts";
import { priorityTone, situationIcon } from "./appearance";
import { findingEvidence } from "./finding";

interface Options {
  actions?: Content;
  /** Goes under each finding of the evidence. */
  linkOf?: (finding: Finding) => Content;
  /** A link led to it, so it is marked and its evidence is unfolded. */
  linked?: boolean;
}

/** One alert: what is wrong, its buttons, and its picture and findings folded away. */
export function alertCard(alert: Alert, { actions = nothing, linkOf, linked }: Options = {}) {
  const { open, title, summary, findings, chart, observation_ids } = alert;
  const tone = open ? priorityTone(alert.priority) : "neutral";
  const more = observation_ids.length - findings.length;
  const pictured = chart ?? alert.actogram;
  return html`<article class="card alert ${tone}" aria-label=${title} aria-current=${!!linked}>
    <div class="item centred">
      ${badge(situationIcon(alert.situation), tone)}
      <div class="stack">
        <div class="row spread">
          <h3>${title}</h3>
          ${chip(open ? priorityName(alert.priority) : ending(alert), tone)}
        </div>
        <p class="small">${standing(alert)}</p>
      </div>
    </div>
    <p>${summary}</p>
    ${actionRow(actions)}
    <details ?open=${linked}>
      <summary>${say("evidence.title")}</summary>
      <div class="stack">
        ${pictured ? html`<strong class="text">${pictured.name}</strong>` : nothing}
        ${chart ? bandChart(chart) : alert.actogram ? actogram(alert.actogram) : nothing}
        ${findings.map((row) => findingEvidence(row, row.summary !== summary, linkOf?.(row)))}
        ${more ? html`<p class="small">${say("alert.more_findings", { count: more })}</p>` : nothing}
      </div>
    </details>
  </article>`;
}

const priorityName = (priority: Priority) => label("label.priority", priority);

/** How it cleared: by an answer, or as its last finding did. */
const ending = ({ ending }: Alert) =>
  findLabel("label.alert_ending", ending) ??
  findLabel("label.resolution", ending) ??
  say("alert.cleared");

function standing({ raised_at, cleared_at, answer, snoozed_until }: Alert): string {
  if (cleared_at) return period(raised_at, cleared_at);
  const snoozed = snoozed_until && Date.parse(snoozed_until) > Date.now();
  return dotted(
    say("alert.raised", { time: dayAndTime(raised_at) }),
    answer === "ok" && say("alert.seen"),
    snoozed && say("alert.snoozed_until", { time: dayAndTime(snoozed_until) }),
  );
}
