/**
 * The page that `home-rhythms replay --html` writes: the panel's cards, without their buttons.
 * With a summary as its data, it is the page that `home-rhythms summary` writes.
 */
import { css, html, LitElement, nothing } from "lit";
import { customElement } from "lit/decorators.js";
import type { DaysOverview, SummaryPage } from "./data/days";
import type { Alert, Appliance, Finding, Habit, Page, Room, Routine } from "./data/types";
import { barCards, hasValues, measuresCard } from "./days/cards";
import { drawSummary } from "./days/summary";
import type { Pattern, Sequence, Suggestion } from "./data/patterns";
import { alertCard } from "./findings/alert";
import { applianceCard, roomCard, routineCard } from "./findings/cards";
import { findingItem } from "./findings/finding";
import { patternCard } from "./findings/pattern";
import { sequenceList } from "./findings/sequence";
import { proposalInWords, suggestionList } from "./findings/suggestion";
import { timeline } from "./pictures/timeline";
import { sharedStyles } from "./styles";
import { dayStyles } from "./styles/days";
import { dotted, say, sentences } from "./text";
import { date, DAY_SECONDS } from "./text/format";
import { setViewer, withoutRegion } from "./text/viewer";
import { notice, section, type Content } from "./ui/parts";

interface Report {
  title: string;
  time_zone: string;
  start: string;
  end: string;
  entities: number;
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

// With less history, that may be why there is no sequence and no suggestion.
const DAYS_FOR_HABITS = 28;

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
  none = say("report.none"),
) {
  const more = say("report.first", { shown: rows.length, total });
  const body = section(
    title,
    total ? draw(rows) : html`<p class="card quiet">${none}</p>`,
    total > rows.length ? html`<span class="quiet">${more}</span>` : nothing,
  );
  return { title, total, body };
}

/** The days as the panel draws them. A home whose sensors tell nothing of them has none. */
function daysPart(found: DaysOverview) {
  const rows = found.measures.some(hasValues) ? found.days : [];
  return part(say("days.title"), { rows, total: rows.length }, () => [
    found.trends.length ? findingList(found.trends) : nothing,
    rows.at(-1)!.household ? notice(say("days.household"), "neutral") : nothing,
    barCards(found),
    measuresCard(found),
  ]);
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
    `,
  ];

  constructor(private readonly report: Report) {
    super();
  }

  override render() {
    const { report } = this;
    const count = Math.ceil(
      (Date.parse(report.end) - Date.parse(report.start)) / 1000 / DAY_SECONDS,
    );
    const none = count < DAYS_FOR_HABITS ? say("report.short", { count }) : say("report.none");
    const parts = [
      part(say("report.alerts"), report.alerts, grid(alertCard)),
      part(say("report.open"), report.open, findingList),
      daysPart(report.days),
      part(
        say("sequences.title"),
        report.sequences,
        sequenceList,
        sentences(none, say("report.no_sequences")),
      ),
      part(
        say("suggestions.title"),
        report.suggestions,
        (rows) => suggestionList(rows, proposalInWords),
        sentences(none, say("report.no_suggestions")),
      ),
      part(say("pairs.title"), report.patterns, grid(patternCard)),
      part(
        say("pairs.folded"),
        report.folded_patterns,
        (rows) =>
          html`<details>
            <summary>${say("action.show")}</summary>
            ${grid(patternCard)(rows)}
          </details>`,
      ),
      part(say("routines.title"), report.routines, grid(routineCard)),
      part(say("rooms.title"), report.rooms, grid(roomCard)),
      part(say("appliances.title"), report.appliances, grid(applianceCard)),
      part(
        say("habits.title"),
        report.timeline,
        (rows) => html`<div class="card">${timeline(rows, report.end)}</div>`,
      ),
      part(say("now.cleared"), report.cleared_alerts, grid(alertCard)),
      part(say("report.earlier"), report.earlier, findingList),
    ];
    const jump = (index: number) =>
      this.renderRoot.querySelectorAll("section")[index]!.scrollIntoView();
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
      ${parts.map(({ body }) => body)}
      <p class="small">${say("report.caution")}</p>
    </main>`;
  }
}

if ("summary" in data) drawSummary(document, data);
else document.body.append(new ReportPage(data));
