/** The JSON of patterns, sequences, suggestions and drafts. */
import type { EvidenceLevel, Watch } from "./types";

/** How often something began, how often it went on to its end, and how often chance would. */
export interface Counts {
  anchor_count: number;
  anchor_hits: number;
  expected_count: number;
}

export interface TestedWindow {
  kind: "discovery" | "validation" | "recheck" | "earlier";
  outcome: "passed" | "failed" | "open" | null;
  start: string;
  end: string;
}

/** What a pattern and a sequence share. */
export interface Tested {
  id: string;
  status: "candidate" | "confirmed" | "unconfirmed";
  confirmed_at: string | null;
  dismissed: boolean;
  evidence_level: EvidenceLevel;
  note: string;
}

export interface Histogram {
  edges_seconds: number[];
  counts: number[];
}

export interface Pattern extends Tested, Counts {
  event_a: string;
  event_b: string;
  text_a: string;
  text_b: string;
  lag_window_seconds: number;
  typical_delay_seconds: number | null;
  /** Why it is folded away, if it is. */
  folded_text: string | null;
  summary: string;
  automation_stopped_at: string | null;
  draftable: boolean;
  windows: (TestedWindow & Counts)[];
  delay_histogram: Histogram;
}

export interface SequenceCounts {
  begun_count: number;
  count: number;
  expected_count: number;
}

export interface Step {
  event: string;
  label: string;
  /** The typical one, after the step before. */
  delay_seconds: number | null;
}

export interface Sequence extends Tested, SequenceCounts {
  /** The user's. */
  name: string | null;
  title: string;
  summary: string;
  steps: Step[];
  /** `HH:MM`, as is each `time`. */
  usual_time: string | null;
  usual_times: { time: string; weekdays: number[] }[];
  windows: (TestedWindow & SequenceCounts)[];
  watch: Omit<Watch, "name" | "presence"> | null;
}

/** Automations that could be saved. Both lists of sentences have one item for each. */
export interface Proposal {
  words: string[];
  backtest_words: string[];
  warnings: string[];
  note: string;
}

/** A proposal as Home Assistant has checked it. */
export interface Savable extends Proposal {
  yaml: string;
  related_automations: string[];
}

export interface Automation {
  id: string;
  alias: string;
}

export interface Draft extends Savable {
  automation: Automation;
  automation_entity_id: string | null;
}

export interface Suggestion extends Proposal {
  id: string;
  kind: "automate" | "overridden" | "stopped_working";
  name: string;
  summary: string;
  automations: Automation[];
  /** Of its automations together. */
  backtest: { right: number; days: number } | null;
  dismissed: boolean;
  /** The existing automation that it is about, where Home Assistant knows which. */
  automation_name?: string | null;
  automation_id?: string | null;
}
