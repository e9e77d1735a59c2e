import { html } from "lit";
import { styleMap } from "lit/directives/style-map.js";
import type { Actogram, ActogramDay, Span } from "../data/types";
import { counted, day, DAY_SECONDS, timeOfDay, weekdayAndDay } from "../format";
import { between, drawing, HOUR_TICKS, path, picture, rules, xAxis } from "./frame";

const HEIGHT_PIXELS = 224;
const LANE_PIXELS = { least: 4, most: 16 };
// A label is taller than a lane.
const LABEL_PIXELS = 14;
const TIMES_LISTED = 6;

/** Days down and the time of day across, with a mark for each event. */
export function actogram({ name, usual, days }: Actogram) {
  const even = Math.floor(HEIGHT_PIXELS / days.length);
  const lane = Math.min(Math.max(even, LANE_PIXELS.least), LANE_PIXELS.most);
  const labels = days.map(
    (row) =>
      html`<span
        >${lane >= LABEL_PIXELS || row.weekday === 0 ? weekdayAndDay(row.date) : ""}</span
      >`,
  );
  const lanes = days.map(
    (row) =>
      html`<div class="lane ${row.weekday ? "" : "monday"}" title=${describeDay(row)}>
        ${shade("usual", usualSpans(usual, row.weekday))}${shade("away", row.away)}
        ${shade("excluded", row.excluded)}${shade("unobserved", row.unobserved)}
      </div>`,
  );
  const marks = days.flatMap((row, index) =>
    row.events.map(
      (at) => `M${at / DAY_SECONDS} ${(index + 0.1) / days.length}v${0.8 / days.length}`,
    ),
  );
  const hours = HOUR_TICKS.filter((tick) => !tick.minor).map((tick) => tick.at);
  const style = styleMap({ "--lane": `${lane}px` });
  const has = (kind: "away" | "excluded" | "unobserved") => days.some((row) => row[kind].length);
  return picture(
    "actogram",
    describe(name, days),
    [
      html`<div class="y-axis" style=${style}>${labels}</div>`,
      html`<div class="lanes" style=${style}>
        ${lanes}${drawing([rules(hours, [0, 1]), path("marks", marks)])}
      </div>`,
      xAxis(HOUR_TICKS),
    ],
    [
      ["tick", "Happened"],
      usual.length > 0 && ["usual", "Usual window"],
      has("unobserved") && ["unobserved", "Not observed"],
      has("away") && ["away", "Away"],
      has("excluded") && ["excluded", "Excluded"],
    ],
  );
}

/** A window that crosses midnight also shows on the day before or after its own. */
function usualSpans(usual: Actogram["usual"], weekday: number): Span[] {
  return [-1, 0, 1].flatMap((shift) =>
    usual
      .filter((window) => window.weekdays.includes((weekday + shift + 7) % 7))
      .map(({ from, to }): Span => [from + shift * DAY_SECONDS, to + shift * DAY_SECONDS])
      .filter(([from, to]) => to > 0 && from < DAY_SECONDS),
  );
}

const shade = (kind: string, spans: Span[]) =>
  spans.map(
    ([from, to]) =>
      html`<i class=${kind} style=${between(from / DAY_SECONDS, to / DAY_SECONDS)}></i>`,
  );

function describeDay({ date, count, events, unobserved }: ActogramDay): string {
  const listed = count > 0 && count <= TIMES_LISTED;
  const what = listed ? events.map(timeOfDay).join(", ") : counted(count, "time");
  return `${weekdayAndDay(date)}: ${what}${unobserved.length ? " (not observed throughout)" : ""}`;
}

function describe(name: string, days: ActogramDay[]): string {
  const active = days.filter((row) => row.count);
  const latest = active.at(-1);
  return (
    `Actogram since ${day(days[0]!.date)}. ${name} on ${active.length} of ${days.length} days. ` +
    `${counted(days.filter((row) => row.unobserved.length).length, "day")} with time not observed.` +
    (latest ? ` Latest: ${describeDay(latest)}.` : "")
  );
}
