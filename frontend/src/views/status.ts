/** The cards of the Now tab that need only the overview. */
import { mdiCheck, mdiHomeOutline, mdiTimerSand } from "@mdi/js";
import { html, nothing } from "lit";
import type { Milestone, Overview, WatchState } from "../data/types";
import { PLACE_REASONS, stateChip } from "../findings/labels";
import { counted, dayAndTime, number } from "../format";
import { badge, figures, notice, type Content, type Tone } from "../ui/parts";

const FAULTS: Record<string, string> = {
  clock_doubted: "The system's clock looks wrong, so nothing is stored or judged for now.",
  detector_failed: "A part of the last cycle failed. The log has the cause.",
  flooded: "An entity changes so often that only some of its events are kept.",
};
const HEADLINES: Record<string, [string, Tone]> = {
  usual: ["Activity at home is as usual", "good"],
  unusually_quiet: ["The home is unusually quiet", "warning"],
  unusually_active: ["The home is unusually active", "warning"],
  learning: ["Learning what is usual here", "info"],
  cannot_tell: ["Can't tell how active the home is", "neutral"],
};
const PROMISES: Record<Milestone["topic"], [title: string, what: string]> = {
  routines: ["Routines", "daily habits. Weekly ones take five weeks."],
  patterns: ["Patterns", "the first candidates, which later days confirm."],
  appliances: ["Appliances and climate", "each sensor's usual band, and deviations from it."],
  rooms: ["Rooms", "each room's usual week, and unusually quiet or active hours."],
};

export const isLearning = ({ milestones }: Overview) =>
  milestones.some((row) => row.days < row.days_needed);

export function warnings(overview: Overview): Content {
  const { status, explanation, faults, followed, import_skipped } = overview;
  const storeFault = notice(
    "The database can't be written.",
    "bad",
    html`<a href="/config/repairs">Repairs</a>`,
  );
  return [
    status === "disabled" || status === "stale" ? notice(explanation, "warning") : nothing,
    followed ? nothing : notice("No entity is followed yet, so there is nothing to learn from."),
    import_skipped && isLearning(overview)
      ? notice("The recorder's history could not be read, so learning starts from today.")
      : nothing,
    faults.map((fault) => (FAULTS[fault] ? notice(FAULTS[fault], "warning") : storeFault)),
  ];
}

export function homeCard(overview: Overview, action: Content) {
  const { home, importing, import_percent, last_cycle_at, next_cycle_at, followed } = overview;
  const state = home.reason === "no_sensors" && isLearning(overview) ? "learning" : home.state;
  const [headline, tone] = HEADLINES[state] ?? HEADLINES.cannot_tell!;
  return html`<section class="card" aria-label="Status">
    <div class="item centred">
      ${badge(mdiHomeOutline, importing ? "info" : tone)}
      <div class="stack">
        <h2>${importing ? "Reading the home's history" : headline}</h2>
        <p class="quiet">
          ${importing ? "Findings appear as it goes on." : PLACE_REASONS[home.reason ?? ""]}
          ${overview.starting ? "Home Assistant has just started, so nothing new is judged yet." : ""}
        </p>
      </div>
    </div>
    ${
      importing
        ? html`<progress aria-label="Import" max="100" value=${import_percent ?? 0}></progress>`
        : nothing
    }
    <div class="row spread">
      ${figures([
        [number(followed), followed === 1 ? "entity followed" : "entities followed"],
        [number(overview.confirmed_patterns), "confirmed patterns"],
      ])}
      <div class="cycle">
        <div class="small">
          <p>${last_cycle_at && `Last cycle ${dayAndTime(last_cycle_at)}`}</p>
          <p>${next_cycle_at && `Next cycle ${dayAndTime(next_cycle_at)}`}</p>
        </div>
        ${action}
      </div>
    </div>
  </section>`;
}

export const milestoneList = ({ milestones }: Overview) =>
  html`<ul class="card list">
    ${milestones.map(({ topic, days, days_needed }) => {
      const [title, what] = PROMISES[topic];
      const left = days_needed - days;
      return html`<li class="item">
        ${left ? badge(mdiTimerSand, "info") : badge(mdiCheck, "good")}
        <div class="stack">
          <p class="row spread">
            <strong>${title}</strong>
            <span class="quiet">${left ? `${days} of ${days_needed} days` : "Ready"}</span>
          </p>
          <p class="small">${left ? `In about ${counted(left, "day")}: ${what}` : ""}</p>
          ${left ? html`<progress aria-label=${title} max=${days_needed} value=${days}></progress>` : nothing}
        </div>
      </li>`;
    })}
  </ul>`;

export const watchList = (watches: WatchState[]) =>
  html`<ul class="card list">
    ${watches.map(
      ({ name, state, explanation, deadline, done_at }) =>
        html`<li>
          <p class="row spread"><strong class="text">${name}</strong>${stateChip(state)}</p>
          <p class="small">
            ${explanation}
            ${
              state === "done" && done_at
                ? `Last on ${dayAndTime(done_at)}.`
                : deadline && `Due ${dayAndTime(deadline)}.`
            }
          </p>
        </li>`,
    )}
  </ul>`;
