import { mdiBookOpenOutline, mdiHistory } from "@mdi/js";
import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import type { Conflict, Fact, Habit } from "../data/types";
import { FactDialog } from "../dialogs/fact";
import { topicName } from "../findings/labels";
import { date, percent } from "../format";
import { timeline } from "../pictures/timeline";
import { checkbox, field, select } from "../ui/fields";
import { actionRow, dotted, empty, section } from "../ui/parts";
import { button, dismissButton } from "./actions";
import { Pages } from "./pages";
import "./question";
import { View } from "./view";

const PREDICATES = [
  ["", "Everything"],
  ["usual_time", "Usual times"],
  ["usual_hours", "Rooms' usual hours"],
  ["usual_draw", "Appliances' draw"],
  ["followed_by", "What follows what"],
  ["located_in", "Where things are"],
] as const;

// A longer table starts folded, so that it doesn't bury the timeline.
const OPEN_ROWS = 3;

@customElement("home-rhythms-memory")
export class MemoryView extends View {
  @state() private asOf = "";
  @state() private asKnownThen = false;
  @state() private predicate = "";

  private readonly conflicts = new Pages<Conflict>(this, "conflicts", 3);
  private readonly habits = new Pages<Habit>(this, "timeline", 10);
  private readonly facts = new Pages<Fact>(this, "facts", 8, () => ({
    predicate: this.predicate,
    valid_at: this.asOf && `${this.asOf}T12:00`,
    known_at: this.asKnownThen ? this.asOf : "",
  }));

  override render() {
    const cards = (rows: Conflict[]) => html`${repeat(rows, (row) => row.id, this.conflictCard)}`;
    return html`<div class="sections">
      <home-rhythms-question .shell=${this.shell}></home-rhythms-question>
      ${
        this.conflicts.total === 0
          ? nothing
          : section("To review", this.conflicts.render("conflicts", cards, nothing))
      }
      <div class="columns even">${this.habitSection()} ${this.factSection()}</div>
    </div>`;
  }

  private readonly conflictCard = ({ id, summary, facts }: Conflict) => {
    const keep = (side: "old" | "new") =>
      button(`Keep the ${side}`, summary, () =>
        this.shell.act("resolve_conflict", { id, keep: side }, `Kept the ${side}`),
      );
    const note = facts.find((fact) => fact.note)?.note;
    return html`<article class="card">
      <p>${summary}</p>
      <details ?open=${facts.length <= OPEN_ROWS}>
        <summary>Old and new</summary>
        <table class="plain">
          <thead>
            <tr>
              <th>What</th>
              <th>Old</th>
              <th>New</th>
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
      ${actionRow([keep("new"), keep("old"), dismissButton(this.shell, id, false, summary)])}
    </article>`;
  };

  private habitSection() {
    const cursor = this.asOf ? `${this.asOf}T12:00Z` : undefined;
    return section(
      "Habits over time",
      this.habits.render(
        "habits",
        (rows) => html`<div class="card">${timeline(rows, this.overview.now, cursor)}</div>`,
        empty(
          mdiHistory,
          "No habits remembered yet",
          "Usual times and hours are written down after two to three weeks, and each change to them from then on.",
        ),
      ),
    );
  }

  private factSection() {
    const title = !this.asOf
      ? "What is true now"
      : `What was ${this.asKnownThen ? "believed" : "true"} on ${date(this.asOf)}`;
    // While a year is being typed, the input holds dates such as 0002-05-01.
    const setDate = (day: string) => (day === "" || day >= "1971") && (this.asOf = day);
    return section(
      title,
      html`<div class="fields">
          ${field("As of", this.asOf, setDate, { type: "date" })}
          ${select("Kind", this.predicate, PREDICATES, (kind) => (this.predicate = kind))}
          ${this.asOf ? checkbox("Only what was known then", this.asKnownThen, (on) => (this.asKnownThen = on)) : nothing}
        </div>
        ${this.facts.render(
          "facts",
          (rows) =>
            html`<ul class="card list dense">
              ${rows.map(factItem)}
            </ul>`,
          empty(
            mdiBookOpenOutline,
            "No facts",
            "Nothing has been learned or recorded for this date.",
          ),
        )}`,
      button("Record a fact", "Add a fact of your own", () => this.shell.open(new FactDialog())),
    );
  }
}

function factItem({ text, source, confidence, valid_from, valid_to, note }: Fact) {
  const valid = valid_to ? `${date(valid_from)} to ${date(valid_to)}` : `Since ${date(valid_from)}`;
  const origin = {
    learned: `learned, ${percent(Math.min(confidence, 0.99))} sure`,
    registry: "from Home Assistant",
    user: "recorded by you",
  };
  return html`<li>
    <p>${text}</p>
    <p class="small">${dotted(valid, origin[source])}</p>
    ${note ? html`<p class="small">${note}</p>` : nothing}
  </li>`;
}
