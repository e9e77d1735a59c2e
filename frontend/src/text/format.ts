/** Numbers, lists, dates and times, written by `Intl` for the viewer and in the home's zone. */
import { viewer } from "./viewer";

export const HOUR_SECONDS = 3600;
export const DAY_SECONDS = 24 * HOUR_SECONDS;
/** As the server numbers them, from 0 for Monday. */
export const WEEKDAYS = [0, 1, 2, 3, 4, 5, 6];

// Any Monday at midnight serves to write a weekday or a time of day that has no date.
const A_MONDAY = Date.UTC(2024, 0, 1);

/** An ISO time, a `YYYY-MM-DD` day, or milliseconds since the epoch. */
type Moment = string | number;
type DateOptions = Intl.DateTimeFormatOptions;

// Making a formatter costs far more than using one, and a chart formats hundreds of times.
const formatters = new Map<string, unknown>();

function formatter<Options, Formatter>(
  Kind: new (locale: string, options: Options) => Formatter,
  options: Options,
  locale = viewer.locale,
): Formatter {
  const key = JSON.stringify([Kind.name, locale, options]);
  if (!formatters.has(key)) formatters.set(key, new Kind(locale, options));
  return formatters.get(key) as Formatter;
}

function inHomeZone(moment: Moment, options: DateOptions, locale?: string): string {
  // A bare date is already a day of the home's calendar, and is parsed as UTC.
  const isDay = typeof moment === "string" && !moment.includes("T");
  const timeZone = isDay ? "UTC" : viewer.timeZone;
  return formatter(Intl.DateTimeFormat, { timeZone, ...options }, locale).format(new Date(moment));
}

function inWeek(weekday: number, seconds: number, options: DateOptions): string {
  const moment = A_MONDAY + (weekday * DAY_SECONDS + seconds) * 1000;
  return inHomeZone(moment, { ...options, timeZone: "UTC" });
}

function range(start: Moment, end: Moment, options: DateOptions): string {
  const format = formatter(Intl.DateTimeFormat, { timeZone: viewer.timeZone, ...options });
  return format.formatRange(new Date(start), new Date(end));
}

const DAY: DateOptions = { day: "numeric", month: "short" };
const DATE: DateOptions = { ...DAY, year: "numeric" };
const CLOCK_12: DateOptions = { hour: "numeric", minute: "2-digit", hourCycle: "h12" };
const CLOCK_24: DateOptions = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" };
const clock = () => (viewer.hour12 ? CLOCK_12 : CLOCK_24);

const yearOf = (at: Moment) => inHomeZone(at, { year: "numeric" });
const dayOrDate = (...moments: Moment[]) =>
  moments.every((at) => yearOf(at) === yearOf(Date.now())) ? DAY : DATE;

/** Keeps "8:05" and "pm" on one line. */
const unbroken = (text: string) => text.replace(/(:\d\d) (?=\p{L})/gu, "$1\u00a0");

/** "25 Dec" */
export const day = (at: Moment) => inHomeZone(at, DAY);
/** "Dec 2026" */
export const month = (at: Moment) => inHomeZone(at, { month: "short", year: "numeric" });
/** "25 Dec 2026" */
export const date = (at: Moment) => inHomeZone(at, DATE);
/** "Fri 25 Dec" */
export const weekdayAndDay = (at: Moment) => inHomeZone(at, { weekday: "short", ...DAY });
/** "20:05" or "8:05 pm" */
export const time = (at: Moment) => unbroken(inHomeZone(at, clock()));
/** "Fri 25 Dec, 20:05", with the year unless it is this one. */
export const dayAndTime = (at: Moment) =>
  unbroken(inHomeZone(at, { weekday: "short", ...dayOrDate(at), ...clock() }));
/** "25 Dec 2026, 20:05" */
export const dateAndTime = (at: Moment) => unbroken(inHomeZone(at, { ...DATE, ...clock() }));
/** "13–18 Nov" */
export const dayRange = (start: Moment, end: Moment) => range(start, end, DAY);

/** "13 Nov – 18 Dec 2026", of two bare dates. */
export const dateRange = (start: string, end: string) =>
  range(start, end, { ...DATE, timeZone: "UTC" });

/** A period with its times if it lies within one day, and otherwise by its days. */
export function period(start: Moment, end: Moment): string {
  if (isoDateTime(start) === isoDateTime(end)) return dayAndTime(start);
  if (isoDate(start) !== isoDate(end)) return range(start, end, dayOrDate(start, end));
  return unbroken(range(start, end, { ...dayOrDate(start), ...clock() }));
}

/** `YYYY-MM-DD`, which is what a date input holds, and how Swedish writes dates. */
export const isoDate = (at: Moment) => inHomeZone(at, { dateStyle: "short" }, "sv");
/** `YYYY-MM-DDTHH:MM`, which is what an input of a date and time holds on either clock. */
export const isoDateTime = (at: Moment) => `${isoDate(at)}T${inHomeZone(at, CLOCK_24, "en-GB")}`;

/** "Monday" or "Mon" */
export const weekdayName = (weekday: number, length: "long" | "short") =>
  inWeek(weekday, 0, { weekday: length });

/** Seconds after midnight, to the nearest minute. */
export const timeOfDay = (seconds: number) =>
  unbroken(inWeek(0, Math.round(seconds / 60) * 60, clock()));

/** "Mon 20:05" */
export const weekdayAndTime = (weekday: number, seconds: number) =>
  inWeek(weekday, seconds, { weekday: "short", ...clock() }).replaceAll(" ", "\u00a0");

/** A whole hour from 0 to 24: "18:00" or "6 pm". The day ends at "24:00". */
export function hourOfDay(hour: number): string {
  const options: DateOptions = viewer.hour12
    ? { hour: "numeric", hourCycle: "h12" }
    : { ...CLOCK_24, hourCycle: hour === 24 ? "h24" : "h23" };
  return inWeek(0, hour * HOUR_SECONDS, options);
}

/** The seconds after midnight of the server's `HH:MM`. */
export const secondsOf = (hhmm: string) => Date.parse(`1970-01-01T${hhmm}Z`) / 1000;

// "negative" keeps the minus sign off a value that rounds to zero.
const formatNumber = (value: number, options: Intl.NumberFormatOptions) =>
  formatter(Intl.NumberFormat, { signDisplay: "negative", ...options } as const).format(value);

/** A number to so many significant digits, but with all of its whole part. */
export const number = (value: number, digits = 3) =>
  formatNumber(
    value,
    Math.abs(value) < 10 ** digits
      ? { maximumSignificantDigits: digits }
      : { maximumFractionDigits: 0 },
  );

/** A share of 1, as a whole percentage. */
export const percent = (share: number) => formatNumber(share, { style: "percent" });

/** "2 days" or "4 weeks" */
export const daysOrWeeks = (days: number) =>
  days % 7 ? dayCount(days) : spelled(days / 7, "week");
/** "14 days" */
export const dayCount = (days: number) => spelled(days, "day");

const spelled = (count: number, unit: string) =>
  formatNumber(count, { style: "unit", unit, unitDisplay: "long" });

/** A length of time in one short unit, with a decimal only below ten. */
export function duration(seconds: number): string {
  const inUnit = (value: number, unit: string) =>
    formatNumber(value, { style: "unit", unit, maximumFractionDigits: value < 10 ? 1 : 0 });
  if (seconds < 60) return inUnit(seconds, "second");
  // Hours and days begin at two, because "90 mins" reads better than "1.5 hrs".
  if (seconds < 2 * HOUR_SECONDS) return inUnit(seconds / 60, "minute");
  if (seconds < 2 * DAY_SECONDS) return inUnit(seconds / HOUR_SECONDS, "hour");
  return inUnit(seconds / DAY_SECONDS, "day");
}

/** "6.5 hrs" */
export const hours = (count: number) =>
  formatNumber(count, { style: "unit", unit: "hour", maximumFractionDigits: 1 });

/** As `duration`, but in whole seconds or minutes, and at least one. */
export function roughDuration(seconds: number): string {
  const unit = seconds < 60 ? 1 : 60;
  return duration(Math.max(1, Math.round(seconds / unit)) * unit);
}

/** "a, b and c" */
export const list = (items: string[]) =>
  formatter(Intl.ListFormat, { type: "conjunction" } as const).format(items);
/** "a, b or c" */
export const anyOf = (items: string[]) =>
  formatter(Intl.ListFormat, { type: "disjunction" } as const).format(items);
/** "a, b, c" */
export const series = (items: string[]) =>
  formatter(Intl.ListFormat, { type: "unit" } as const).format(items);
