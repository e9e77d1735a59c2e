import { mdiLightbulbOnOutline, mdiMagnify, mdiRayStartArrow } from "@mdi/js";
import { css, html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import type { Pattern, Sequence } from "../data/patterns";
import { patternCard } from "../findings/pattern";
import { sequenceList } from "../findings/sequence";
import { sharedStyles } from "../styles";
import { label, say, sentences, type Choice } from "../text";
import { checkbox, select } from "../ui/fields";
import { empty, foldedSection, grid, icon, section } from "../ui/parts";
import { PagedList } from "./paged-list";
import { patternActions, sequenceActions } from "./pattern-actions";
import { Suggestions } from "./suggestions";
import { View } from "./view";

const STATUSES = ["confirmed", "candidate", "unconfirmed"];
const PAGE_SIZE = 12;

/** The day's sequences and the suggestions, then the pairs that stand alone, then all others. */
@customElement("home-rhythms-patterns")
export class PatternsView extends View {
  static override styles = [
    sharedStyles,
    css`
      :host {
        container: view / inline-size;
      }
      section {
        scroll-margin-top: 64px;
      }
      .lead {
        display: grid;
        grid-template-columns: minmax(0, 2fr) minmax(300px, 1fr);
        gap: 16px 24px;
      }
      .lead.single {
        grid-template-columns: minmax(0, 1fr);
      }
      .shortcuts {
        display: none;
      }
      /* With one column, two buttons stand in for what would push the day off the first screen. */
      @container view (max-width: 800px) {
        .lead {
          grid-template-columns: minmax(0, 1fr);
        }
        .shortcuts {
          display: flex;
          gap: 0;
          margin-block: -4px;
        }
        .fields.unasked {
          display: none;
        }
      }
    `,
  ];

  @state() private status = "";
  @state() private dismissed = false;
  protected override readonly filters = { status: STATUSES, dismissed: [true] };

  @state() private askedForFilters = false;
  /** Unless the user chose, a search unfolds the rest, as what is sought may be there. */
  @state() private unfolded?: boolean;

  private readonly sequences = new PagedList<Sequence>(
    this,
    "sequences",
    PAGE_SIZE,
    () => this.query,
  );
  private readonly pairs = new PagedList<Pattern>(this, "patterns", PAGE_SIZE, () => ({
    ...this.query,
    folded: false,
  }));
  private readonly folded = new PagedList<Pattern>(this, "patterns", PAGE_SIZE, () =>
    this.isUnfolded ? { ...this.query, folded: true } : null,
  );
  private readonly suggestions = new Suggestions(this, () => ({ ...this.query, status: null }));

  private get query() {
    const { status, area, text, dismissed } = this;
    return { status, area, text, include_dismissed: dismissed };
  }

  private get isFiltered(): boolean {
    return Boolean(this.text || this.area || this.status);
  }

  private get isUnfolded(): boolean {
    return this.unfolded ?? Boolean(this.text);
  }

  override render() {
    const none = this.isFiltered ? say("suggestions.no_match") : say("suggestions.none");
    // The toggle event also fires when a search unfolds it, which is not the user's choice.
    const toggled = (open: boolean) => open !== this.isUnfolded && (this.unfolded = open);
    const noneFolded = html`<p class="card quiet">${say("pairs.none_folded")}</p>`;
    return html`<div class="stack">
      ${this.filterFields()}
      <div class="lead ${this.sequences.total === 0 ? "single" : ""}">
        ${section(say("sequences.title"), this.sequenceRows(), this.shortcuts())}
        ${section(say("suggestions.title"), this.suggestions.render(none))}
      </div>
      ${section(say("pairs.title"), this.pairs.render(say("pairs.title"), this.cards, this.noPairs()))}
      ${foldedSection(say("pairs.folded"), this.isUnfolded, toggled, () =>
        this.folded.render(say("pairs.folded"), this.cards, noneFolded),
      )}
    </div>`;
  }

  private filterFields() {
    const statuses: Choice[] = [
      ["", say("filter.any")],
      ...STATUSES.map((status): Choice => [status, label("label.state", status)]),
    ];
    const shown = this.askedForFilters || this.isFiltered || this.dismissed;
    return html`<div
      class="fields ${shown ? "" : "unasked"}"
      role="search"
      @focusin=${() => (this.askedForFilters = true)}
    >
      ${this.searchField(say("patterns.search_example"))}
      ${select(say("patterns.status"), this.status, statuses, (status) => (this.status = status))}
      ${this.areaField()}
      ${checkbox(say("patterns.show_dismissed"), this.dismissed, (shown) => (this.dismissed = shown))}
    </div>`;
  }

  private shortcuts() {
    const count = this.suggestions.total;
    const toSuggestions = () => {
      const place = this.renderRoot.querySelector(".lead > :last-child")!;
      place.querySelector<HTMLElement>(".pages")!.focus({ preventScroll: true });
      place.scrollIntoView();
    };
    const toFilters = async () => {
      this.askedForFilters = true;
      await this.updateComplete;
      this.renderRoot.querySelector("input")!.focus();
    };
    return html`<div class="row shortcuts">
      ${
        count
          ? html`<button @click=${toSuggestions}>
              ${icon(mdiLightbulbOnOutline)}${say("suggestions.count", { count })}
            </button>`
          : nothing
      }
      <button class="round" aria-label=${say("patterns.filters")} @click=${toFilters}>
        ${icon(mdiMagnify)}
      </button>
    </div>`;
  }

  private sequenceRows() {
    const none = this.isFiltered ? say("sequences.no_match") : say("sequences.none");
    return this.sequences.render(
      say("sequences.title"),
      (rows) => sequenceList(rows, (row) => sequenceActions(this, row)),
      html`<p class="card quiet">${none}</p>`,
    );
  }

  private readonly cards = (rows: Pattern[]) =>
    grid(
      repeat(
        rows,
        (row) => row.id,
        (row) => patternCard(row, patternActions(this, row)),
      ),
    );

  private noPairs() {
    const { status, explanation, confirmed_patterns } = this.overview;
    if (this.isFiltered || confirmed_patterns) {
      const none = this.isFiltered ? say("pairs.no_match") : say("pairs.none_alone");
      return html`<p class="card quiet">${none}</p>`;
    }
    const why = status === "ok" ? say("patterns.none_beat_chance") : explanation;
    return empty(
      mdiRayStartArrow,
      say("patterns.none"),
      sentences(say("patterns.definition"), why),
    );
  }
}
