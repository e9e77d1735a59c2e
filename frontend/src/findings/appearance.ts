/** How each kind of finding and each state is coloured and pictured. Their names are in the catalogue. */
import {
  mdiAlarm,
  mdiRayStartArrow,
  mdiChartBellCurve,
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
  fact_conflict: mdiHistory,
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

/** The colour of a state. */
export const toneOf = (state: string): Tone => TONES[state] ?? "neutral";

/** A state's label in its colour. */
export const stateChip = (state: string, table: Table = "label.state") =>
  chip(label(table, state), toneOf(state));
