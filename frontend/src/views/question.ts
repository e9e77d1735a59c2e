import { initialState, Task } from "@lit/task";
import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { errorText } from "../data/hass";
import type { Answer, Evidence } from "../data/types";
import { say } from "../text";
import { date, dateAndTime, dayAndTime, period } from "../text/format";
import { viewer } from "../text/viewer";
import { field } from "../ui/fields";
import { notice } from "../ui/parts";
import { View } from "./view";

// More evidence than this starts folded, so that it doesn't bury the rest of the tab.
const OPEN_ROWS = 8;

/** A box for questions, which shows the period that was understood and the evidence. */
@customElement("home-rhythms-question")
export class QuestionBox extends View {
  @state() private question = "";

  /** A new object for each submission, so that the same question can be asked again. */
  @state() private asked?: { question: string };

  private readonly answer = new Task(this, {
    args: () => [this.asked, viewer.hour12] as const,
    task: ([asked]) => (asked ? this.context.callForResponse<Answer>("ask", asked) : initialState),
  });

  override render() {
    const submit = (event: Event) => {
      event.preventDefault();
      this.asked = { question: this.question };
    };
    return html`<form class="card" @submit=${submit}>
      <div class="fields single">
        ${field(say("question.label"), this.question, (text) => (this.question = text), {
          required: true,
          placeholder: say("question.example"),
        })}
        <button class="filled">${say("question.ask")}</button>
      </div>
      <div class="stack answer" aria-live="polite">
        ${this.answer.render({
          pending: () => html`<p class="quiet">${say("question.pending")}</p>`,
          error: (error) => notice(errorText(error), "bad"),
          complete: answerBody,
        })}
      </div>
    </form>`;
  }
}

function answerBody({ text, range, evidence }: Answer) {
  return html`<div>
      <h3>${text}</h3>
      ${range ? html`<p class="small">${say("question.period", { from: dateAndTime(range.start), to: dateAndTime(range.end) })}</p>` : nothing}
    </div>
    ${
      evidence.length
        ? html`<details ?open=${evidence.length <= OPEN_ROWS}>
            <summary>${say("question.evidence", { total: evidence.length })}</summary>
            <table class="plain">
              ${evidence.map(
                (row) =>
                  html`<tr>
                    <td class="text">${row.text}</td>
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
