/** Nights and outings: days across, the time of day down, and a bar for each. */
import { html } from "lit";
import type { Change, Day, Measure, Stretch } from "../data/days";
import type { Span } from "../data/types";
import { nightText, outingsText } from "../days/words";
import { say, sentences } from "../text";
import { day, HOUR_SECONDS, hourOfDay, weekdayAndDay } from "../text/format";
import { changeLines, dateTicks, levelsAround, shadedDays } from "./day-columns";
import { between, clamp, drawing, path, picture, rules, xAxis, yAxis } from "./frame";

const HOUR_STEPS = [2, 3, 4, 6].map((hours) => hours * HOUR_SECONDS);
const MOST_STEPS = 6;
// The share of a column that is left empty on each side of its bar.
const MARGIN = 0.14;

/** What differs between the two pictures. */
interface Sort {
  kind: string;
  /** Hours that the axis always covers. */
  hours: [from: number, to: number];
  /** A day is hatched unless all of these are known. */
  measures: Measure[];
  bars: (row: Day) => Stretch[];
  marks: (row: Day) => Stretch[];
  /** Bars whose marks are not known, and which must not look as if they had none. */
  unmarked: (row: Day) => Stretch[];
  barName: () => string;
  text: (row: Day) => string;
  describe: (known: Day[], since: string) => string;
}

export const NIGHTS: Sort = {
  kind: "nights",
  hours: [-2, 8],
  measures: ["went_to_bed", "got_up"],
  bars: ({ went_to_bed: start, got_up: end }) => (start && end ? [{ start, end }] : []),
  marks: (row) => (NIGHTS.bars(row).length ? row.trips : []),
  unmarked: (row) => (row.night_trips === null ? NIGHTS.bars(row) : []),
  barName: () => say("nights.bar"),
  text: nightText,
  describe: (known, since) =>
    say("nights.description", {
      since,
      count: known.filter((row) => row.night_trips !== null).length,
      with_trips: known.filter((row) => row.night_trips).length,
    }),
};

export const OUTINGS: Sort = {
  kind: "outings",
  hours: [8, 20],
  measures: ["outings"],
  bars: (row) => row.absences,
  marks: () => [],
  unmarked: () => [],
  barName: () => say("outings.bar"),
  text: outingsText,
  describe: (known, since) =>
    say("outings.description", {
      since,
      count: known.length,
      with_outings: known.filter((row) => row.absences.length).length,
    }),
};

/** Wall-clock seconds after a day's midnight. The server writes its times on the home's clock. */
const onClock = (date: string, stretches: Stretch[]): Span[] => {
  const seconds = (at: string) => (Date.parse(`${at.slice(0, 19)}Z`) - Date.parse(date)) / 1000;
  return stretches.map(({ start, end }) => [seconds(start), seconds(end)]);
};

/** The axis covers `scaleDays`, so that two pictures side by side can have the same one. */
export function dayBars(sort: Sort, days: Day[], changes: Change[] = [], scaleDays = days) {
  const times = scaleDays.flatMap((row) => onClock(row.date, sort.bars(row)).flat());
  const always = sort.hours.map((hour) => hour * HOUR_SECONDS);
  const levels = levelsAround([...times, ...always], HOUR_STEPS, MOST_STEPS);
  const y = (at: number) => clamp((at - levels[0]!) / (levels.at(-1)! - levels[0]!));
  const x = (index: number) => index / days.length;
  const boxes = (of: (row: Day) => Stretch[]) =>
    days.flatMap((row, index) =>
      onClock(row.date, of(row)).map(
        ([from, to]) =>
          `M${x(index + MARGIN)} ${y(from)}H${x(index + 1 - MARGIN)}V${y(to)}H${x(index + MARGIN)}Z`,
      ),
    );
  const isKnown = (row: Day) => sort.measures.every((measure) => row[measure] !== null);
  const isAway = (row: Day) => row.unknown_reasons[sort.measures[0]!] === "nobody_home";
  const isUnknown = (row: Day) => !isKnown(row) && !isAway(row);
  // A night reaches back into the day before, whose row has that part of the unseen time.
  const unseen = days.flatMap((row, index) =>
    onClock(
      row.date,
      isKnown(row)
        ? [...(days[index - 1]?.unseen ?? []), ...row.unseen, ...sort.unmarked(row)]
        : [],
    )
      .filter(([from, to]) => y(from) < y(to))
      .map(([from, to]) => {
        const style = between(x(index), x(index + 1), [y(from), y(to)]);
        return html`<i class="unobserved" style=${style}></i>`;
      }),
  );
  const dates = days.map((row) => row.date);
  const [marks, lines] = [boxes(sort.marks), changeLines(dates, changes)];
  const ticks = dateTicks(dates);
  const unknown = days.filter((row) => !isKnown(row)).length;
  return picture(
    sort.kind,
    sentences(
      sort.describe(days.filter(isKnown), day(dates[0]!)),
      unknown > 0 && say("days.unknown_days", { count: unknown }),
    ),
    [
      yAxis(levels.map(hourLabel)),
      html`<div class="plot">
        ${shadedDays("away", days, isAway)}${shadedDays("unobserved", days, isUnknown)}
        ${drawing([
          rules(
            ticks.map((tick) => tick.at),
            levels.map(y),
          ),
          path("bars", boxes(sort.bars)),
          path("trips", marks),
        ])}
        ${unseen}
        ${days.map((row, index) => {
          const title = say("days.of_day", { day: weekdayAndDay(row.date), text: sort.text(row) });
          return html`<i
            class="column"
            title=${title}
            style=${between(x(index), x(index + 1))}
          ></i>`;
        })}
        ${lines}
      </div>`,
      xAxis(ticks),
    ],
    [
      ["bars", sort.barName()],
      marks.length > 0 && ["trips", say("nights.trip")],
      days.some(isAway) && ["away", say("days.nobody_home")],
      (unseen.length > 0 || days.some(isUnknown)) && ["unobserved", say("days.not_known")],
      lines.length > 0 && ["change", say("days.change")],
    ],
  );
}

/** A whole hour, in seconds before or after a day's midnight. */
export const hourLabel = (seconds: number) =>
  hourOfDay(seconds < 0 ? 24 + seconds / HOUR_SECONDS : seconds / HOUR_SECONDS);
