/** Numbers, dates and times as a household reads them, always on the home's clock. */

export const DAY_SECONDS = 86400;
export const WEEKDAYS = [
  "Monday",
  "Tuesday",
  "Wednesday",
  "Thursday",
  "Friday",
  "Saturday",
  "Sunday",
];

/** An ISO time, or milliseconds since the epoch. */
type Moment = string | number;

let homeZone = "UTC";
let locale = "en-GB";

/** The sentences are English, so only an English locale chooses the order of day and month. */
export function setHome(zone: string, language: string): void {
  homeZone = zone;
  locale = language.startsWith("en-") ? language : "en-GB";
}

// Making a formatter costs far more than using one, and a chart formats hundreds of times.
const formatters = new Map<string, Intl.DateTimeFormat>();

function formatter(language: string, options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat {
  const key = JSON.stringify([language, options]);
  if (!formatters.has(key)) formatters.set(key, new Intl.DateTimeFormat(language, options));
  return formatters.get(key)!;
}

function onHomeClock(moment: Moment, options: Intl.DateTimeFormatOptions, language = locale) {
  // A bare date is already a day of the home's calendar, and is parsed as UTC.
  const timeZone = typeof moment === "string" && moment.length === 10 ? "UTC" : homeZone;
  return formatter(language, { ...options, timeZone }).format(new Date(moment));
}

export const day = (at: Moment) => onHomeClock(at, { day: "numeric", month: "short" });
export const date = (at: Moment) =>
  onHomeClock(at, { day: "numeric", month: "short", year: "numeric" });
export const weekdayAndDay = (at: Moment) => `${onHomeClock(at, { weekday: "short" })} ${day(at)}`;
export const time = (at: Moment) =>
  onHomeClock(at, { hour: "2-digit", minute: "2-digit", hourCycle: "h23" }, "en-GB");
export const dayAndTime = (at: Moment) => `${weekdayAndDay(at)}, ${time(at)}`;

/** `YYYY-MM-DD`, which is how Swedish writes dates and what a date input holds. */
export const isoDate = (at: Moment) => onHomeClock(at, { dateStyle: "short" }, "sv");
export const isoDateTime = (at: Moment) => `${isoDate(at)}T${time(at)}`;

/** The weekday of a `YYYY-MM-DD` date; 0 is Monday. */
export const weekdayOf = (isoDay: string) => (new Date(isoDay).getUTCDay() + 6) % 7;

/** Such as "13–18 Nov". */
export function days(start: Moment, end: Moment): string {
  const options = { day: "numeric", month: "short", timeZone: homeZone } as const;
  return formatter(locale, options).formatRange(new Date(start), new Date(end));
}

export function period(start: Moment, end: Moment): string {
  if (isoDateTime(start) === isoDateTime(end)) return dayAndTime(start);
  return isoDate(start) === isoDate(end)
    ? `${day(start)}, ${time(start)}–${time(end)}`
    : days(start, end);
}

export function timeOfDay(secondsAfterMidnight: number): string {
  const minutes = (Math.round(secondsAfterMidnight / 60) + 1440) % 1440;
  return [Math.floor(minutes / 60), minutes % 60].map((n) => `${n}`.padStart(2, "0")).join(":");
}

/** Three significant digits, but never fewer than the whole part has. */
export function number(value: number): string {
  const options = Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : {};
  return (Math.abs(value) < 100 ? value : Math.round(value)).toLocaleString(locale, options);
}

export const percent = (share: number) => `${Math.round(share * 100)}%`;

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${number(count)} ${count === 1 ? noun : plural}`;
}

export function duration(seconds: number): string {
  const rounded = (value: number) => number(value < 10 ? +value.toFixed(1) : Math.round(value));
  if (seconds < 60) return `${rounded(seconds)} s`;
  if (seconds < 2 * 3600) return `${rounded(seconds / 60)} min`;
  if (seconds < 2 * DAY_SECONDS) return `${rounded(seconds / 3600)} h`;
  return `${rounded(seconds / DAY_SECONDS)} days`;
}

/** A code such as `unusually_quiet`, as a label. */
export function label(code: string): string {
  return code.charAt(0).toUpperCase() + code.slice(1).replaceAll("_", " ");
}
