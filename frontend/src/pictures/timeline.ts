import { html, nothing } from "lit";
import { styleMap } from "lit/directives/style-map.js";
import type { Habit } from "../data/types";
import { topicName } from "../findings/labels";
import { date, day, DAY_SECONDS } from "../format";
import { between, clamp, pct, picture, xAxis } from "./frame";

const YEAR_MS = 365 * DAY_SECONDS * 1000;

/** A lane for each habit, with a bar for each value that it has had. `cursor` marks a moment. */
export function timeline(habits: Habit[], now: string, cursor?: string) {
  const end = Date.parse(now);
  const starts = habits.map((habit) => Date.parse(habit.versions[0]!.valid_from));
  const start = Math.min(end - DAY_SECONDS * 1000, ...starts);
  const share = (at: string | null) => (at ? (Date.parse(at) - start) / (end - start) : 1);
  const tracks = habits.map(
    (habit) =>
      html`<div class="track">
        <p>${topicName(habit)} <span class="quiet">${lastChange(habit)}</span></p>
        <div class="lane">
          ${habit.versions.map(
            (version) =>
              html`<span
                class="version ${version.valid_to ? "ended" : ""}"
                style=${between(share(version.valid_from), share(version.valid_to))}
                title=${describe(version)}
                >${version.value_text}</span
              >`,
          )}
          ${cursor ? html`<i class="cursor" style=${styleMap({ left: pct(clamp(share(cursor))) })}></i>` : nothing}
        </div>
      </div>`,
  );
  const ticks = [0, 0.25, 0.5, 0.75, 1].map((at, index) => ({
    at,
    text: (end - start > YEAR_MS / 2 ? date : day)(start + at * (end - start)),
    minor: index % 2 > 0,
  }));
  const stories = habits.map(
    (one) => `${topicName(one)}: ${one.versions.map(describe).join(", then ")}.`,
  );
  return picture(
    "timeline",
    `Timeline. ${stories.join(" ")}`,
    [tracks, xAxis(ticks)],
    [
      ["usual", "Holds now"],
      habits.some((habit) => habit.versions[0]!.valid_to) && ["away", "Held then"],
      cursor !== undefined && ["cursor", "The chosen date"],
    ],
  );
}

const describe = ({ value_text, valid_from, valid_to }: Habit["versions"][number]) =>
  `${value_text} from ${date(valid_from)}${valid_to ? ` to ${date(valid_to)}` : ""}`;

/** In words as well, because a recent version's bar is too short for its value. */
function lastChange({ versions }: Habit): string {
  const last = versions.at(-1)!;
  if (last.valid_to) return `(ended on ${day(last.valid_to)})`;
  return versions.length > 1 ? `(${last.value_text} since ${day(last.valid_from)})` : "";
}
