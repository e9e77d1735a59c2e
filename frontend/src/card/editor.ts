import { Task } from "@lit/task";
import { html, LitElement, nothing } from "lit";
import { property, state } from "lit/decorators.js";
import { fire, type Hass } from "../data/hass";
import { choices, findLabel, type Choice } from "../text";
import { setViewerFrom, styleOf } from "../text/viewer";
import { DEFAULT_DAYS, MOST_DAYS, type CardConfig } from "./config";

interface Offered {
  areas: Choice[];
  entity_ids: string[];
  /** Those of the chosen entity. */
  events: Choice[];
}

interface Field {
  name: string;
}

const select = (mode: "list" | "dropdown", offered: Choice[]) => ({
  select: { mode, options: offered.map(([value, label]) => ({ value, label })) },
});

/**
 * The card's visual editor, which offers only what can be drawn.
 *
 * `getConfigForm` would build the same form, but from a schema that cannot follow the chosen entity.
 */
export class CardEditor extends LitElement {
  @property({ attribute: false }) hass!: Hass;
  @state() private config: CardConfig = {};

  private readonly offered = new Task(this, {
    args: () => [this.config.entity || undefined] as const,
    task: ([entity_id]) =>
      this.hass.callWS<Offered>({
        type: "home_rhythms/card/choices",
        entity_id,
        ...styleOf(this.hass),
      }),
  });

  setConfig(config: CardConfig): void {
    this.config = config;
  }

  override render() {
    setViewerFrom(this.hass);
    // If the request fails, the preview beside the form says why.
    if (!this.offered.value && !this.offered.error) return nothing;
    return html`<ha-form
      .hass=${this.hass}
      .data=${{ picture: "heat_map", ...this.config }}
      .schema=${this.schema(this.offered.value ?? { areas: [], entity_ids: [], events: [] })}
      .computeLabel=${({ name }: Field) => findLabel("label.card_field", name)}
      .computeHelper=${({ name }: Field) => findLabel("label.card_help", name)}
      @value-changed=${this.changed}
    ></ha-form>`;
  }

  private schema({ areas, entity_ids, events }: Offered) {
    const forHeatMap = [{ name: "area", selector: select("dropdown", areas) }];
    const forActogram = [
      { name: "entity", selector: { entity: { include_entities: entity_ids } } },
      { name: "event", disabled: !events.length, selector: select("dropdown", events) },
      {
        name: "days",
        default: DEFAULT_DAYS,
        selector: { number: { min: 1, max: MOST_DAYS, mode: "box" } },
      },
    ];
    return [
      { name: "picture", required: true, selector: select("list", choices("label.card_picture")) },
      ...(this.config.picture === "actogram" ? forActogram : forHeatMap),
      { name: "title", selector: { text: {} } },
    ];
  }

  private changed({ detail }: CustomEvent<{ value: CardConfig }>): void {
    const config = { ...detail.value };
    // Another entity may not have this event.
    if (config.entity !== this.config.entity) delete config.event;
    fire(this, "config-changed", { config });
  }
}
