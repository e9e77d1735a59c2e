import { html } from "lit";
import { styleMap } from "lit/directives/style-map.js";
import type { Actogram, ActogramDay, Span } from "../data/types";
import { say, sentences } from "../text";
import { day, DAY_SECONDS, series, timeOfDay, weekdayAndDay } from "../text/format";
import { between, drawing, hourTicks, path, picture, rules, xAxis } from "./frame";

// Chosen by eye: four weeks fill this height, and other periods come as near as a lane allows.
const HEIGHT_PIXELS = 224;
const LANE_PIXELS = { least: 4, most: 16 };
// A label's line height. In lanes lower than this, only Mondays are labelled.
const LABEL_PIXELS = 14;
// A tooltip counts a day's events once there are too many to list.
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
  const hours = hourTicks()
    .filter((tick) => !tick.minor)
    .map((tick) => tick.at);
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
      xAxis(hourTicks()),
    ],
    [
      ["tick", say("actogram.happened")],
      usual.length > 0 && ["usual", say("actogram.usual")],
      has("unobserved") && ["unobserved", say("legend.unobserved")],
      has("away") && ["away", say("actogram.away")],
      has("excluded") && ["excluded", say("actogram.excluded")],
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
  const times = listed ? series(events.map(timeOfDay)) : say("figure.times", { count });
  const values = { day: weekdayAndDay(date), times };
  return say(unobserved.length ? "actogram.partial_day" : "actogram.day", values);
}

function describe(name: string, days: ActogramDay[]): string {
  const active = days.filter((row) => row.count);
  const latest = active.at(-1);
  const partial = days.filter((row) => row.unobserved.length).length;
  return sentences(
    say("actogram.description", {
      since: day(days[0]!.date),
      name,
      active: active.length,
      count: days.length,
    }),
    partial > 0 && say("actogram.partial_days", { count: partial }),
    latest && say("actogram.latest", { day: describeDay(latest) }),
  );
}
