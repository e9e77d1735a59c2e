import { html, nothing } from "lit";
import { styleMap } from "lit/directives/style-map.js";
import type { Habit } from "../data/types";
import { topicName } from "../findings/topic";
import { say, sentences } from "../text";
import { date, day, DAY_SECONDS, list } from "../text/format";
import { between, clamp, cssPercent, picture, xAxis } from "./frame";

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
          ${cursor ? html`<i class="cursor" style=${styleMap({ left: cssPercent(clamp(share(cursor))) })}></i>` : nothing}
        </div>
      </div>`,
  );
  const ticks = [0, 0.25, 0.5, 0.75, 1].map((at, index) => ({
    at,
    text: (end - start > YEAR_MS / 2 ? date : day)(start + at * (end - start)),
    minor: index % 2 > 0,
  }));
  const stories = habits.map((one) =>
    say("timeline.habit", { habit: topicName(one), versions: list(one.versions.map(describe)) }),
  );
  return picture(
    "timeline",
    say("timeline.description", { habits: sentences(...stories) }),
    [tracks, xAxis(ticks)],
    [
      ["usual", say("timeline.holds")],
      habits.some((habit) => habit.versions[0]!.valid_to) && ["away", say("timeline.held")],
      cursor !== undefined && ["cursor", say("timeline.cursor")],
    ],
  );
}

function describe({ value_text, valid_from, valid_to }: Habit["versions"][number]): string {
  const version = { value: value_text, from: date(valid_from) };
  return valid_to
    ? say("timeline.ended_version", { ...version, to: date(valid_to) })
    : say("timeline.version", version);
}

/** A habit's last change in words, because a recent version's bar is too short for its value. */
function lastChange({ versions }: Habit): string {
  const last = versions.at(-1)!;
  if (last.valid_to) return say("timeline.ended", { day: day(last.valid_to) });
  return versions.length > 1
    ? say("timeline.changed", { value: last.value_text, day: day(last.valid_from) })
    : "";
}
