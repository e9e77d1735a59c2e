import { LitElement, type CSSResultGroup } from "lit";
import { property } from "lit/decorators.js";
import type { Overview } from "../data/types";
import type { PanelContext } from "../context";
import { fromAddress } from "../links";
import { sharedStyles } from "../styles";
import { say, type Choice } from "../text";
import { daysOrWeeks } from "../text/format";
import { field, select, TYPING_PAUSE_MS } from "../ui/fields";

/** A tab of the panel. Each new overview means that something changed, so its pages are re-read. */
export class View extends LitElement {
  static override styles: CSSResultGroup = sharedStyles;

  @property({ attribute: false }) context!: PanelContext;
  @property({ attribute: false }) overview!: Overview;
  /** A link from a finding sets these two. */
  @property() text = fromAddress("text");
  @property() area = fromAddress("area");

  private typing?: number;

  protected searchField(placeholder: string) {
    const search = (text: string) => {
      clearTimeout(this.typing);
      this.typing = setTimeout(() => (this.text = text), TYPING_PAUSE_MS);
    };
    return field(say("filter.search"), this.text, search, { type: "search", placeholder });
  }

  /** Chooses how many days the pictures cover. */
  protected periodField(days: number, offered: number[], onChange: (days: number) => void) {
    const periods = offered.map((days): Choice => [`${days}`, daysOrWeeks(days)]);
    return select(say("filter.show"), `${days}`, periods, (chosen) => onChange(Number(chosen)));
  }

  protected areaField() {
    const areas = [["", say("filter.all_areas")] as const, ...this.overview.areas];
    return select(say("filter.area"), this.area, areas, (area) => (this.area = area));
  }
}
