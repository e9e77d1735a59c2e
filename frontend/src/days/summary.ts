/**
 * The summary: the page that is handed to a relative or a doctor.
 *
 * It fills a document of its own and uses no shadow DOM. So it prints with nothing of Home
 * Assistant around it, and its markup can be saved as a page that needs no script.
 */
import { html, nothing, render } from "lit";
import type { Change, ComparedMeasure, Day, SummaryPage, SummaryPeriod, Usual } from "../data/days";
import { dayBars, NIGHTS, OUTINGS } from "../pictures/day-bars";
import { summaryStyles } from "../styles/summary";
import { say, sentences } from "../text";
import { dateRange, duration } from "../text/format";
import { viewer } from "../text/viewer";
import { hasValues, measureCharts } from "./cards";
import { unknownText } from "./words";

// With more, the page could run onto a third sheet.
const MOST_TRENDS = 3;

/** Draws the page, or draws it again. `name` says whom it is about. */
export function drawSummary(target: Document, page: SummaryPage, name = ""): void {
  target.title = name
    ? say("summary.named", { title: page.summary.title, name })
    : page.summary.title;
  target.documentElement.lang = viewer.locale;
  if (!target.querySelector("style"))
    target.head.appendChild(target.createElement("style")).textContent = summaryStyles;
  render(sheet(page, target.title), target.body);
}

const nameOf = ({ start, end }: SummaryPeriod) => dateRange(start, end);

const within = ({ start, end }: SummaryPeriod, days: Day[]) =>
  days.filter(({ date }) => start <= date && date <= end);

function sheet(page: SummaryPage, title: string) {
  const { period, earlier, whose, headline, measures, trends, notes, disclaimer } = page.summary;
  return html`<main>
    <header class="stack tight">
      <h1>${title}</h1>
      <p>${say("summary.periods", { period: nameOf(period), earlier: nameOf(earlier) })}</p>
      <p class="small">${whose} ${disclaimer}</p>
    </header>
    <ul class="headline">
      ${headline.map((sentence) => html`<li>${sentence}</li>`)}
    </ul>
    ${comparison(page)} ${sideBySide(say("nights.title"), NIGHTS, page)}
    ${sideBySide(say("outings.title"), OUTINGS, page)}
    ${
      measures.some(hasValues)
        ? html`<section class="stack tight">
            <h2>${say("days.over_weeks")}</h2>
            ${measureCharts(measures, () => nothing)}
          </section>`
        : nothing
    }
    ${sentenceList(say("summary.changes"), latestChanges(trends.filter((row) => !headline.includes(row.summary))))}
    ${sentenceList(say("summary.notes"), notes)}
  </main>`;
}

function comparison({ summary: { measures, earlier, period }, days }: SummaryPage) {
  const cell = ({ measure }: ComparedMeasure, usual: Usual | null, of: SummaryPeriod) =>
    usual
      ? html`<td>
          ${usual.text}
          <span class="small"
            >${say("summary.range", { range: usual.range_text, count: usual.days })}</span
          >
        </td>`
      : html`<td class="small">
          ${unknownText(within(of, days), measure) || say("days.no_usual_range")}
        </td>`;
  const observed = ({ observed_days, days, unseen_seconds, left_out_days }: SummaryPeriod) =>
    html`<td>
      ${say("figure.days_of", { days: observed_days, count: days })}
      <span class="small"
        >${sentences(
          unseen_seconds > 0 && say("summary.unseen", { duration: duration(unseen_seconds) }),
          left_out_days > 0 && say("summary.left_out", { count: left_out_days }),
        )}</span
      >
    </td>`;
  return html`<table class="plain">
    <caption class="small">
      ${say("summary.table_hint")}
    </caption>
    <thead>
      <tr>
        <td></td>
        <th scope="col">${say("summary.before")} <span class="small">${nameOf(earlier)}</span></th>
        <th scope="col">${say("summary.after")} <span class="small">${nameOf(period)}</span></th>
        <th scope="col">${say("summary.difference")}</th>
      </tr>
    </thead>
    <tbody>
      ${measures.map(
        (row) =>
          html`<tr class=${row.verdict === "changed" ? "changed" : ""}>
            <th scope="row">${row.name}</th>
            ${cell(row, row.earlier, earlier)}${cell(row, row.period, period)}
            <td>${row.verdict_text}</td>
          </tr>`,
      )}
      <tr>
        <th scope="row">${say("summary.observed")}</th>
        ${observed(earlier)} ${observed(period)}
        <td></td>
      </tr>
    </tbody>
  </table>`;
}

/** Both periods on one scale. A period that has no day on record has no picture. */
function sideBySide(title: string, sort: typeof NIGHTS, { summary, days }: SummaryPage) {
  if (days.every((row) => row[sort.measures[0]!] === null)) return nothing;
  const half = (period: SummaryPeriod) => {
    const own = within(period, days);
    return html`<div class="stack tight">
      <h3>${dateRange(own[0]?.date ?? period.start, period.end)}</h3>
      ${own.length ? dayBars(sort, own, [], days) : html`<p class="quiet">${say("days.not_known")}</p>`}
    </div>`;
  };
  return html`<section class="stack tight">
    <h2>${title}</h2>
    <div class="pair">${half(summary.earlier)}${half(summary.period)}</div>
  </section>`;
}

function latestChanges(trends: Change[]): string[] {
  const sorted = [...trends].sort((one, other) => one.date.localeCompare(other.date));
  const count = trends.length - MOST_TRENDS;
  return [
    ...sorted.slice(-MOST_TRENDS).map((trend) => trend.summary),
    ...(count > 0 ? [say("summary.more_changes", { count })] : []),
  ];
}

const sentenceList = (title: string, lines: string[]) =>
  lines.length
    ? html`<section class="stack tight">
        <h2>${title}</h2>
        <ul class="bullets">
          ${lines.map((sentence) => html`<li>${sentence}</li>`)}
        </ul>
      </section>`
    : nothing;
