/** How each kind of finding and each state is coloured and pictured. Their names are in the catalogue. */
import {
  mdiAccessPointOff,
  mdiAccountAlertOutline,
  mdiAccountGroupOutline,
  mdiAlarm,
  mdiAlertOutline,
  mdiDoorOpen,
  mdiFire,
  mdiFridgeAlertOutline,
  mdiMotionSensorOff,
  mdiTimerAlertOutline,
  mdiWalk,
  mdiWaterAlertOutline,
  mdiWrenchOutline,
  mdiRayStartArrow,
  mdiChartBellCurve,
  mdiChartTimelineVariant,
  mdiCheck,
  mdiFlashOutline,
  mdiHistory,
  mdiInformationOutline,
  mdiLinkVariantOff,
  mdiMotionSensor,
  mdiSleep,
  mdiSwapHorizontal,
  mdiTrendingUp,
  mdiWeatherNight,
} from "@mdi/js";
import type { Priority } from "../data/types";
import { label, type Table } from "../text";
import { chip, type Tone } from "../ui/parts";

const ICONS: Record<string, string> = {
  pattern_confirmed: mdiRayStartArrow,
  pattern_unconfirmed: mdiLinkVariantOff,
  dormant: mdiSleep,
  resumed: mdiCheck,
  burst: mdiFlashOutline,
  routine_late: mdiAlarm,
  unusually_quiet: mdiWeatherNight,
  unusually_active: mdiMotionSensor,
  signature_changed: mdiChartBellCurve,
  layout_changed: mdiSwapHorizontal,
  drift: mdiTrendingUp,
  trend: mdiChartTimelineVariant,
  fact_conflict: mdiHistory,
  left_on: mdiTimerAlertOutline,
  sensor_fault: mdiAccessPointOff,
};

const SITUATION_ICONS: Record<string, string> = {
  no_movement: mdiMotionSensorOff,
  watch_late: mdiAlarm,
  someone_in: mdiAccountAlertOutline,
  door_at_odd_hour: mdiDoorOpen,
  heater_left_on: mdiFire,
  running_water: mdiWaterAlertOutline,
  cooling_fails: mdiFridgeAlertOutline,
  left_on: mdiTimerAlertOutline,
  machine_fault: mdiWrenchOutline,
  routine_stopped: mdiSleep,
  long_outing: mdiWalk,
  sensor_fault: mdiAccessPointOff,
  unusual_reading: mdiChartBellCurve,
  guests: mdiAccountGroupOutline,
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

/** The icon of a kind of finding. A kind needs none of its own. */
export const kindIcon = (kind: string) => ICONS[kind] ?? mdiInformationOutline;

/** The icon of an alert. A situation needs none of its own. */
export const situationIcon = (situation: string) => SITUATION_ICONS[situation] ?? mdiAlertOutline;

/** The colour of an open alert. */
export const priorityTone = (priority: Priority): Tone =>
  priority === "urgent" ? "bad" : "warning";

/** The colour of a state. */
export const toneOf = (state: string): Tone => TONES[state] ?? "neutral";

/** A state's label in its colour. */
export const stateChip = (state: string, table: Table = "label.state") =>
  chip(label(table, state), toneOf(state));
