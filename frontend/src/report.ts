/**
 * The page that `home-rhythms replay --html` writes: the panel's cards, without their buttons.
 * With a summary as its data, it is the page that `home-rhythms summary` writes.
 */
import { mdiArrowUp } from "@mdi/js";
import { html, LitElement, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import type { SummaryPage } from "./data/days";
import { drawSummary } from "./days/summary";
import { inShort, missing } from "./report/opening";
import { NARROW, partsOf, type Part, type Report } from "./report/parts";
import { sharedStyles } from "./styles";
import { dayStyles } from "./styles/days";
import { reportStyles } from "./styles/report";
import { dotted, say } from "./text";
import { date } from "./text/format";
import { setViewer, withoutRegion } from "./text/viewer";
import { icon } from "./ui/parts";

const data = JSON.parse(document.getElementById("report")!.textContent) as Report | SummaryPage;
// The rest follows the language of the report's sentences, and their 24-hour clock.
const { lang } = document.documentElement;
const language = withoutRegion(navigator.language) === lang ? navigator.language : lang;
setViewer(language, ("summary" in data ? data.summary : data).time_zone, false);

@customElement("home-rhythms-report")
class ReportPage extends LitElement {
  static override styles = [sharedStyles, dayStyles, reportStyles];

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
