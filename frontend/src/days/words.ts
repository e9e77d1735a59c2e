/** A day in sentences. */
import type { Day, Measure } from "../data/days";
import { say, sentences } from "../text";
import { duration, time } from "../text/format";

/** Why any of these measures is not known, each reason once. */
const reasons = (row: Day, ...measures: Measure[]) =>
  sentences(...new Set(measures.map((measure) => row.unknown[measure])));

/** What is known of a day's night, and why the rest is not. */
export function nightText(row: Day): string {
  const [bed, up] = [row.went_to_bed, row.got_up].map((at) => at && time(at));
  const count = row.night_trips;
  if (bed && up && count !== null)
    return count ? say("night.whole", { bed, up, count }) : say("night.unbroken", { bed, up });
  const reason = reasons(row, "went_to_bed", "got_up", "night_trips");
  if (!bed && !up) return say("days.because", { reason });
  const rest =
    bed && up
      ? say("night.trips_unknown", { reason })
      : row.unknown_reasons.got_up === "still_in_bed"
        ? reason
        : say("night.rest_unknown", { reason });
  return sentences(bed && say("night.bed", { bed }), up && say("night.up", { up }), rest);
}

/** A day's outings and time out, or why they are not known. */
export function outingsText(row: Day): string {
  const { outings: count, seconds_out: seconds } = row;
  if (count === null || seconds === null)
    return say("days.because", { reason: reasons(row, "outings", "seconds_out") });
  if (count) return say("outings.some", { count, duration: duration(seconds) });
  if (seconds) return say("outings.carried_on", { duration: duration(seconds) });
  // By a door alone, an outing is known only once it is over.
  return row.provisional ? say("outings.none_yet") : say("outings.none");
}

/** On how many finished days a measure is not known, and why: the commonest reason first. */
export function unknownText(days: Day[], measure: Measure): string {
  const counts = new Map<string, number>();
  for (const { unknown, provisional } of days) {
    const reason = unknown[measure];
    if (reason && !provisional) counts.set(reason, (counts.get(reason) ?? 0) + 1);
  }
  return sentences(
    ...[...counts]
      .sort((one, other) => other[1] - one[1])
      .map(([reason, count]) => say("days.unknown_because", { count, reason })),
  );
}
