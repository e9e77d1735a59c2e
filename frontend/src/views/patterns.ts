import { mdiRayStartArrow, mdiMagnify } from "@mdi/js";
import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import type { Pattern } from "../data/types";
import { DraftDialog } from "../dialogs/draft";
import { WatchDialog } from "../dialogs/watch";
import { patternCard, patternName } from "../findings/pattern";
import { label, say, sentences, type Choice } from "../text";
import { checkbox, select } from "../ui/fields";
import { empty, type Content } from "../ui/parts";
import { button, dismissButton, watchButton } from "./actions";
import { PagedList } from "./paged-list";
import { View } from "./view";

const STATUSES = ["confirmed", "candidate", "unconfirmed"];

/** The patterns, strongest first, with filters. */
@customElement("home-rhythms-patterns")
export class PatternsView extends View {
  @state() private status = "";
  @state() private dismissed = false;
  protected override readonly filters = { status: STATUSES, dismissed: [true] };

  private readonly patterns = new PagedList<Pattern>(this, "patterns", 12, () => ({
    status: this.status,
    area: this.area,
    text: this.text,
    include_dismissed: this.dismissed,
  }));

  override render() {
    const cards = (rows: Pattern[]) =>
      html`<div class="grid">
        ${repeat(
          rows,
          (row) => row.id,
          (row) => patternCard(row, this.actions(row)),
        )}
      </div>`;
    const statuses: Choice[] = [
      ["", say("filter.any")],
      ...STATUSES.map((status): Choice => [status, label("label.state", status)]),
    ];
    return html`<div class="stack">
      <h2 class="unseen">${say("patterns.title")}</h2>
      <div class="fields" role="search">
        ${this.searchField(say("patterns.search_example"))}
        ${select(say("patterns.status"), this.status, statuses, (status) => (this.status = status))}
        ${this.areaField()}
        ${checkbox(say("patterns.show_dismissed"), this.dismissed, (shown) => (this.dismissed = shown))}
      </div>
      ${this.patterns.render(say("patterns.title"), cards, this.whenEmpty())}
    </div>`;
  }

  private whenEmpty() {
    if (this.text || this.area || this.status) {
      return empty(mdiMagnify, say("patterns.no_match"), say("filter.no_match_hint"));
    }
    const { status, explanation } = this.overview;
    const why = status === "ok" ? say("patterns.none_beat_chance") : explanation;
    return empty(
      mdiRayStartArrow,
      say("patterns.none"),
      sentences(say("patterns.definition"), why),
    );
  }

  private actions(pattern: Pattern): Content {
    const { context } = this;
    const name = patternName(pattern);
    const watch = () =>
      context.open(
        new WatchDialog(
          {
            name,
            kind: "follows",
            after: [pattern.event_a],
            events: [pattern.event_b],
            presence: [],
          },
          [pattern.text_b],
        ),
      );
    const watching = this.overview.watches.find(
      ({ events, after }) => after.includes(pattern.event_a) && events.includes(pattern.event_b),
    );
    const draft = () => context.open(new DraftDialog({ pattern_id: pattern.id }));
    return [
      pattern.draftable ? button(say("action.draft"), name, draft) : nothing,
      pattern.status === "confirmed" ? watchButton(watching, name, watch) : nothing,
      dismissButton(context, pattern.id, pattern.dismissed, name),
    ];
  }
}
