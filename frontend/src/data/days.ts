/** The JSON of days, their measures and the summary. */
import type { Finding } from "./types";

export type Measure =
  "went_to_bed" | "got_up" | "night_trips" | "outings" | "seconds_out" | "active_hours";

/** Two times, both written on the home's clock. */
export interface Stretch {
  start: string;
  end: string;
}

/** A calendar day, with the night that ends on it. */
export interface Day {
  date: string;
  went_to_bed: string | null;
  got_up: string | null;
  night_trips: number | null;
  outings: number | null;
  seconds_out: number | null;
  active_hours: number | null;
  trips: Stretch[];
  absences: Stretch[];
  unseen: Stretch[];
  /** For each measure that is null, why: as a sentence, and as a code. */
  unknown: Partial<Record<Measure, string>>;
  unknown_reasons: Partial<Record<Measure, string>>;
  household: boolean;
  provisional: boolean;
  set_aside: string | null;
}

export interface RoomRole {
  area: string;
  name: string;
  role: "bedroom" | "bathroom";
  summary: string;
}

export interface Usual {
  days: number;
  value: number;
  low: number;
  high: number;
  text: string;
  range_text: string;
}

export interface Change {
  date: string;
  summary: string;
}

export interface MeasureChart {
  measure: Measure;
  name: string;
  /** A time is in seconds after its day's midnight, so a bedtime is mostly below zero. */
  unit: "time" | "count" | "seconds" | "hours";
  points: { date: string; value: number | null; counted: boolean }[];
  usual: (Usual & { start: string; end: string })[];
  changes: Change[];
}

export interface DaysOverview {
  /** The oldest first, and today last. */
  days: Day[];
  rooms: RoomRole[];
  measures: MeasureChart[];
  /** Each measure's present level, in words. */
  usually: Partial<Record<Measure, string>>;
  trends: Finding[];
  /** Null once there are enough days to find a trend. */
  learning: { days: number; days_needed: number } | null;
}

export interface SummaryPeriod {
  start: string;
  end: string;
  days: number;
  observed_days: number;
  /** Of the observed days, those that do not count, and the time that was not seen. */
  left_out_days: number;
  unseen_seconds: number;
}

export interface ComparedMeasure extends MeasureChart {
  period: Usual | null;
  earlier: Usual | null;
  verdict: string;
  verdict_text: string;
}

/** What the printed page is drawn from. */
export interface SummaryPage {
  summary: {
    title: string;
    time_zone: string;
    period: SummaryPeriod;
    earlier: SummaryPeriod;
    whose: string;
    headline: string[];
    measures: ComparedMeasure[];
    trends: Change[];
    notes: string[];
    disclaimer: string;
  };
  /** Those of both periods. */
  days: Day[];
}
