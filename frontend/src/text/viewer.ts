/** How text is written for whoever is looking: their language and clock, and the home's zone. */
import type { Hass } from "../data/hass";
import en from "./languages/en";

export type English = typeof en;
/** What a translation lacks is said in English. */
type Catalogue = {
  [Key in keyof English]?: English[Key] extends string ? string : Record<string, string>;
};

/** From the build, by language: a catalogue, or the address from which to fetch it. */
declare const TRANSLATIONS: Record<string, Catalogue | string>;

const catalogues: Record<string, Catalogue | string> = { ...TRANSLATIONS, en };
const fetching = new Map<string, Promise<void>>();
// The server's English puts the day before the month, and the dates beside it should agree.
const DEFAULT_LOCALE = "en-GB";

export const viewer = {
  catalogue: en as Catalogue,
  /** Whether the catalogue is English only until `fetchCatalogue` is done. */
  waiting: false,
  locale: DEFAULT_LOCALE,
  timeZone: "UTC",
  /** Whether 20:05 is written "8:05 pm". */
  hour12: false,
};

/** Sets how all later text is written. A language without a catalogue gets English. */
export function setViewer(language: string, timeZone: string, hour12: boolean): void {
  const found = catalogues[withoutRegion(language)];
  const locale = found && language !== "en" ? language : DEFAULT_LOCALE;
  const waiting = typeof found === "string";
  const catalogue = (!waiting && found) || en;
  Object.assign(viewer, { catalogue, waiting, locale, timeZone, hour12 });
}

export const withoutRegion = (language: string) => language.split("-")[0]!;

/** Gets a catalogue that the bundle does not hold. If that fails, the page stays English. */
export async function fetchCatalogue(tag: string): Promise<void> {
  const language = withoutRegion(tag);
  const address = catalogues[language];
  if (typeof address !== "string") return;
  if (!fetching.has(language)) {
    const fetched = fetch(new URL(address, import.meta.url))
      .then((response) => response.json() as Promise<Catalogue>)
      .catch(() => en)
      .then((catalogue) => void (catalogues[language] = catalogue));
    fetching.set(language, fetched);
  }
  return fetching.get(language);
}

/** The fields of a request that make the server's sentences agree with ours. */
export const styleOf = ({ locale }: Hass) => ({
  language: locale.language,
  hour12: usesHour12(locale),
});

/** Sets the viewer from the user's profile in Home Assistant. */
export function setViewerFrom({ locale, config }: Hass): void {
  setViewer(locale.language, config.time_zone, usesHour12(locale));
}

/** The test that Home Assistant's own frontend makes, so that the two always agree. */
function usesHour12({ language, time_format }: Hass["locale"]): boolean {
  if (time_format === "12" || time_format === "24") return time_format === "12";
  const tenAtNight = new Date(2023, 0, 1, 22);
  return tenAtNight.toLocaleString(time_format === "system" ? undefined : language).includes("10");
}
