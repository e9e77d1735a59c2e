/** The cards of the Now tab that need only the overview. */
import { mdiCheck, mdiHomeOutline, mdiTimerSand } from "@mdi/js";
import { html, nothing } from "lit";
import type { Overview } from "../data/types";
import { priorityTone, situationIcon, toneOf } from "../findings/appearance";
import { findLabel, label, say } from "../text";
import { dayAndTime, dayCount, number } from "../text/format";
import { badge, figures, notice, type Content, type Tone } from "../ui/parts";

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

interface Headline {
  icon: string;
  tone: Tone;
  title: string;
  hint?: string;
}

/** The worst thing there is to say: an alert, a late watch, or else how active the home is. */
function headline(overview: Overview): Headline {
  const { home, importing, alerts, watches } = overview;
  const [worst] = alerts;
  const late = watches.filter((watch) => watch.state === "late").length;
  const hint = alerts.length ? say("status.alerts", { count: alerts.length }) : undefined;
  // A watch is still late after its alert has been answered away.
  if (late && (worst?.priority !== "urgent" || worst.situation === "watch_late")) {
    const title = say("status.late", { count: late });
    return { icon: situationIcon("watch_late"), tone: "bad", title, hint };
  }
  if (worst) {
    const { situation, priority, title } = worst;
    return { icon: situationIcon(situation), tone: priorityTone(priority), title, hint };
  }
  const icon = mdiHomeOutline;
  if (importing) {
    return {
      icon,
      tone: "info",
      title: say("status.importing"),
      hint: say("status.importing_hint"),
    };
  }
  const state = home.reason === "no_sensors" && isLearning(overview) ? "learning" : home.state;
  const title = label("label.headline", state);
  return { icon, tone: toneOf(state), title, hint: findLabel("label.room_reason", home.reason) };
}

/** The headline, with the counts and the times of the last and the next cycle. */
export function homeCard(overview: Overview, action: Content) {
  const { importing, import_percent, last_cycle_at, next_cycle_at, followed } = overview;
  const { icon, tone, title, hint } = headline(overview);
  return html`<section class="card" aria-label=${say("status.title")}>
    <div class="item centred">
      ${badge(icon, tone)}
      <div class="stack">
        <h2>${title}</h2>
        <p class="quiet">${hint} ${overview.starting ? say("status.starting") : ""}</p>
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
