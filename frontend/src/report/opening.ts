/** What the report says of itself: how things stood, and which parts are empty. */
import { mdiCheck, mdiAlertOutline, mdiTimerSand } from "@mdi/js";
import { html, nothing } from "lit";
import { priorityTone } from "../findings/appearance";
import { dotted, say } from "../text";
import { daysOrWeeks } from "../text/format";
import { badge, section, type Content } from "../ui/parts";
import type { Part, Report } from "./parts";

// The trends that the opening tells. All are in the part on days.
const MOST_TRENDS = 3;

/** How things stood at the end, and what has been changing. */
export function inShort({ alerts, days, observed_days, days_needed }: Report) {
  const tooShort = observed_days < Math.min(...Object.values(days_needed));
  const [mark, headline] = alerts.total
    ? [
        badge(mdiAlertOutline, priorityTone(alerts.rows[0]!.priority)),
        say("report.alerts_open", { count: alerts.total }),
      ]
    : tooShort
      ? [badge(mdiTimerSand, "neutral"), say("report.too_early")]
      : [badge(mdiCheck, "good"), say("report.no_alerts")];
  const trends = days.trends.filter((trend) => trend.open).slice(0, MOST_TRENDS);
  return html`<section class="card" aria-label=${say("report.in_short")}>
    <div class="item centred">
      ${mark}
      <h2>${headline}</h2>
    </div>
    ${alerts.total ? html`<p>${dotted(...new Set(alerts.rows.map(({ title }) => title)))}</p>` : nothing}
    ${trends.length ? html`<h3>${say("days.trends")}</h3>` : nothing}
    ${trends.map((trend) => html`<p>${trend.summary}</p>`)}
  </section>`;
}

/** The empty parts, each in a line: first those that need more history, then the others. */
export function missing(parts: Part[], count: number) {
  const empty = parts.filter(({ total, needs }) => !total && needs);
  const early = empty.filter(({ needs }) => count < needs!).sort((a, b) => a.needs! - b.needs!);
  const absent = empty.filter((part) => !early.includes(part));
  const card = (title: string, rows: Part[], lead: Content, why: (part: Part) => Content) =>
    rows.length
      ? section(
          title,
          html`<div class="card">
            ${lead}
            <table class="plain">
              ${rows.map(
                (row) =>
                  html`<tr>
                    <th scope="row">${row.title}</th>
                    <td class="quiet">${why(row)}</td>
                  </tr>`,
              )}
            </table>
          </div>`,
        )
      : nothing;
  return {
    early: card(
      say("report.longer"),
      early,
      html`<p>${say("report.short", { count })}</p>`,
      ({ needs }) => say("report.needs", { days: daysOrWeeks(needs!) }),
    ),
    absent: card(say("report.none"), absent, nothing, ({ hint }) => hint ?? nothing),
  };
}
