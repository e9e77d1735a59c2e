import type { Finding } from "./data/types";

export const PANEL = "/home-rhythms";
export const SETTINGS = "/config/integrations/integration/home_rhythms";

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

/** The view that has a finding's picture, filtered down to it. */
export function linkTo({ kind, subject, areas, entity_ids, details }: Finding): string | null {
  const to = (tab: string, query: Record<string, string> = {}) =>
    `${PANEL}/${tab}?${new URLSearchParams(query)}`;
  if (kind.startsWith("pattern_")) return to("patterns", { text: entity_ids.join(" ") });
  if (["dormant", "resumed", "burst"].includes(kind)) return to("routines", { text: subject });
  if (details.watch_id) return to("now", { watch: details.watch_id });
  if (kind === "trend") return to("days");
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
