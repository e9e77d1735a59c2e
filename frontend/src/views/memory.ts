import { mdiBookOpenOutline, mdiHistory } from "@mdi/js";
import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import type { Conflict, Fact, Finding, Habit } from "../data/types";
import { FactDialog } from "../dialogs/fact";
import { topicName } from "../findings/topic";
import { timeline } from "../pictures/timeline";
import { choices, dotted, label, say, type Choice } from "../text";
import { date, percent } from "../text/format";
import { checkbox, field, select } from "../ui/fields";
import { actionRow, empty, section } from "../ui/parts";
import { button, dismissButton } from "./actions";
import { PagedList } from "./paged-list";
import "./question";
import { trendSection } from "./trends";
import { View } from "./view";

// A longer table starts folded, so that it doesn't bury the timeline.
const OPEN_ROWS = 3;

/** Questions about the past, changes of habit to review, and facts over time. */
@customElement("home-rhythms-memory")
export class MemoryView extends View {
  @state() private asOf = "";
  @state() private asKnownThen = false;
  @state() private predicate = "";
  protected override readonly filters = { asOf: null, asKnownThen: [true], predicate: null };

  private readonly conflicts = new PagedList<Conflict>(this, "conflicts", 3);
  private readonly trends = new PagedList<Finding>(this, "findings", 3, () => ({
    group: "trends",
  }));
  private readonly habits = new PagedList<Habit>(this, "timeline", 10);
  private readonly facts = new PagedList<Fact>(this, "facts", 8, () => ({
    predicate: this.predicate,
    valid_at: this.asOf && `${this.asOf}T12:00`,
    known_at: this.asKnownThen ? this.asOf : "",
  }));

  override render() {
    const cards = (rows: Conflict[]) => html`${repeat(rows, (row) => row.id, this.conflictCard)}`;
    return html`<div class="sections">
      <home-rhythms-question
        .context=${this.context}
        .overview=${this.overview}
      ></home-rhythms-question>
      ${
        this.conflicts.total === 0
          ? nothing
          : section(
              say("conflicts.title"),
              this.conflicts.render(say("conflicts.title"), cards, nothing),
            )
      }
      ${trendSection(this.context, this.trends)}
      <div class="columns even">${this.habitSection()} ${this.factSection()}</div>
    </div>`;
  }

  private readonly conflictCard = ({ id, summary, facts }: Conflict) => {
    const keep = (side: "old" | "new", text: string, done: string) =>
      button(text, summary, () => this.context.act("resolve_conflict", { id, keep: side }, done));
    const note = facts.find((fact) => fact.note)?.note;
    return html`<article class="card">
      <p>${summary}</p>
      <details ?open=${facts.length <= OPEN_ROWS}>
        <summary>${say("conflict.compare")}</summary>
        <table class="plain">
          <thead>
            <tr>
              <th>${say("conflict.what")}</th>
              <th>${say("conflict.old")}</th>
              <th>${say("conflict.new")}</th>
            </tr>
          </thead>
          <tbody>
            ${facts.map(
              (fact) =>
                html`<tr>
                  <th scope="row" class="text">${topicName(fact)}</th>
                  <td class="value">${fact.old_text}</td>
                  <td class="value">${fact.value_text}</td>
                </tr>`,
            )}
          </tbody>
        </table>
      </details>
      ${note ? html`<p class="small">${note}</p>` : nothing}
      ${actionRow([keep("new", say("conflict.keep_new"), say("conflict.kept_new")), keep("old", say("conflict.keep_old"), say("conflict.kept_old")), dismissButton(this.context, id, false, summary)])}
    </article>`;
  };

  private habitSection() {
    const cursor = this.asOf ? `${this.asOf}T12:00Z` : undefined;
    return section(
      say("habits.title"),
      this.habits.render(
        say("habits.title"),
        (rows) => html`<div class="card">${timeline(rows, this.overview.now, cursor)}</div>`,
        empty(mdiHistory, say("habits.none"), say("habits.none_hint")),
      ),
    );
  }

  private factSection() {
    const title = !this.asOf
      ? say("facts.true_now")
      : say(this.asKnownThen ? "facts.believed_on" : "facts.true_on", { date: date(this.asOf) });
    const kinds: Choice[] = [["", say("facts.every_kind")], ...choices("label.predicate_filter")];
    // While a year is being typed, the input holds dates such as 0002-05-01.
    const setDate = (day: string) => (day === "" || day >= "1971") && (this.asOf = day);
    return section(
      title,
      html`<div class="fields">
          ${field(say("facts.as_of"), this.asOf, setDate, { type: "date" })}
          ${select(say("facts.kind"), this.predicate, kinds, (kind) => (this.predicate = kind))}
          ${this.asOf ? checkbox(say("facts.known_then"), this.asKnownThen, (on) => (this.asKnownThen = on)) : nothing}
        </div>
        ${this.facts.render(
          title,
          (rows) =>
            html`<ul class="card list dense">
              ${rows.map(factItem)}
            </ul>`,
          empty(mdiBookOpenOutline, say("facts.none"), say("facts.none_hint")),
        )}`,
      button(say("record.title"), say("facts.record_hint"), () =>
        this.context.open(new FactDialog()),
      ),
    );
  }
}

function factItem({ text, source, confidence, valid_from, valid_to, note }: Fact) {
  const from = date(valid_from);
  const valid = valid_to
    ? say("figure.range", { from, to: date(valid_to) })
    : say("fact.since", { date: from });
  // What was only learned is never shown as 100% sure.
  const origin =
    source === "learned"
      ? say("fact.learned", { confidence: percent(Math.min(confidence, 0.99)) })
      : label("label.fact_source", source);
  return html`<li>
    <p>${text}</p>
    <p class="small">${dotted(valid, origin)}</p>
    ${note ? html`<p class="small">${note}</p>` : nothing}
  </li>`;
}
