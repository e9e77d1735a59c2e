/** The report's data, and the parts in which it is drawn. */
import { html, nothing } from "lit";
import type { DaysOverview } from "../data/days";
import type { Alert, Appliance, Finding, Habit, Page, Room, Routine } from "../data/types";
import { barCards, hasValues, measuresCard } from "../days/cards";
import type { Pattern, Sequence, Suggestion } from "../data/patterns";
import { alertCard } from "../findings/alert";
import { applianceCard, roomCard, routineCard } from "../findings/cards";
import { findingItem } from "../findings/finding";
import { patternCard } from "../findings/pattern";
import { sequenceList } from "../findings/sequence";
import { proposalInWords, suggestionList } from "../findings/suggestion";
import { timeline } from "../pictures/timeline";
import { say } from "../text";
import { cardList, grid, notice, type Content } from "../ui/parts";

export interface Report {
  title: string;
  time_zone: string;
  start: string;
  end: string;
  entities: number;
  observed_days: number;
  /** The observed days before each of these parts can have anything. */
  days_needed: Record<
    "routines" | "patterns" | "appliances" | "rooms" | "timeline" | "sequences" | "suggestions",
    number
  >;
  alerts: Page<Alert>;
  days: DaysOverview;
  cleared_alerts: Page<Alert>;
  open: Page<Finding>;
  earlier: Page<Finding>;
  sequences: Page<Sequence>;
  suggestions: Page<Suggestion>;
  patterns: Page<Pattern>;
  folded_patterns: Page<Pattern>;
  routines: Page<Routine>;
  rooms: Page<Room>;
  appliances: Page<Appliance>;
  timeline: Page<Habit>;
}

export interface Part {
  title: string;
  total: number;
  /** How many of those the page holds, and how many it shows until all are asked for. */
  held: number;
  first: number;
  draw: (count: number) => Content;
  /** The observed days that it needs. A part with none is not missed when it is empty. */
  needs?: number;
  /** Why it may be empty even so. */
  hint?: string;
  /** It is for looking something up, and starts folded on any screen. */
  background?: boolean;
}

// A phone has one column, so its parts start folded, and with fewer rows.
export const NARROW = matchMedia("(max-width: 900px)").matches;
const FIRST_ROWS = NARROW ? 3 : 6;

const findingList = (rows: Finding[]) => cardList(rows.map((row) => findingItem(row)));

function part<Row>(
  title: string,
  { rows, total }: Page<Row>,
  draw: (rows: Row[]) => Content,
  more: Partial<Part> = {},
): Part {
  const some = (count: number) => draw(rows.slice(0, count));
  return { title, total, held: rows.length, first: FIRST_ROWS, draw: some, ...more };
}

/** The days as the panel draws them. A home whose sensors tell nothing of them has none. */
function daysPart(found: DaysOverview): Part {
  const rows = found.measures.some(hasValues) ? found.days : [];
  const draw = (): Content => [
    found.trends.length ? findingList(found.trends) : nothing,
    rows.at(-1)!.household ? notice(say("days.household"), "neutral") : nothing,
    barCards(found),
    measuresCard(found),
  ];
  return part(say("days.title"), { rows, total: rows.length }, draw, { first: Infinity });
}

export function partsOf(report: Report): Part[] {
  const needs = (name: keyof Report["days_needed"]) => ({ needs: report.days_needed[name] });
  // The card of something that is still being learned would only say so.
  const learned = <Row extends { ready: boolean }>(page: Page<Row>) =>
    page.rows.some((row) => row.ready) ? page : { rows: [], total: 0 };
  return [
    part(say("report.alerts"), report.alerts, gridOf(alertCard)),
    part(say("report.open"), report.open, findingList),
    daysPart(report.days),
    part(say("sequences.title"), report.sequences, sequenceList, {
      ...needs("sequences"),
      hint: say("report.no_sequences"),
    }),
    part(
      say("suggestions.title"),
      report.suggestions,
      (rows) => suggestionList(rows, proposalInWords),
      { ...needs("suggestions"), hint: say("report.no_suggestions") },
    ),
    part(
      say("pairs.title"),
      report.patterns,
      gridOf(patternCard),
      report.folded_patterns.total ? {} : needs("patterns"),
    ),
    part(say("routines.title"), report.routines, gridOf(routineCard), needs("routines")),
    part(
      say("rooms.title"),
      learned(report.rooms),
      gridOf(roomCard),
      report.rooms.total ? needs("rooms") : {},
    ),
    part(
      say("appliances.title"),
      learned(report.appliances),
      gridOf(applianceCard),
      report.appliances.total ? needs("appliances") : {},
    ),
    part(
      say("habits.title"),
      report.timeline,
      (rows) => html`<div class="card">${timeline(rows, report.end)}</div>`,
      { ...needs("timeline"), first: 2 * FIRST_ROWS },
    ),
    part(say("pairs.folded"), report.folded_patterns, gridOf(patternCard), { background: true }),
    part(say("now.cleared"), report.cleared_alerts, gridOf(alertCard), { background: true }),
    part(say("report.earlier"), report.earlier, findingList, { background: true }),
  ];
}

function gridOf<Row>(card: (row: Row) => Content) {
  return (rows: Row[]) => grid(rows.map((row) => card(row)));
}
