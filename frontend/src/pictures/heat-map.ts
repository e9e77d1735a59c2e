import { html, nothing } from "lit";
import { classMap } from "lit/directives/class-map.js";
import { styleMap } from "lit/directives/style-map.js";
import type { HeatMap } from "../data/types";
import { say, sentences } from "../text";
import {
  HOUR_SECONDS,
  hourOfDay,
  list,
  percent,
  weekdayAndTime,
  weekdayName,
  WEEKDAYS,
} from "../text/format";
import { hourTicks, cssPercent, picture, runs, xAxis } from "./frame";

// An hour is called busy from this share of the busiest one.
const BUSY_SHARE = 0.5;
// As a share of its cell's width, which leaves the colour behind it visible.
const LARGEST_DOT = 0.7;
// The scale ends no lower than this, so that a room that is hardly used stays pale.
const LEAST_SCALE = 0.1;

/** The usual week in colour. Today's dots lie on its weekday, their areas on the same scale. */
export function heatMap({ name, usual, today, hour: hourNow }: HeatMap) {
  const busiest = Math.max(LEAST_SCALE, ...usual.flat().map((share) => share ?? 0));

  const cell = (share: number | null, weekday: number, hour: number) => {
    const isToday = weekday === today.weekday && hour <= hourNow;
    const seen = isToday ? today.hours[hour] : undefined;
    // The hour that has just begun has no complete slot yet.
    const missed = seen === null && hour < hourNow;
    const when = weekdayAndTime(weekday, hour * HOUR_SECONDS);
    const about = sentences(
      share === null
        ? say("heat_map.cell_unobserved", { hour: when })
        : say("heat_map.cell", { hour: when, share: percent(share) }),
      missed && say("heat_map.cell_unobserved_today"),
      seen != null && say("heat_map.cell_today", { share: percent(seen) }),
    );
    const width = seen && cssPercent(LARGEST_DOT * Math.sqrt(Math.min(1, seen / busiest)));
    return html`<div
      class=${classMap({
        cell: true,
        unobserved: missed || (share === null && seen == null),
        now: isToday && hour === hourNow,
      })}
      style=${styleMap({ "--share": cssPercent((share ?? 0) / busiest) })}
      title=${about}
    >
      ${width ? html`<i style=${styleMap({ width })}></i>` : nothing}
    </div>`;
  };

  const weekday = weekdayName(today.weekday, "long");
  const busy = hoursReaching(usual[today.weekday]!, BUSY_SHARE * busiest);
  const used = hoursReaching(today.hours, Number.MIN_VALUE);
  const description = sentences(
    say("heat_map.description", { name }),
    busy ? say("heat_map.busy", { weekday, hours: busy }) : say("heat_map.never_busy", { weekday }),
    used ? say("heat_map.used_today", { hours: used }) : say("heat_map.unused_today"),
  );
  const hatched = usual.flat().includes(null) || today.hours.slice(0, hourNow).includes(null);
  return picture(
    "heat-map",
    description,
    [
      html`<div class="y-axis">
        ${WEEKDAYS.map(
          (weekday) =>
            html`<span class=${weekday === today.weekday ? "today" : ""}
              >${weekdayName(weekday, "short")}</span
            >`,
        )}
      </div>`,
      html`<div class="week">
        ${usual.map(
          (hours, weekday) =>
            html`<div>${hours.map((share, hour) => cell(share, weekday, hour))}</div>`,
        )}
      </div>`,
      xAxis(hourTicks()),
    ],
    [
      usual.flat().some((share) => share !== null) && [
        "scale",
        say("heat_map.scale", { share: percent(busiest) }),
      ],
      ["dot", say("heat_map.today")],
      ["now", say("heat_map.now")],
      hatched && ["unobserved", say("legend.unobserved")],
    ],
  );
}

/** The stretches of hours whose share is at least `least`, in words. Empty if there is none. */
const hoursReaching = (shares: (number | null)[], least: number) =>
  list(
    runs(24, (hour) => (shares[hour] ?? 0) >= least).map(([from, to]) =>
      say("figure.range", { from: hourOfDay(from), to: hourOfDay(to) }),
    ),
  );
