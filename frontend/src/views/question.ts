import { initialState, Task } from "@lit/task";
import { mdiArrowDown, mdiArrowUp, mdiEqual } from "@mdi/js";
import { css, html, nothing } from "lit";
import { customElement, query, state } from "lit/decorators.js";
import { errorText } from "../data/hass";
import type { Answer, Evidence, Page, Query, QuestionExample } from "../data/types";
import { sharedStyles } from "../styles";
import { say } from "../text";
import { date, dateAndTime, dayAndTime, period } from "../text/format";
import { viewer, withoutRegion } from "../text/viewer";
import { field } from "../ui/fields";
import { badge, chip, notice } from "../ui/parts";
import "./query-form";
import { View } from "./view";

// More evidence than this starts folded, so that it doesn't bury the rest of the tab.
const OPEN_ROWS = 8;
const COMPARISON_ICONS: Record<string, string> = {
  more: mdiArrowUp,
  less: mdiArrowDown,
  same: mdiEqual,
};

/** Typed questions are English, so readers of other languages get the lists first. */
const readsEnglish = () => withoutRegion(viewer.locale) === "en";

/** Asks by typing, by example or from lists, and shows the answer's period and evidence. */
@customElement("home-rhythms-question")
export class QuestionBox extends View {
  static override styles = [
    sharedStyles,
    css`
      button.example {
        min-height: 36px;
        padding-block: 4px;
        border: 1px solid var(--line);
        font-weight: 400;
        text-align: start;
        white-space: normal;
      }
      button.example[aria-pressed="true"] {
        border-color: var(--accent-ink);
      }
      .answer h3 {
        max-width: 80ch;
        font-weight: 400;
      }
      .answer:has(*) {
        padding-top: 12px;
        border-top: 1px solid var(--line);
        scroll-margin-block: 120px 80px;
      }
    `,
  ];

  @state() private question = "";
  @state() private showOtherWay = false;
  /** A new object for each submission, so that the same question can be asked again. */
  @state() private asked?: { action: "ask" | "query"; fields: Query };
  @query(".answer") private answerBox!: HTMLElement;

  private readonly examples = new Task(this, {
    args: () => [viewer.locale, this.overview.followed] as const,
    task: () => this.context.send<Page<QuestionExample>>("question_examples", {}),
  });

  private readonly answer = new Task(this, {
    args: () => [this.asked, viewer.locale, viewer.hour12] as const,
    task: ([asked]) =>
      asked ? this.context.callForResponse<Answer>(asked.action, asked.fields) : initialState,
    // On a phone, the answer lies below the examples.
    onComplete: () =>
      requestAnimationFrame(() => this.answerBox.scrollIntoView({ block: "nearest" })),
  });

  override render() {
    const english = readsEnglish();
    const toggle = ({ target }: Event) => (this.showOtherWay = (target as HTMLDetailsElement).open);
    return html`<div class="card">
      ${english ? this.textForm() : this.listForm()}
      <div class="row" role="group" aria-label=${say("question.examples")}>
        ${this.examples.value?.rows.map(({ text, query }) =>
          example(text, () => this.run(query), query === this.asked?.fields),
        )}
      </div>
      <details @toggle=${toggle}>
        <summary>${english ? say("question.from_lists") : say("question.by_typing")}</summary>
        ${!this.showOtherWay ? nothing : english ? this.listForm() : this.textForm()}
      </details>
      <div class="stack answer" aria-live="polite">
        ${this.answer.render({
          pending: () => html`<p class="quiet">${say("question.pending")}</p>`,
          error: (error) => notice(errorText(error), "bad"),
          complete: (answer) => this.answerWithSuggestion(answer),
        })}
      </div>
    </div>`;
  }

  private readonly run = (fields: Query) => (this.asked = { action: "query", fields });

  private ask(question: string): void {
    this.question = question;
    this.asked = { action: "ask", fields: { question } };
  }

  private listForm() {
    return html`<home-rhythms-query-form
      .context=${this.context}
      .onAsk=${this.run}
    ></home-rhythms-query-form>`;
  }

  private textForm() {
    const submit = (event: Event) => {
      event.preventDefault();
      this.ask(this.question);
    };
    return html`<form class="fields single" @submit=${submit}>
      ${field(say("question.label"), this.question, (text) => (this.question = text), { required: true })}
      <button class="filled">${say("question.ask")}</button>
    </form>`;
  }

  /** A refusal's last sentence offers another question, which is a button here. */
  private answerWithSuggestion(answer: Answer) {
    const { text, suggestion } = answer;
    const nameOf = (id: string) => this.context.nameOf(id);
    if (!suggestion) return answerBody(answer, nameOf);
    const refusal = text.slice(0, text.lastIndexOf(". ", text.lastIndexOf(suggestion)) + 1);
    return html`${answerBody({ ...answer, text: refusal || text }, nameOf)}
      <div class="row">
        <span class="quiet">${say("question.try")}</span>
        ${example(suggestion, () => this.ask(suggestion))}
      </div>`;
  }
}

const example = (text: string, onClick: () => void, pressed = false) =>
  html`<button class="example" aria-pressed=${pressed} @click=${onClick}>${text}</button>`;

function answerBody(
  { kind, value, text, range, evidence }: Answer,
  nameOf: (id: string) => string,
) {
  const mark = kind === "comparison" && COMPARISON_ICONS[value as string];
  const listed = kind === "list" ? (value as string[]) : [];
  return html`<div class="item centred">
      ${mark ? badge(mark, "info") : nothing}
      <div class="stack">
        <h3>${text}</h3>
        ${listed.length ? html`<p class="row">${listed.map((id) => chip(nameOf(id), "info"))}</p>` : nothing}
        ${range && dateAndTime(range.start) !== dateAndTime(range.end) ? html`<p class="small">${say("question.period", { from: dateAndTime(range.start), to: dateAndTime(range.end) })}</p>` : nothing}
      </div>
    </div>
    ${
      evidence.length
        ? html`<details ?open=${evidence.length <= OPEN_ROWS}>
            <summary>${say("question.evidence", { total: evidence.length })}</summary>
            <table class="plain">
              ${evidence.map(
                (row) =>
                  html`<tr>
                    <td class="text ${row.type === "gap" ? "quiet" : ""}">${row.text}</td>
                    <td class="numeric quiet">${when(row)}</td>
                  </tr>`,
              )}
            </table>
          </details>`
        : nothing
    }`;
}

function when({ at, start, end }: Evidence): string {
  if (at) return dayAndTime(at);
  return !start ? "" : end ? period(start, end) : say("question.since", { date: date(start) });
}
