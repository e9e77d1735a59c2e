import { mdiRayStartArrow, mdiMagnify } from "@mdi/js";
import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import type { Pattern } from "../data/types";
import { DraftDialog } from "../dialogs/draft";
import { WatchDialog } from "../dialogs/watch";
import { patternCard } from "../findings/pattern";
import { checkbox, select } from "../ui/fields";
import { empty, type Content } from "../ui/parts";
import { button, dismissButton } from "./actions";
import { Pages } from "./pages";
import { View } from "./view";

const STATUSES = [
  ["", "Any"],
  ["confirmed", "Confirmed"],
  ["candidate", "Candidate"],
  ["unconfirmed", "Unconfirmed"],
] as const;

@customElement("home-rhythms-patterns")
export class PatternsView extends View {
  @state() private status = "";
  @state() private dismissed = false;

  private readonly patterns = new Pages<Pattern>(this, "patterns", 12, () => ({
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
    return html`<div class="stack">
      <h2 class="unseen">Patterns</h2>
      <div class="fields" role="search">
        ${this.searchField("Door, lamp, kitchen…")}
        ${select("Status", this.status, STATUSES, (status) => (this.status = status))}
        ${this.areaField()}
        ${checkbox("Show dismissed", this.dismissed, (shown) => (this.dismissed = shown))}
      </div>
      ${this.patterns.render("patterns", cards, this.whenEmpty())}
    </div>`;
  }

  private whenEmpty() {
    if (this.text || this.area || this.status) {
      return empty(mdiMagnify, "No pattern matches", "Try other words, or fewer filters.");
    }
    const { status, explanation } = this.overview;
    const why = status === "ok" ? "None has beaten chance so far." : explanation;
    const what = "A pattern is one thing following another more often than chance explains.";
    return empty(mdiRayStartArrow, "No patterns yet", `${what} ${why}`);
  }

  private actions(pattern: Pattern): Content {
    const { shell } = this;
    const name = `${pattern.text_a}, then ${pattern.text_b}`;
    const watch = () =>
      shell.open(
        new WatchDialog({
          name,
          kind: "follows",
          after: [pattern.event_a],
          events: [pattern.event_b],
          presence: [],
        }),
      );
    const draft = () => shell.open(new DraftDialog({ pattern_id: pattern.id }));
    return [
      pattern.draftable ? button("Draft automation", name, draft) : nothing,
      pattern.status === "confirmed" ? button("Watch this", name, watch) : nothing,
      dismissButton(shell, pattern.id, pattern.dismissed, name),
    ];
  }
}
