import { Task } from "@lit/task";
import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { errorText } from "../data/hass";
import type { Answer, Evidence } from "../data/types";
import { date, dayAndTime, label, period, time } from "../format";
import { field } from "../ui/fields";
import { notice } from "../ui/parts";
import { View } from "./view";

// More evidence than this starts folded, so that it doesn't bury the rest of the tab.
const OPEN_ROWS = 8;

/** A box for questions, which shows the period that was understood and the evidence. */
@customElement("home-rhythms-question")
export class QuestionBox extends View {
  @state() private question = "";

  private readonly answer = new Task(this, {
    autoRun: false,
    task: () => this.shell.ask<Answer>("ask", { question: this.question }),
  });

  override render() {
    const submit = (event: Event) => {
      event.preventDefault();
      void this.answer.run();
    };
    return html`<form class="card" @submit=${submit}>
      <div class="fields single">
        ${field("Ask about the past, in English", this.question, (text) => (this.question = text), {
          required: true,
          placeholder: "When did the front door last open?",
        })}
        <button class="filled">Ask</button>
      </div>
      <div class="stack answer" aria-live="polite">
        ${this.answer.render({
          pending: () => html`<p class="quiet">Looking…</p>`,
          error: (error) => notice(errorText(error), "bad"),
          complete: answerBody,
        })}
      </div>
    </form>`;
  }
}

function answerBody({ text, range, evidence }: Answer) {
  const moment = (at: string) => `${date(at)}, ${time(at)}`;
  return html`<div>
      <h3>${text}</h3>
      ${range ? html`<p class="small">Read as ${moment(range.start)} to ${moment(range.end)}</p>` : nothing}
    </div>
    ${
      evidence.length
        ? html`<details ?open=${evidence.length <= OPEN_ROWS}>
            <summary>Evidence (${evidence.length})</summary>
            <table class="plain">
              ${evidence.map(
                (row) =>
                  html`<tr>
                    <td class="text">${row.text ?? label(row.type)}</td>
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
  return !start ? "" : end ? period(start, end) : `since ${date(start)}`;
}
