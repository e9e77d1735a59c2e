/** The JSON that the integration sends. Times are ISO text; days are `YYYY-MM-DD`. */

export interface Page<Row> {
  rows: Row[];
  total: number;
}

export type EvidenceLevel = "L0" | "L1" | "L4";

export interface Finding {
  id: string;
  kind: string;
  subject: string;
  /** Written anew at each reading, so an open finding's figures are current. */
  summary: string;
  detected_at: string;
  started_at: string | null;
  closed_at: string | null;
  open: boolean;
  resolution: string | null;
  dismissed: boolean;
  acceptable: boolean;
  evidence_level: EvidenceLevel;
  entity_ids: string[];
  areas: string[];
  note: string | null;
  /** The figures of `summary`, in its own words. */
  evidence: { seen: string; usual: string } | null;
  details: {
    baseline?: { kind: string; sample_days?: number };
    most_similar_day?: string | null;
    also?: string[];
    watch_id?: string;
    /** The day on which a trend began. */
    since?: string;
  };
}

export type Priority = "urgent" | "notable";

export interface Alert {
  id: string;
  priority: Priority;
  situation: string;
  title: string;
  summary: string;
  raised_at: string;
  cleared_at: string | null;
  open: boolean;
  ending: string | null;
  /** Its buttons, in order. */
  answers: string[];
  answer: string | null;
  snoozed_until: string | null;
  observation_ids: string[];
  /** The first few of those, the main one first. */
  findings: Finding[];
  chart?: Appliance;
  actogram?: Actogram;
}

export interface Quietened {
  id: string;
  summary: string;
  since: string;
  until: string | null;
}

export interface NotifyTarget {
  id: string;
  name: string;
  buttons: boolean;
}

export interface NotificationChoice {
  notify_targets: string[];
  escalation_targets: string[];
  /** Text, once it has been typed. */
  escalation_minutes: number | string;
  quiet_from: string;
  quiet_until: string;
  weekly_summary: boolean;
  visits_expected: boolean;
}

/** Wall-clock seconds after midnight. */
export type Span = [from: number, to: number];

export interface ActogramDay {
  date: string;
  weekday: number;
  count: number;
  events: number[];
  until: number;
  unobserved: Span[];
  away: Span[];
  excluded: Span[];
}

export interface Actogram {
  event: string;
  name: string;
  usual: { from: number; to: number; weekdays: number[] }[];
  days: ActogramDay[];
}

export interface Routine extends Actogram {
  finding: Finding | null;
  rhythm: {
    summary: string;
    pattern_type: string;
    dormant: boolean;
    last_seen: string;
    usual_weekdays: number[];
    usual_time: string | null;
    goes_on_when_away: boolean;
    draftable: boolean;
  };
}

interface Learning {
  ready: boolean;
  learned_days: number;
  days_needed: number;
}

export interface HeatMap extends Learning {
  area: string | null;
  name: string;
  usual: (number | null)[][];
  today: { weekday: number; hours: (number | null)[] };
  hour: number;
}

export interface State {
  state: string;
  reason: string | null;
}

export interface Room extends HeatMap, State {
  finding: Finding | null;
}

export interface Appliance extends Learning {
  entity_id: string;
  name: string;
  unit: string | null;
  state: string;
  summary: string;
  start: string;
  step_seconds: number;
  readings: (number | null)[];
  low: (number | null)[];
  high: (number | null)[];
  deviations: { start: string; end: string | null; summary: string }[];
  finding: Finding | null;
}

export interface Followed {
  entity_id: string;
  name: string;
  area_name: string | null;
}

export interface Exclusion {
  id: string;
  start: string;
  end: string;
  reason: string;
}

export interface WatchState {
  id: string;
  name: string;
  kind: Watch["kind"];
  events: string[];
  after: string[];
  state: string;
}

export interface WatchRow extends Pick<WatchState, "id" | "name" | "kind" | "state"> {
  event_names: string[];
  after_names: string[];
  counts_from: string | null;
  explanation: string;
  deadline: string | null;
  done_at: string | null;
}

export interface Milestone {
  topic: "routines" | "patterns" | "appliances" | "rooms";
  days: number;
  days_needed: number;
}

export interface Overview {
  now: string;
  status: "disabled" | "never_ran" | "insufficient_data" | "stale" | "ok";
  explanation: string;
  last_cycle_at: string | null;
  next_cycle_at: string | null;
  importing: boolean;
  import_percent: number | null;
  import_skipped: string | null;
  starting: boolean;
  faults: string[];
  followed: number;
  confirmed_patterns: number;
  home: State;
  people: string[];
  milestones: Milestone[];
  areas: [id: string, name: string][];
  watches: WatchState[];
  /** The open ones, the worst first. */
  alerts: Pick<Alert, "title" | "priority" | "situation">[];
  notifications: {
    told: string[];
    failures: { name: string; reason: "gone" | "failed"; since: string | null }[];
  };
}

export interface Watch {
  name: string;
  kind: "by_time" | "follows" | "recurs" | "got_up" | "sequence";
  events: string[];
  after?: string[];
  deadline?: string;
  not_before?: string;
  not_after?: string;
  within_minutes?: number;
  weekdays?: number[];
  presence: string[];
}

export interface WatchPreview {
  late: { date: string; deadline: string; done_at: string | null }[];
  late_days: string[];
  cannot_tell: { date: string; explanation: string }[];
  days: Record<"judged" | "learning" | "cannot_tell" | "off", number>;
  /** Each time is `HH:MM`. */
  deadlines: { weekday: number; from: string; deadline: string | null }[];
  within_minutes: number | null;
}

export interface Offer {
  watch: Watch;
  event_names: string[];
  preview: WatchPreview;
}

export interface WatchableEvent {
  event: string;
  name: string;
}

export interface Fact {
  id: string;
  text: string;
  source: "learned" | "registry" | "user";
  confidence: number;
  valid_from: string;
  valid_to: string | null;
  note: string | null;
  rejected: boolean;
}

/** A fact that the user recorded, and can correct. */
export interface OwnFact extends Fact {
  subject: string;
  predicate: string;
  value: string | number;
  occasion: boolean;
}

/** What a fact is about. */
export interface Topic {
  name: string;
  predicate: string;
  weekdays: number[];
}

export interface Habit extends Topic {
  versions: { value_text: string; valid_from: string; valid_to: string | null }[];
}

export interface Conflict {
  id: string;
  summary: string;
  resolution: string | null;
  /** How many facts it settles, of which `facts` are the first. */
  total: number;
  facts: (Topic & {
    old_text: string;
    value_text: string;
    note: string | null;
  })[];
}

/** Fields of the action `query`. */
export type Query = Record<string, string | boolean>;

export interface QuestionExample {
  text: string;
  query: Query;
}

export interface QuestionSubject {
  group: string;
  name: string;
  query: Query;
  figures: string[];
}

export interface QuestionSubjects extends Page<QuestionSubject> {
  has_absence: boolean;
}

export interface Evidence {
  type: string;
  text: string;
  at?: string;
  start?: string | null;
  end?: string | null;
}

export interface Answer {
  question: string;
  kind: string;
  value: unknown;
  /** With a refusal, an English question that can be answered. */
  suggestion: string | null;
  text: string;
  range: { start: string; end: string } | null;
  evidence: Evidence[];
}
