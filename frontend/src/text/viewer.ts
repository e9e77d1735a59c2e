/** How text is written for whoever is looking: their language and clock, and the home's zone. */
import type { Hass } from "../data/hass";
import en from "./languages/en";

export type English = typeof en;
/** What a translation lacks is said in English. */
type Catalogue = {
  [Key in keyof English]?: English[Key] extends string ? string : Record<string, string>;
};

const CATALOGUES: Record<string, Catalogue> = { en };
// The server's English puts the day before the month, and the dates beside it should agree.
const DEFAULT_LOCALE = "en-GB";

export const viewer = {
  catalogue: en as Catalogue,
  locale: DEFAULT_LOCALE,
  timeZone: "UTC",
  /** Whether 20:05 is written "8:05 pm". */
  hour12: false,
};

/** Sets how all later text is written. A language without a catalogue gets English. */
export function setViewer(language: string, timeZone: string, hour12: boolean): void {
  const catalogue = CATALOGUES[language] ?? CATALOGUES[language.split("-")[0]!];
  const locale = catalogue && language !== "en" ? language : DEFAULT_LOCALE;
  Object.assign(viewer, { catalogue: catalogue ?? en, locale, timeZone, hour12 });
}

/** Sets the viewer from the user's profile in Home Assistant. */
export function setViewerFrom({ locale, config }: Hass): void {
  setViewer(locale.language, config.time_zone, usesHour12(locale));
}

/** The test that Home Assistant's own frontend makes, so that the two always agree. */
export function usesHour12({ language, time_format }: Hass["locale"]): boolean {
  if (time_format === "12" || time_format === "24") return time_format === "12";
  const tenAtNight = new Date(2023, 0, 1, 22);
  return tenAtNight.toLocaleString(time_format === "system" ? undefined : language).includes("10");
}
