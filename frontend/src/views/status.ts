/** The cards of the Now tab that need only the overview. */
import { mdiCheck, mdiHomeOutline, mdiTimerSand } from "@mdi/js";
import { html, nothing } from "lit";
import type { Overview, WatchState } from "../data/types";
import { stateChip, toneOf } from "../findings/appearance";
import { findLabel, label, say } from "../text";
import { dayAndTime, dayCount, number } from "../text/format";
import { badge, figures, notice, type Content } from "../ui/parts";

const MILESTONES = {
  routines: { title: "routines.title", promise: "milestone.routines" },
  patterns: { title: "patterns.title", promise: "milestone.patterns" },
  appliances: { title: "appliances.title", promise: "milestone.appliances" },
  rooms: { title: "rooms.title", promise: "milestone.rooms" },
} as const;

/** Whether any kind of finding still needs more days of history. */
export const isLearning = ({ milestones }: Overview) =>
  milestones.some((row) => row.days < row.days_needed);

/** A notice for each thing that keeps the integration from working fully. */
export function warnings(overview: Overview): Content {
  const { status, explanation, faults, followed, import_skipped } = overview;
  const storeFault = notice(
    say("status.store_fault"),
    "bad",
    html`<a href="/config/repairs">${say("status.repairs")}</a>`,
  );
  return [
    status === "disabled" || status === "stale" ? notice(explanation, "warning") : nothing,
    followed ? nothing : notice(say("status.none_followed")),
    import_skipped && isLearning(overview) ? notice(say("status.import_skipped")) : nothing,
    faults.map((fault) => {
      const text = findLabel("label.fault", fault);
      // Every other code is one of the store's, which a repair explains.
      return text ? notice(text, "warning") : storeFault;
    }),
  ];
}

/** The headline, with the counts and the times of the last and the next cycle. */
export function homeCard(overview: Overview, action: Content) {
  const { home, importing, import_percent, last_cycle_at, next_cycle_at, followed } = overview;
  const state = home.reason === "no_sensors" && isLearning(overview) ? "learning" : home.state;
  const headline = label("label.headline", state);
  return html`<section class="card" aria-label=${say("status.title")}>
    <div class="item centred">
      ${badge(mdiHomeOutline, importing ? "info" : toneOf(state))}
      <div class="stack">
        <h2>${importing ? say("status.importing") : headline}</h2>
        <p class="quiet">
          ${importing ? say("status.importing_hint") : findLabel("label.room_reason", home.reason)}
          ${overview.starting ? say("status.starting") : ""}
        </p>
      </div>
    </div>
    ${
      importing
        ? html`<progress
            aria-label=${say("status.import")}
            max="100"
            value=${import_percent ?? 0}
          ></progress>`
        : nothing
    }
    <div class="row spread">
      ${figures([
        [number(followed), say("status.followed", { count: followed })],
        [
          number(overview.confirmed_patterns),
          say("status.confirmed", { count: overview.confirmed_patterns }),
        ],
      ])}
      <div class="cycle">
        <div class="small">
          <p>${last_cycle_at && say("status.last_cycle", { time: dayAndTime(last_cycle_at) })}</p>
          <p>${next_cycle_at && say("status.next_cycle", { time: dayAndTime(next_cycle_at) })}</p>
        </div>
        ${action}
      </div>
    </div>
  </section>`;
}

/** How far each kind of finding is from having enough history. */
export const milestoneList = ({ milestones }: Overview) =>
  html`<ul class="card list">
    ${milestones.map(({ topic, days, days_needed }) => {
      const title = say(MILESTONES[topic].title);
      const left = days_needed - days;
      return html`<li class="item">
        ${left ? badge(mdiTimerSand, "info") : badge(mdiCheck, "good")}
        <div class="stack">
          <p class="row spread">
            <strong>${title}</strong>
            <span class="quiet"
              >${left ? say("figure.days_of", { days, count: days_needed }) : say("milestone.ready")}</span
            >
          </p>
          <p class="small">
            ${left ? say(MILESTONES[topic].promise, { wait: dayCount(left) }) : ""}
          </p>
          ${left ? html`<progress aria-label=${title} max=${days_needed} value=${days}></progress>` : nothing}
        </div>
      </li>`;
    })}
  </ul>`;

/** Each watch with its state, and when it was done or is due. */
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
                ? say("routine.last_seen", { time: dayAndTime(done_at) })
                : deadline && say("now.watch_due", { time: dayAndTime(deadline) })
            }
          </p>
        </li>`,
    )}
  </ul>`;
