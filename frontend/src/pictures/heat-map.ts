import { html, nothing } from "lit";
import { classMap } from "lit/directives/class-map.js";
import { styleMap } from "lit/directives/style-map.js";
import type { HeatMap } from "../data/types";
import { percent, timeOfDay, WEEKDAYS } from "../format";
import { HOUR_TICKS, pct, picture, runs, xAxis } from "./frame";

// An hour is called busy from this share of the busiest one.
const BUSY_SHARE = 0.5;
const LARGEST_DOT = 0.7;

const hourText = (hour: number) => timeOfDay(hour * 3600);

/** The usual week in colour. Today's dots lie on its weekday, their areas on the same scale. */
export function heatMap({ name, usual, today, hour: hourNow }: HeatMap) {
  const busiest = Math.max(0.1, ...usual.flat().map((share) => share ?? 0));

  const cell = (share: number | null, weekday: number, hour: number) => {
    const isToday = weekday === today.weekday && hour <= hourNow;
    const seen = isToday ? today.hours[hour] : undefined;
    // The hour that has just begun has no complete slot yet.
    const missed = seen === null && hour < hourNow;
    const about = [
      `${WEEKDAYS[weekday]} ${hourText(hour)}`,
      share === null ? "never observed" : `usually in use ${percent(share)} of the time`,
      ...(missed ? ["not observed today"] : seen == null ? [] : [`today ${percent(seen)}`]),
    ];
    const width = seen && pct(LARGEST_DOT * Math.sqrt(Math.min(1, seen / busiest)));
    return html`<div
      class=${classMap({
        cell: true,
        unobserved: missed || (share === null && seen == null),
        now: isToday && hour === hourNow,
      })}
      style=${styleMap({ "--share": pct((share ?? 0) / busiest) })}
      title=${about.join(", ")}
    >
      ${width ? html`<i style=${styleMap({ width })}></i>` : nothing}
    </div>`;
  };

  const hoursWhere = (shares: (number | null)[], least: number) =>
    runs(24, (hour) => (shares[hour] ?? 0) >= least)
      .map(([from, to]) => `${hourText(from)} to ${hourText(to)}`)
      .join(", ") || "no hour";
  const description =
    `Heat map of the usual week: ${name}. Usually busy on ${WEEKDAYS[today.weekday]}s: ` +
    `${hoursWhere(usual[today.weekday]!, BUSY_SHARE * busiest)}. ` +
    `In use today: ${hoursWhere(today.hours, Number.MIN_VALUE)}.`;
  const hatched = usual.flat().includes(null) || today.hours.slice(0, hourNow).includes(null);
  return picture(
    "heat-map",
    description,
    [
      html`<div class="y-axis">
        ${WEEKDAYS.map(
          (text, weekday) =>
            html`<span class=${weekday === today.weekday ? "today" : ""}
              >${text.slice(0, 3)}</span
            >`,
        )}
      </div>`,
      html`<div class="week">
        ${usual.map(
          (hours, weekday) =>
            html`<div>${hours.map((share, hour) => cell(share, weekday, hour))}</div>`,
        )}
      </div>`,
      xAxis(HOUR_TICKS),
    ],
    [
      usual.flat().some((share) => share !== null) && [
        "scale",
        `Usually in use, up to ${percent(busiest)}`,
      ],
      ["dot", "In use today"],
      ["now", "Now"],
      hatched && ["unobserved", "Not observed"],
    ],
  );
}
