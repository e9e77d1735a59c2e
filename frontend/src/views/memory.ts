import { mdiBookOpenOutline, mdiHistory } from "@mdi/js";
import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import type { Conflict, Fact, Finding, Habit, OwnFact } from "../data/types";
import { FactDialog } from "../dialogs/fact";
import { topicName } from "../findings/topic";
import { timeline } from "../pictures/timeline";
import { choices, dotted, label, say, type Choice } from "../text";
import { date, percent } from "../text/format";
import { checkbox, field, select } from "../ui/fields";
import { actionRow, cardList, chip, empty, foldedSection, grid, section } from "../ui/parts";
import { button, dismissButton } from "./actions";
import { PagedList } from "./paged-list";
import "./question";
import { trendSection } from "./trends";
import { View } from "./view";

// Among the kinds of fact, those that the user recorded.
const OWN = "recorded";

/** Questions about the past, changes of habit to review, and facts over time. */
@customElement("home-rhythms-memory")
export class MemoryView extends View {
  @state() private asOf = "";
  @state() private asKnownThen = false;
  @state() private predicate = "";
  @state() private showSettled = false;
  protected override readonly filters = { asOf: null, asKnownThen: [true], predicate: null };

  private readonly conflicts = new PagedList<Conflict>(this, "conflicts", 3);
  private readonly settled = new PagedList<Conflict>(this, "conflicts", 3, () => ({
    settled: true,
  }));
  private readonly trends = new PagedList<Finding>(this, "findings", 3, () => ({
    group: "trends",
  }));
  private readonly habits = new PagedList<Habit>(this, "timeline", 10);
  private readonly facts = new PagedList<Fact>(this, "facts", 8, () => ({
    ...(this.predicate === OWN ? { source: "user" } : { predicate: this.predicate }),
    text: this.text,
    history: this.allTimes,
    valid_at: this.asOf && `${this.asOf}T12:00`,
    known_at: this.asKnownThen ? this.asOf : "",
  }));

  /** What is looked for may have ended, or have been dated wrongly. */
  private get allTimes(): boolean {
    return !this.asOf && (this.text !== "" || this.predicate === OWN);
  }

  override render() {
    const cards = (rows: Conflict[]) => grid(repeat(rows, (row) => row.id, this.conflictCard));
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
      ${
        this.settled.total
          ? foldedSection(
              say("conflicts.settled"),
              this.showSettled,
              (unfolded) => (this.showSettled = unfolded),
              () => this.settled.render(say("conflicts.settled"), cards, nothing),
            )
          : nothing
      }
      ${trendSection(this.context, this.trends)}
      <div class="columns even">${this.habitSection()} ${this.factSection()}</div>
    </div>`;
  }

  private readonly conflictCard = ({ id, summary, resolution, facts, total }: Conflict) => {
    const reopen = () =>
      this.context.act("resolve_conflict", { id, keep: "undecided" }, say("conflict.reopened"));
    const keep = (side: "old" | "new", text: string, done: string) =>
      button(text, summary, () =>
        this.context.act("resolve_conflict", { id, keep: side }, done, reopen),
      );
    const actions = resolution
      ? button(say("conflict.reopen"), summary, reopen)
      : [
          keep("new", say("conflict.keep_new"), say("conflict.kept_new")),
          keep("old", say("conflict.keep_old"), say("conflict.kept_old")),
          dismissButton(this.context, id, false, summary),
        ];
    const note = facts.find((fact) => fact.note)?.note;
    return html`<article class="card">
      <p>${summary}</p>
      ${resolution ? html`<p>${chip(label("label.resolution", resolution), "neutral")}</p>` : nothing}
      <details ?open=${!resolution}>
        <summary>${say("conflict.settles", { count: total })}</summary>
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
        ${total > facts.length ? html`<p class="small">${say("report.first", { shown: facts.length, total })}</p>` : nothing}
      </details>
      ${note ? html`<p class="small">${note}</p>` : nothing} ${actionRow(actions)}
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
    const title = this.asOf
      ? say(this.asKnownThen ? "facts.believed_on" : "facts.true_on", { date: date(this.asOf) })
      : say(this.allTimes ? "facts.all_times" : "facts.true_now");
    const kinds: Choice[] = [
      ["", say("facts.every_kind")],
      [OWN, say("facts.own")],
      ...choices("label.predicate_filter"),
    ];
    // While a year is being typed, the input holds dates such as 0002-05-01.
    const setDate = (day: string) => (day === "" || day >= "1971") && (this.asOf = day);
    return section(
      title,
      html`<div class="fields">
          ${this.searchField(say("facts.search_example"))}
          ${field(say("facts.as_of"), this.asOf, setDate, { type: "date" })}
          ${select(say("facts.kind"), this.predicate, kinds, (kind) => (this.predicate = kind))}
          ${this.asOf ? checkbox(say("facts.known_then"), this.asKnownThen, (on) => (this.asKnownThen = on)) : nothing}
        </div>
        ${this.facts.render(
          title,
          (rows) => cardList(rows.map(this.factItem), { dense: true }),
          empty(
            mdiBookOpenOutline,
            say("facts.none"),
            this.text ? say("filter.no_match_hint") : say("facts.none_hint"),
          ),
        )}`,
      button(say("record.title"), say("facts.record_hint"), () =>
        this.context.open(new FactDialog()),
      ),
    );
  }

  private readonly factItem = (fact: Fact) => {
    const { text, source, confidence, note } = fact;
    // What was only learned is never shown as 100% sure.
    const origin =
      source === "learned"
        ? say("fact.learned", { confidence: percent(Math.min(confidence, 0.99)) })
        : label("label.fact_source", source);
    return html`<li class="item centred">
      <div class="stack">
        <p>${text}</p>
        <p class="small">${dotted(validity(fact), origin)}</p>
        ${note ? html`<p class="small">${note}</p>` : nothing}
      </div>
      ${isOwn(fact) ? button(say("facts.edit"), text, () => this.context.open(new FactDialog(fact))) : nothing}
    </li>`;
  };
}

const isOwn = (fact: Fact): fact is OwnFact => fact.source === "user";

function validity(fact: Fact): string {
  const from = date(fact.valid_from);
  if (fact.rejected) return dotted(from, say("fact.rejected"));
  if (isOwn(fact) && fact.occasion) return from;
  return fact.valid_to
    ? say("figure.range", { from, to: date(fact.valid_to) })
    : say("fact.since", { date: from });
}
