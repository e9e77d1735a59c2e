/** How each kind of finding and each state is named, coloured and pictured. */
import {
  mdiAlarm,
  mdiRayStartArrow,
  mdiChartBellCurve,
  mdiCheck,
  mdiFlashOutline,
  mdiHistory,
  mdiLinkVariantOff,
  mdiMotionSensor,
  mdiSleep,
  mdiSwapHorizontal,
  mdiTrendingUp,
  mdiWeatherNight,
} from "@mdi/js";
import type { EvidenceLevel, Topic } from "../data/types";
import { label, WEEKDAYS } from "../format";
import { runs } from "../pictures/frame";
import { chip, dotted, type Tone } from "../ui/parts";

export const KINDS: Record<string, [name: string, icon: string]> = {
  pattern_confirmed: ["Pattern confirmed", mdiRayStartArrow],
  pattern_unconfirmed: ["Pattern unconfirmed", mdiLinkVariantOff],
  dormant: ["Dormant", mdiSleep],
  resumed: ["Resumed", mdiCheck],
  burst: ["Burst", mdiFlashOutline],
  routine_late: ["Late", mdiAlarm],
  unusually_quiet: ["Unusually quiet", mdiWeatherNight],
  unusually_active: ["Unusually active", mdiMotionSensor],
  signature_changed: ["Behaves differently", mdiChartBellCurve],
  layout_changed: ["Out of place", mdiSwapHorizontal],
  drift: ["Slow drift", mdiTrendingUp],
  fact_conflict: ["A habit changed", mdiHistory],
};

export const EVIDENCE: Record<EvidenceLevel, string> = {
  L0: "simulated",
  L1: "from imported history",
  L4: "observed live",
};

const TONES: Record<string, Tone> = {
  confirmed: "good",
  usual: "good",
  done: "good",
  candidate: "info",
  learning: "info",
  waiting: "info",
  dormant: "warning",
  changed: "warning",
  unusually_quiet: "warning",
  unusually_active: "warning",
  late: "bad",
};

export const stateChip = (state: string) => chip(label(state), TONES[state] ?? "neutral");

/** Why a place is in its state, for the reasons that are codes. */
export const PLACE_REASONS: Record<string, string> = {
  no_sensors: "No motion, presence or door sensor is followed.",
  sensors_unavailable: "Too many of its sensors are unavailable.",
  presence_unknown: "It isn't known whether anyone is home.",
  nobody_home: "Nobody is home.",
};

/** Such as "Coffee machine turns on · usual time · Mon–Fri". */
export function topicName({ name, predicate, weekdays }: Topic): string {
  const short = (weekday: number) => WEEKDAYS[weekday]!.slice(0, 3);
  const days = runs(7, (weekday) => weekdays.includes(weekday)).map(([from, to]) =>
    to - from > 1 ? `${short(from)}–${short(to - 1)}` : short(from),
  );

  return dotted(name, predicate.replaceAll("_", " "), weekdays.length < 7 && days.join(", "));
}
