import { html } from "lit";
import type { Day } from "../data/days";
import { findLabel, say, sentences } from "../text";
import { hours, weekdayAndDay } from "../text/format";
import { nightText, outingsText } from "./words";

/** All that the pictures show, in words: a row for each day, the newest first. */
export const dayTable = (days: Day[]) =>
  html`<table class="plain">
    <thead>
      <tr>
        <th scope="col">${say("day_table.day")}</th>
        <th scope="col">${say("day_table.night")}</th>
        <th scope="col">${say("day_table.daytime")}</th>
      </tr>
    </thead>
    <tbody>
      ${[...days].reverse().map(
        (row) =>
          html`<tr>
            <th scope="row" class="whole">${weekdayAndDay(row.date)}</th>
            <td>${nightText(row)}</td>
            <td>${daytimeText(row)}</td>
          </tr>`,
      )}
    </tbody>
  </table>`;

function daytimeText(row: Day): string {
  const active =
    row.active_hours === null
      ? row.unknown.active_hours !== row.unknown.outings &&
        say("day_table.activity_unknown", { reason: row.unknown.active_hours! })
      : say("day_table.active", { duration: hours(row.active_hours) });
  return sentences(
    row.provisional && say("day_table.provisional"),
    outingsText(row),
    active,
    findLabel("label.set_aside", row.set_aside),
  );
}
