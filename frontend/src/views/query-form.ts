import { Task } from "@lit/task";
import { css, html, LitElement, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import type { PanelContext } from "../context";
import { errorText } from "../data/hass";
import type { Query, QuestionSubject, QuestionSubjects } from "../data/types";
import { sharedStyles } from "../styles";
import { choices, label, say, type Choice } from "../text";
import { select } from "../ui/fields";
import { notice } from "../ui/parts";

// The figures that two periods can be compared by.
const COMPARABLE = ["count", "duration", "total", "lowest", "highest", "mean"];
const AWAY = "while_we_were_away";
// A period is compared only within one of these: part of a day has no average day.
const ALIKE = [
  ["today", "yesterday"],
  ["yesterday", "this_week", "last_week", "this_month", "last_month", AWAY],
  ["on_weekdays", "at_weekends"],
];

const canCompare = (one: string, other: string) =>
  one !== other && ALIKE.some((group) => group.includes(one) && group.includes(other));

/** A code of `label.period` is the action's English phrase, with underscores. */
const phrase = (code: string) => code.replaceAll("_", " ");

/** A question chosen from lists, which needs no English. */
@customElement("home-rhythms-query-form")
export class QueryForm extends LitElement {
  static override styles = [
    sharedStyles,
    css`
      .field:not(.wide) {
        flex-basis: 180px;
      }
    `,
  ];

  @property({ attribute: false }) context!: PanelContext;
  @property({ attribute: false }) onAsk!: (query: Query) => void;

  @state() private subject = 0;
  @state() private figure = "";
  @state() private period = "yesterday";
  @state() private versus = "";

  private readonly subjects = new Task(this, {
    args: () => [],
    task: () => this.context.send<QuestionSubjects>("question_subjects", {}),
  });

  override render() {
    return this.subjects.render({
      pending: () => html`<p class="quiet">${say("list.loading")}</p>`,
      error: (error) => notice(errorText(error), "bad"),
      complete: (subjects) => this.form(subjects),
    });
  }

  private form({ rows, has_absence }: QuestionSubjects) {
    const { group, query, figures } = rows[this.subject]!;
    const figure = figures.includes(this.figure) ? this.figure : figures[0]!;
    const period = figure === "state" ? "" : this.period;
    const compares = period !== "" && COMPARABLE.includes(figure);
    const submit = (event: Event) => {
      event.preventDefault();
      const compare_period = compares ? phrase(this.versus) : "";
      // "How is it now?" wants the state itself, with no yes or no before it.
      const tell = figure === "state" && group === "events" ? "which" : "value";
      this.onAsk({ ...query, figure, tell, period: phrase(period), compare_period });
    };
    const named = figures.map((code): Choice => [code, label("label.figure", code)]);
    const periods = choices("label.period").filter(([code]) => has_absence || code !== AWAY);
    const others: Choice[] = [
      ["", say("query.no_comparison")],
      ["usual", say("query.usual")],
      ...periods.filter(([code]) => canCompare(code, period)),
    ];
    return html`<form class="fields" @submit=${submit}>
      ${this.subjectField(rows)}
      ${select(say("query.figure"), figure, named, (code) => this.choose(code))}
      ${figure === "state" ? nothing : select(say("query.period"), period, [["", say("query.any_time")], ...periods], (code) => this.choosePeriod(code))}
      ${compares ? select(say("query.versus"), this.versus, others, (code) => (this.versus = code)) : nothing}
      <button class="filled">${say("question.ask")}</button>
    </form>`;
  }

  private subjectField(rows: QuestionSubject[]) {
    const change = ({ target }: Event) => {
      this.subject = Number((target as HTMLSelectElement).value);
      const { figures } = rows[this.subject]!;
      if (!figures.includes(this.figure)) this.choose(figures[0]!);
    };
    const options = (group: string) =>
      rows.flatMap((row, index) =>
        row.group === group ? html`<option value=${index}>${row.name}</option>` : [],
      );
    return html`<label class="field wide">
      <span class="small">${say("query.subject")}</span>
      <select @change=${change}>
        ${choices("label.subject_group").map(([group, name]) =>
          options(group).length
            ? html`<optgroup label=${name}>${options(group)}</optgroup>`
            : nothing,
        )}
      </select>
    </label>`;
  }

  /** "Last" and "usual" are seldom meant of one day, and a sum seldom of all time. */
  private choose(figure: string): void {
    this.figure = figure;
    if (["last", "usual", "changes"].includes(figure)) this.choosePeriod("");
    else if (!this.period) this.choosePeriod("yesterday");
  }

  private choosePeriod(period: string): void {
    this.period = period;
    if (this.versus !== "usual" && !canCompare(this.versus, period)) this.versus = "";
  }
}
