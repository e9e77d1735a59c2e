import { mdiCalendarClock, mdiMagnify } from "@mdi/js";
import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import type { Routine, Watch } from "../data/types";
import { DraftDialog } from "../dialogs/draft";
import { WatchDialog } from "../dialogs/watch";
import { routineCard } from "../findings/cards";
import { select } from "../ui/fields";
import { empty, type Content } from "../ui/parts";
import { button, findingActions } from "./actions";
import { Pages } from "./pages";
import { View } from "./view";

const RHYTHMS = [
  ["", "Any"],
  ["dormant", "Dormant"],
  ["daily", "Daily"],
  ["weekly", "Weekly"],
  ["monthly", "Monthly"],
  ["quarterly", "Quarterly"],
  ["annual", "Annual"],
  ["irregular_recurring", "Irregular"],
] as const;
const PERIODS = [
  ["14", "2 weeks"],
  ["28", "4 weeks"],
  ["56", "8 weeks"],
  ["112", "16 weeks"],
] as const;

@customElement("home-rhythms-routines")
export class RoutinesView extends View {
  @state() private rhythm = "";
  @state() private days = "28";

  private readonly routines = new Pages<Routine>(this, "routines", 12, () => ({
    ...(this.rhythm === "dormant" ? { dormant: true } : { pattern_type: this.rhythm }),
    area: this.area,
    text: this.text,
    days: Number(this.days),
  }));

  override render() {
    const cards = (rows: Routine[]) =>
      html`<div class="grid">
        ${repeat(
          rows,
          (row) => row.event,
          (row) => routineCard(row, this.actions(row)),
        )}
      </div>`;
    const whenEmpty =
      this.text || this.area || this.rhythm
        ? empty(mdiMagnify, "No routine matches", "Try other words, or fewer filters.")
        : empty(
            mdiCalendarClock,
            "No routines yet",
            "Something becomes a routine once it has happened five times: after five days for a daily habit, and five weeks for a weekly one.",
          );
    return html`<div class="stack">
      <h2 class="unseen">Routines</h2>
      <div class="fields" role="search">
        ${this.searchField("Bins, coffee, bedroom…")}
        ${select("Rhythm", this.rhythm, RHYTHMS, (rhythm) => (this.rhythm = rhythm))}
        ${this.areaField()} ${select("Show", this.days, PERIODS, (days) => (this.days = days))}
      </div>
      ${this.routines.render("routines", cards, whenEmpty)}
    </div>`;
  }

  private actions(routine: Routine): Content {
    const { shell } = this;
    const { name, event, rhythm, finding } = routine;
    const watch = () => shell.open(new WatchDialog(this.proposal(routine)));
    const draft = () => shell.open(new DraftDialog({ event }));
    return [
      button("Watch this", name, watch),
      rhythm.draftable ? button("Draft automation", name, draft) : nothing,
      findingActions(shell, finding),
    ];
  }

  private proposal({ name, event, rhythm }: Routine): Watch {
    const byClock = rhythm.usual_time && ["daily", "weekly"].includes(rhythm.pattern_type);
    return {
      name,
      kind: byClock ? "by_time" : "recurs",
      events: [event],
      weekdays: rhythm.usual_weekdays,
      presence: rhythm.goes_on_when_away ? [] : this.shell.people,
    };
  }
}
