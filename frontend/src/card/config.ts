/** The card's configuration, and the form from which Home Assistant builds its visual editor. */
import { label } from "../format";

export interface CardConfig {
  picture?: "heat_map" | "actogram";
  title?: string;
  area?: string;
  entity?: string;
  event?: string;
  days?: number;
}

export const DEFAULT_DAYS = 28;
const MOST_DAYS = 120;

// The commonest words of the taxonomy. Any other can be typed.
const WORDS = [
  "on",
  "off",
  "opened",
  "closed",
  "locked",
  "unlocked",
  "arrived",
  "left",
  "started",
  "finished",
  "playing",
  "stopped",
  "occupied",
  "vacated",
];

const LABELS: Record<string, string> = {
  picture: "Picture",
  title: "Title",
  area: "Area",
  entity: "Entity",
  event: "Event",
  days: "Days",
};
const HELP: Record<string, string> = {
  area: "Leave empty for the whole home.",
  event: "Leave empty for the entity's routine.",
};

export function checkConfig({ picture = "heat_map", days = DEFAULT_DAYS }: CardConfig): void {
  if (picture !== "heat_map" && picture !== "actogram") {
    throw new Error("picture must be heat_map or actogram");
  }
  if (!Number.isInteger(days) || days < 1 || days > MOST_DAYS) {
    throw new Error(`days must be a whole number from 1 to ${MOST_DAYS}`);
  }
}

const forActogram = { field: "picture", value: "actogram" };

export const configForm = {
  schema: [
    {
      name: "picture",
      required: true,
      default: "heat_map",
      selector: {
        select: {
          mode: "list",
          options: [
            { value: "heat_map", label: "An area's heat map" },
            { value: "actogram", label: "A routine's actogram" },
          ],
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
          options: WORDS.map((value) => ({ value, label: label(value) })),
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
  computeLabel: ({ name }: { name: string }) => LABELS[name],
  computeHelper: ({ name }: { name: string }) => HELP[name],
};
