/** What the pictures with a column for each day share. */
import { html } from "lit";
import { styleMap } from "lit/directives/style-map.js";
import type { Change } from "../data/days";
import { day, month } from "../text/format";
import { between, cssPercent, runs, type Tick } from "./frame";

// As many dates as fit side by side on a phone.
const MOST_TICKS = 5;
// Over a longer period, months are easier to read than Mondays.
const MOST_DAYS_IN_WEEKS = 120;
const MONDAY = 1;

/** The first of each month, the Mondays or, in a short period, the days: thinned out to fit. */
export function dateTicks(dates: string[]): Tick[] {
  const inMonths = dates.length > MOST_DAYS_IN_WEEKS;
  const isRound = (date: string) =>
    inMonths ? date.endsWith("-01") : dates.length < 14 || new Date(date).getUTCDay() === MONDAY;
  const round = [...dates.keys()].filter((index) => isRound(dates[index]!));
  const every = Math.ceil(round.length / MOST_TICKS);
  return round
    .filter((_, place) => place % every === 0)
    .map((index) => ({
      at: (index + 0.5) / dates.length,
      text: (inMonths ? month : day)(dates[index]!),
    }));
}

/** Shades the whole height of the days at which a test holds. */
export const shadedDays = <Row>(kind: string, rows: Row[], holds: (row: Row) => boolean) =>
  runs(rows.length, (index) => holds(rows[index]!)).map(
    ([from, to]) =>
      html`<i class=${kind} style=${between(from / rows.length, to / rows.length)}></i>`,
  );

/** A line before the first day of each change that began among the dates. */
export const changeLines = (dates: string[], changes: Change[]) =>
  changes
    .filter(({ date }) => dates.includes(date))
    .map(({ date, summary }) => {
      const left = cssPercent(dates.indexOf(date) / dates.length);
      return html`<i class="change" title=${summary} style=${styleMap({ left })}></i>`;
    });

/** Multiples of the first step that encloses the values in at most `most` steps, ascending. */
export function levelsAround(values: number[], steps: number[], most: number): number[] {
  const [least, greatest] = [Math.min(...values), Math.max(...values)];
  const needed = (step: number) => Math.ceil(greatest / step) - Math.floor(least / step);
  const step = steps.find((step) => needed(step) <= most) ?? steps.at(-1)!;
  const first = Math.floor(least / step);
  return Array.from({ length: Math.max(1, needed(step)) + 1 }, (_, at) => (first + at) * step);
}
