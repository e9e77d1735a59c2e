/** The card's configuration. */
import { say } from "../text";

export interface CardConfig {
  picture?: "heat_map" | "actogram";
  title?: string;
  area?: string;
  entity?: string;
  event?: string;
  days?: number;
}

export const DEFAULT_DAYS = 28;
// The most that the server draws.
export const MOST_DAYS = 120;

/** Throws if the card cannot be drawn from this configuration. */
export function checkConfig({ picture = "heat_map", days = DEFAULT_DAYS }: CardConfig): void {
  if (picture !== "heat_map" && picture !== "actogram") {
    throw new Error(say("card.bad_picture"));
  }
  if (!Number.isInteger(days) || days < 1 || days > MOST_DAYS) {
    throw new Error(say("card.bad_days", { most: MOST_DAYS }));
  }
}
