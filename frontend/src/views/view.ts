import { LitElement, type CSSResultGroup, type PropertyValues } from "lit";
import { property } from "lit/decorators.js";
import type { Overview } from "../data/types";
import type { PanelContext } from "../context";
import { fromAddress, putInAddress } from "../links";
import { sharedStyles } from "../styles";
import { say, type Choice } from "../text";
import { daysOrWeeks } from "../text/format";
import { field, select, TYPING_PAUSE_MS } from "../ui/fields";

type Filter = string | number | boolean;

// Home Assistant fires the first when a link is followed, and the browser the second on Back.
const NAVIGATIONS = ["location-changed", "popstate"];

/** A tab of the panel. Each new overview means that something changed, so its pages are re-read. */
export class View extends LitElement {
  static override styles: CSSResultGroup = sharedStyles;

  @property({ attribute: false }) context!: PanelContext;
  @property({ attribute: false }) overview!: Overview;
  @property() text = "";
  @property() area = "";

  /**
   * The view's other filters, by property: the values that each can have, or null for any text.
   *
   * All filters are kept in the page's address, so that a reload keeps them and a link can set them.
   */
  protected readonly filters: Record<string, readonly Filter[] | null> = {};

  private defaults?: Record<string, Filter>;
  private path = "";
  private typing?: number;

  override connectedCallback(): void {
    super.connectedCallback();
    const names = ["text", "area", ...Object.keys(this.filters)];
    this.defaults ??= Object.fromEntries(
      names.map((name) => [name, Reflect.get(this, name) as Filter]),
    );
    this.path = location.pathname;
    this.readAddress();
    for (const type of NAVIGATIONS) addEventListener(type, this.navigated);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    for (const type of NAVIGATIONS) removeEventListener(type, this.navigated);
  }

  protected override update(changed: PropertyValues): void {
    super.update(changed);
    if (location.pathname !== this.path) return;
    for (const [name, usual] of Object.entries(this.defaults!)) {
      const value: unknown = Reflect.get(this, name);
      if (changed.has(name)) putInAddress(name, value === usual ? "" : `${value}`);
    }
  }

  /** A link to another view changes the address while this one is still there. */
  private readonly navigated = () => location.pathname === this.path && this.readAddress();

  protected readAddress(): void {
    for (const [name, usual] of Object.entries(this.defaults!)) {
      const [text, allowed] = [fromAddress(name), this.filters[name]];
      Reflect.set(this, name, allowed ? (allowed.find((one) => `${one}` === text) ?? usual) : text);
    }
  }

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
