/** The cards that the Days view and the report share. */
import { html, nothing } from "lit";
import type { Day, DaysOverview, Measure, MeasureChart } from "../data/days";
import { dayBars, NIGHTS, OUTINGS } from "../pictures/day-bars";
import { legend } from "../pictures/frame";
import { measureChart, measureLegend } from "../pictures/measure-chart";
import { say, sentences } from "../text";
import { day, series } from "../text/format";
import { chip, type Content } from "../ui/parts";
import { nightText, outingsText, unknownText } from "./words";

const NIGHT: Measure[] = ["went_to_bed", "got_up", "night_trips"];
const OUT: Measure[] = ["outings", "seconds_out"];

const only = (charts: MeasureChart[], measures: Measure[]) =>
  charts.filter((chart) => measures.includes(chart.measure));

/** Whether a chart has anything to draw. */
export const hasValues = (chart: MeasureChart) => chart.points.some(({ value }) => value !== null);

/** Last night and today so far, each beside what is usual. */
export function latestCard({ days, usually: usual }: DaysOverview) {
  const today = days.at(-1)!;
  const { went_to_bed: bed, got_up: up, night_trips: trips, outings } = usual;
  const part = (title: string, text: string, ...usually: (string | undefined)[]) =>
    html`<div class="stack tight">
      <h3 class="small">${title}</h3>
      <p class="lead">${text}</p>
      <p class="quiet">${sentences(...usually)}</p>
    </div>`;
  return html`<div class="card">
    <div class="pair">
      ${part(
        say("days.last_night"),
        nightText(today),
        bed && up && say("days.usual_night", { bed, up }),
        trips && say("days.usual_trips", { value: trips }),
      )}
      ${part(
        say("days.today"),
        outingsText(today),
        outings && say("days.usual_outings", { value: outings }),
      )}
    </div>
    ${today.household ? html`<p class="small">${say("days.household")}</p>` : nothing}
  </div>`;
}

/** The nights and the outings, day by day. One that is never known only says why. */
export function barCards({ days, measures }: DaysOverview) {
  const card = (title: string, sort: typeof NIGHTS, about: Measure[], main: Measure) => {
    const changes = only(measures, about).flatMap((chart) => chart.changes);
    const everKnown = days.some((row) => row[main] !== null);
    return html`<article class="card">
      <h3>${title}</h3>
      ${everKnown ? dayBars(sort, days, changes) : html`<p>${sort.text(days.at(-1)!)}</p>`}
      ${whyUnknown(days, only(measures, about))}
    </article>`;
  };
  return html`<div class="pair">
    ${card(say("nights.title"), NIGHTS, NIGHT, "got_up")}
    ${card(say("outings.title"), OUTINGS, OUT, "outings")}
  </div>`;
}

/** A chart of each measure that has values, with a caption, and one legend for them all. */
export function measureCharts(all: MeasureChart[], caption: (chart: MeasureChart) => Content) {
  const charts = all.filter(hasValues);
  if (!charts.length) return nothing;
  const one = (chart: MeasureChart) => {
    const change = chart.changes.at(-1);
    return html`<div class="stack tight">
      <div class="row spread">
        <h3>${chart.name}</h3>
        ${change ? chip(say("days.changed_on", { day: day(change.date) }), "warning") : nothing}
      </div>
      ${caption(chart)} ${measureChart(chart)}
    </div>`;
  };
  return html`<figure aria-hidden="true">${legend(measureLegend(charts))}</figure>
    <div class="measures">${charts.map(one)}</div>`;
}

/** The charts in one card, each under its present usual range. */
export function measuresCard({ days, measures }: DaysOverview) {
  const caption = ({ usual }: MeasureChart) => {
    const range = usual.at(-1)?.range_text;
    return html`<p class="small">
      ${range ? say("days.usual_range", { range }) : say("days.no_usual_range")}
    </p>`;
  };
  return html`<div class="card">
    ${measureCharts(measures, caption)} ${whyUnknown(days, measures)}
  </div>`;
}

/** The reasons for the hatching, folded away. Measures with the same reasons share an entry. */
function whyUnknown(days: Day[], charts: MeasureChart[]) {
  const names = new Map<string, string[]>();
  for (const { measure, name } of charts) {
    const why = unknownText(days, measure);
    if (why) names.set(why, [...(names.get(why) ?? []), name]);
  }
  if (!names.size) return nothing;
  return html`<details>
    <summary>${say("days.why_unknown")}</summary>
    <dl class="stack tight">
      ${[...names].map(
        ([why, measures]) =>
          html`<dt>${series(measures)}</dt>
            <dd class="small">${why}</dd>`,
      )}
    </dl>
  </details>`;
}
