import type { Finding } from "./data/types";
import { DAY_SECONDS } from "./text/format";

export const PANEL = "/home-rhythms";
export const SETTINGS = "/config/integrations/integration/home_rhythms";
export const AUTOMATIONS = "/config/automation/dashboard";

/** Where the automation with this id in its configuration is edited. */
export const automationEditor = (id: string) => `/config/automation/edit/${encodeURIComponent(id)}`;

/** A field of the page's address, or "". */
export const fromAddress = (name: string) => new URLSearchParams(location.search).get(name) ?? "";

/** Sets a field of the page's address or, to "", removes it. Back does not stop there. */
export function putInAddress(name: string, value: string): void {
  if (fromAddress(name) === value) return;
  const address = new URL(location.href);
  if (value) address.searchParams.set(name, value);
  else address.searchParams.delete(name);
  history.replaceState(history.state, "", address);
}

/** The periods that the Days view offers, in days. */
export const DAYS_PERIODS = [14, 28, 56, 112, 182, 364];

/** The shortest period that shows a change with three weeks before it, to compare with. */
function periodShowing(since: string): number {
  const needed = (Date.now() - Date.parse(since)) / (DAY_SECONDS * 1000) + 21;
  return DAYS_PERIODS.find((days) => days >= needed) ?? DAYS_PERIODS.at(-1)!;
}

/** The view that has a finding's picture, filtered down to it. */
export function linkTo({ kind, subject, areas, entity_ids, details }: Finding): string | null {
  const to = (tab: string, query: Record<string, string> = {}) =>
    `${PANEL}/${tab}?${new URLSearchParams(query)}`;
  if (kind.startsWith("pattern_")) return to("patterns", { text: entity_ids.join(" ") });
  if (["dormant", "resumed", "burst"].includes(kind)) return to("routines", { text: subject });
  if (details.watch_id) return to("now", { watch: details.watch_id });
  if (kind === "trend") return to("days", { days: `${periodShowing(details.since!)}` });
  if (kind === "fact_conflict") return to("memory");
  if (details.baseline?.kind === "occupancy")
    return to("rooms", subject === "home" ? {} : { area: subject });
  if (details.baseline?.kind === "signature") {
    return to("rooms", {
      area: areas[0] ?? "",
      text: entity_ids.length === 1 ? entity_ids[0]! : "",
    });
  }
  return null;
}
