import { mdiCalendarClock, mdiMagnify } from "@mdi/js";
import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import type { Routine, Watch } from "../data/types";
import { DraftDialog } from "../dialogs/automation";
import { WatchDialog } from "../dialogs/watch";
import { routineCard } from "../findings/cards";
import { choices, say, type Choice } from "../text";
import { select } from "../ui/fields";
import { empty, grid, type Content } from "../ui/parts";
import { button, findingActions, watchButton } from "./actions";
import { PagedList } from "./paged-list";
import { View } from "./view";

const PERIOD_DAYS = [14, 28, 56, 112];

/** The routines, each with its actogram. */
@customElement("home-rhythms-routines")
export class RoutinesView extends View {
  @state() private rhythm = "";
  @state() private days = 28;
  protected override readonly filters = {
    rhythm: choices("label.rhythm").map(([rhythm]) => rhythm),
    days: PERIOD_DAYS,
  };

  private readonly routines = new PagedList<Routine>(this, "routines", 12, () => ({
    ...(this.rhythm === "dormant" ? { dormant: true } : { pattern_type: this.rhythm }),
    area: this.area,
    text: this.text,
    days: this.days,
  }));

  override render() {
    const cards = (rows: Routine[]) =>
      grid(
        repeat(
          rows,
          (row) => row.event,
          (row) => routineCard(row, this.actions(row)),
        ),
      );
    const whenEmpty =
      this.text || this.area || this.rhythm
        ? empty(mdiMagnify, say("routines.no_match"), say("filter.no_match_hint"))
        : empty(mdiCalendarClock, say("routines.none"), say("routines.none_hint"));
    const rhythms: Choice[] = [["", say("filter.any")], ...choices("label.rhythm")];
    return html`<div class="stack">
      <h2 class="unseen">${say("routines.title")}</h2>
      <div class="fields" role="search">
        ${this.searchField(say("routines.search_example"))}
        ${select(say("routines.rhythm"), this.rhythm, rhythms, (rhythm) => (this.rhythm = rhythm))}
        ${this.areaField()}
        ${this.periodField(this.days, PERIOD_DAYS, (days) => (this.days = days))}
      </div>
      ${this.routines.render(say("routines.title"), cards, whenEmpty)}
    </div>`;
  }

  private actions(routine: Routine): Content {
    const { context } = this;
    const { name, event, rhythm, finding } = routine;
    const watch = () => context.open(new WatchDialog(this.proposal(routine), [name]));
    const watching = this.overview.watches.find(
      ({ kind, events }) =>
        kind !== "follows" && events.some((one) => one === event || event.startsWith(`${one}:`)),
    );
    const draft = () => context.open(new DraftDialog({ event }));
    return [
      watchButton(watching, name, watch),
      rhythm.draftable ? button(say("action.draft"), name, draft) : nothing,
      findingActions(context, finding),
    ];
  }

  /** The watch that suits a routine, as the dialog's starting point. */
  private proposal({ name, event, rhythm }: Routine): Watch {
    const byClock = rhythm.usual_time && ["daily", "weekly"].includes(rhythm.pattern_type);
    return {
      name,
      kind: byClock ? "by_time" : "recurs",
      events: [event],
      weekdays: rhythm.usual_weekdays,
      presence: rhythm.goes_on_when_away ? [] : this.context.people,
    };
  }
}
