/** The card's configuration, and the form from which Home Assistant builds its visual editor. */
import { choices, findLabel, say, type Table } from "../text";

export interface CardConfig {
  picture?: "heat_map" | "actogram";
  title?: string;
  area?: string;
  entity?: string;
  event?: string;
  days?: number;
}

export const DEFAULT_DAYS = 28;
// The most that the server draws.
const MOST_DAYS = 120;

/** Throws if the card cannot be drawn from this configuration. */
export function checkConfig({ picture = "heat_map", days = DEFAULT_DAYS }: CardConfig): void {
  if (picture !== "heat_map" && picture !== "actogram") {
    throw new Error(say("card.bad_picture"));
  }
  if (!Number.isInteger(days) || days < 1 || days > MOST_DAYS) {
    throw new Error(say("card.bad_days", { most: MOST_DAYS }));
  }
}

const forActogram = { field: "picture", value: "actogram" };

const options = (table: Table) => choices(table).map(([value, label]) => ({ value, label }));

export const configForm = () => ({
  schema: [
    {
      name: "picture",
      required: true,
      default: "heat_map",
      selector: {
        select: {
          mode: "list",
          options: options("label.card_picture"),
        },
      },
    },
    { name: "area", visible: { ...forActogram, operator: "not_eq" }, selector: { area: {} } },
    { name: "entity", visible: forActogram, selector: { entity: {} } },
    {
      name: "event",
      visible: forActogram,
      selector: {
        select: {
          mode: "dropdown",
          custom_value: true,
          options: options("label.card_event"),
        },
      },
    },
    {
      name: "days",
      visible: forActogram,
      default: DEFAULT_DAYS,
      selector: { number: { min: 1, max: MOST_DAYS, mode: "box" } },
    },
    { name: "title", selector: { text: {} } },
  ],
  computeLabel: ({ name }: { name: string }) => findLabel("label.card_field", name),
  computeHelper: ({ name }: { name: string }) => findLabel("label.card_help", name),
});
