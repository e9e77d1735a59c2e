/**
 * The page that `home-rhythms replay --html` writes: the panel's cards, without their buttons.
 * With a summary as its data, it is the page that `home-rhythms summary` writes.
 */
import { mdiArrowUp, mdiCheck, mdiAlertOutline, mdiTimerSand } from "@mdi/js";
import { css, html, LitElement, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import type { DaysOverview, SummaryPage } from "./data/days";
import type { Alert, Appliance, Finding, Habit, Page, Room, Routine } from "./data/types";
import { barCards, hasValues, measuresCard } from "./days/cards";
import { drawSummary } from "./days/summary";
import type { Pattern, Sequence, Suggestion } from "./data/patterns";
import { alertCard } from "./findings/alert";
import { priorityTone } from "./findings/appearance";
import { applianceCard, roomCard, routineCard } from "./findings/cards";
import { findingItem } from "./findings/finding";
import { patternCard } from "./findings/pattern";
import { sequenceList } from "./findings/sequence";
import { proposalInWords, suggestionList } from "./findings/suggestion";
import { timeline } from "./pictures/timeline";
import { sharedStyles } from "./styles";
import { dayStyles } from "./styles/days";
import { dotted, say } from "./text";
import { date, daysOrWeeks } from "./text/format";
import { setViewer, withoutRegion } from "./text/viewer";
import { badge, icon, notice, section, type Content } from "./ui/parts";

interface Report {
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

interface Part {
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
const NARROW = matchMedia("(max-width: 900px)").matches;
const FIRST_ROWS = NARROW ? 3 : 6;
// The trends that the opening tells. All are in the part on days.
const MOST_TRENDS = 3;

const data = JSON.parse(document.getElementById("report")!.textContent) as Report | SummaryPage;
// The rest follows the language of the report's sentences, and their 24-hour clock.
const { lang } = document.documentElement;
const language = withoutRegion(navigator.language) === lang ? navigator.language : lang;
setViewer(language, ("summary" in data ? data.summary : data).time_zone, false);

const findingList = (rows: Finding[]) =>
  html`<ul class="card list">
    ${rows.map((row) => findingItem(row))}
  </ul>`;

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

function partsOf(report: Report): Part[] {
  const needs = (name: keyof Report["days_needed"]) => ({ needs: report.days_needed[name] });
  // The card of something that is still being learned would only say so.
  const learned = <Row extends { ready: boolean }>(page: Page<Row>) =>
    page.rows.some((row) => row.ready) ? page : { rows: [], total: 0 };
  return [
    part(say("report.alerts"), report.alerts, grid(alertCard)),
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
      grid(patternCard),
      report.folded_patterns.total ? {} : needs("patterns"),
    ),
    part(say("routines.title"), report.routines, grid(routineCard), needs("routines")),
    part(
      say("rooms.title"),
      learned(report.rooms),
      grid(roomCard),
      report.rooms.total ? needs("rooms") : {},
    ),
    part(
      say("appliances.title"),
      learned(report.appliances),
      grid(applianceCard),
      report.appliances.total ? needs("appliances") : {},
    ),
    part(
      say("habits.title"),
      report.timeline,
      (rows) => html`<div class="card">${timeline(rows, report.end)}</div>`,
      { ...needs("timeline"), first: 2 * FIRST_ROWS },
    ),
    part(say("pairs.folded"), report.folded_patterns, grid(patternCard), { background: true }),
    part(say("now.cleared"), report.cleared_alerts, grid(alertCard), { background: true }),
    part(say("report.earlier"), report.earlier, findingList, { background: true }),
  ];
}

/** How things stood at the end, and what has been changing. */
function inShort({ alerts, days, observed_days, days_needed }: Report) {
  const tooShort = observed_days < Math.min(...Object.values(days_needed));
  const [mark, headline] = alerts.total
    ? [
        badge(mdiAlertOutline, priorityTone(alerts.rows[0]!.priority)),
        say("report.alerts_open", { count: alerts.total }),
      ]
    : tooShort
      ? [badge(mdiTimerSand, "neutral"), say("report.too_early")]
      : [badge(mdiCheck, "good"), say("report.no_alerts")];
  const trends = days.trends.filter((trend) => trend.open).slice(0, MOST_TRENDS);
  return html`<section class="card" aria-label=${say("report.in_short")}>
    <div class="item centred">
      ${mark}
      <h2>${headline}</h2>
    </div>
    ${alerts.total ? html`<p>${dotted(...new Set(alerts.rows.map(({ title }) => title)))}</p>` : nothing}
    ${trends.length ? html`<h3>${say("days.trends")}</h3>` : nothing}
    ${trends.map((trend) => html`<p>${trend.summary}</p>`)}
  </section>`;
}

/** The empty parts, each in a line: first those that need more history, then the others. */
function missing(parts: Part[], count: number) {
  const empty = parts.filter(({ total, needs }) => !total && needs);
  const early = empty.filter(({ needs }) => count < needs!).sort((a, b) => a.needs! - b.needs!);
  const absent = empty.filter((part) => !early.includes(part));
  const card = (title: string, rows: Part[], lead: Content, why: (part: Part) => Content) =>
    rows.length
      ? section(
          title,
          html`<div class="card">
            ${lead}
            <table class="plain">
              ${rows.map(
                (row) =>
                  html`<tr>
                    <th scope="row">${row.title}</th>
                    <td class="quiet">${why(row)}</td>
                  </tr>`,
              )}
            </table>
          </div>`,
        )
      : nothing;
  return {
    early: card(
      say("report.longer"),
      early,
      html`<p>${say("report.short", { count })}</p>`,
      ({ needs }) => say("report.needs", { days: daysOrWeeks(needs!) }),
    ),
    absent: card(say("report.none"), absent, nothing, ({ hint }) => hint ?? nothing),
  };
}

function grid<Row>(card: (row: Row) => Content) {
  return (rows: Row[]) => html`<div class="grid">${rows.map((row) => card(row))}</div>`;
}

@customElement("home-rhythms-report")
class ReportPage extends LitElement {
  static override styles = [
    sharedStyles,
    dayStyles,
    css`
      /* Home Assistant's default themes. */
      :host {
        --primary-text-color: light-dark(#141414, #e1e1e1);
        --secondary-text-color: light-dark(#5e5e5e, #9b9b9b);
        --divider-color: light-dark(#0000001f, #e1e1e11f);
        --card-background-color: light-dark(#fff, #1c1c1c);
        --primary-color: #009ac7;
        --success-color: #43a047;
        --warning-color: #ffa600;
        --error-color: #db4437;
        min-height: 100vh;
        background: light-dark(#fafafa, #111);
      }
      main {
        max-width: 1400px;
        margin: auto;
        padding: clamp(12px, 3vw, 32px);
      }
      h1 {
        font-size: 2em;
        font-weight: 400;
        overflow-wrap: anywhere;
      }
      main.sections {
        gap: 16px;
        padding-bottom: 72px;
      }
      /* A part's heading stays in view, so that it can be folded from anywhere in it. */
      .folded > summary {
        position: sticky;
        top: 0;
        z-index: 2;
        width: auto;
        background: light-dark(#fafafa, #111);
      }
      button.top {
        position: fixed;
        inset: auto 12px 12px auto;
        z-index: 3;
        border: 1px solid var(--line);
        background: var(--card-background-color);
      }
      @media (max-width: 900px) {
        main.sections {
          gap: 8px;
        }
        /* The folded headings are the contents. */
        nav.actions {
          display: none;
        }
      }
      @media print {
        button {
          display: none;
        }
      }
    `,
  ];

  /** The parts that show all their rows, by title. */
  @state() private whole: string[] = [];

  constructor(private readonly report: Report) {
    super();
    addEventListener("beforeprint", () => {
      this.whole = partsOf(report).map(({ title }) => title);
      this.performUpdate();
      for (const part of this.folds) part.open = true;
    });
  }

  private get folds() {
    return this.renderRoot.querySelectorAll<HTMLDetailsElement>("details.folded");
  }

  private drawPart({ title, total, held, first, draw, background }: Part, unfolded: boolean) {
    const shown = this.whole.includes(title) ? held : Math.min(held, first);
    // Folding from far down would leave the reader at the page's end.
    const toggled = ({ target }: Event) => {
      const fold = target as HTMLDetailsElement;
      if (!fold.open) fold.scrollIntoView({ block: "nearest" });
    };
    return html`<section aria-label=${title}>
      <details class="folded" ?open=${unfolded && !background} @toggle=${toggled}>
        <summary><h2>${say("report.part", { title, total })}</h2></summary>
        <div class="stack">
          ${draw(shown)}
          ${
            shown < held
              ? html`<button @click=${() => (this.whole = [...this.whole, title])}>
                  ${say("report.more", { count: held - shown })}
                </button>`
              : shown < total
                ? html`<p class="quiet">${say("report.first", { shown, total })}</p>`
                : nothing
          }
        </div>
      </details>
    </section>`;
  }

  override render() {
    const { report } = this;
    const all = partsOf(report);
    const parts = all.filter(({ total }) => total);
    const { early, absent } = missing(all, report.observed_days);
    const jump = (index: number) => {
      const fold = this.folds[index]!;
      fold.open = true;
      fold.scrollIntoView();
    };
    return html`<main class="sections">
      <header class="stack">
        <h1>${report.title}</h1>
        <p class="quiet">
          ${dotted(
            say("report.period", { from: date(report.start), to: date(report.end) }),
            say("report.entities", { count: report.entities }),
            say("report.zone", { zone: report.time_zone }),
            say("report.today"),
          )}
        </p>
        <nav class="actions" aria-label=${say("report.contents")}>
          ${parts.map(
            ({ title, total }, index) =>
              html`<button @click=${() => jump(index)}>
                ${say("report.part", { title, total })}
              </button>`,
          )}
        </nav>
      </header>
      ${inShort(report)} ${report.alerts.total ? nothing : early}
      ${parts.map((part) => this.drawPart(part, !NARROW || part === all[0]))}
      ${report.alerts.total ? early : nothing} ${absent}
      <p class="small">${say("report.caution")}</p>
      <button class="round top" aria-label=${say("report.top")} @click=${() => scrollTo(0, 0)}>
        ${icon(mdiArrowUp)}
      </button>
    </main>`;
  }
}

if ("summary" in data) drawSummary(document, data);
else document.body.append(new ReportPage(data));
