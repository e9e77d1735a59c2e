/** What a watch would have said in the past. */
import { html, nothing } from "lit";
import type { Watch, WatchPreview } from "../data/types";
import { dotted, say } from "../text";
import {
  dayAndTime,
  duration,
  isoDate,
  secondsOf,
  time,
  timeOfDay,
  weekdayAndDay,
} from "../text/format";
import { notice } from "../ui/parts";
import { weekdayRuns } from "./topic";

// A judgement: about once a week.
const OFTEN_LATE_SHARE = 1 / 7;

/** How often it would have been late, in one sentence. */
export function previewVerdict({ late_days, days }: WatchPreview): string {
  if (!days.judged) return say("preview.too_little");
  return late_days.length
    ? say("preview.late", { late: late_days.length, count: days.judged })
    : say("preview.never_late", { count: days.judged });
}

/** A warning, if it would be late so often that its alerts would be ignored. */
export function oftenLate({ late_days: { length: late }, days }: WatchPreview) {
  return late > 1 && late >= OFTEN_LATE_SHARE * days.judged
    ? notice(say("preview.often_late", { late, count: days.judged }), "warning")
    : nothing;
}

/** Its deadline, or the earliest and the latest of the week. */
export function dueBy({ deadlines }: WatchPreview) {
  const times = [...new Set(deadlines.flatMap((row) => row.deadline ?? []))].sort();
  const [from, to] = [times[0], times.at(-1)].map((at) => at && timeOfDay(secondsOf(at)));
  if (!from || !to) return null;
  return say("preview.due", { time: from === to ? from : say("figure.range", { from, to }) });
}

/** Its deadlines or its wait, and the days on which it would have been late or could not tell. */
export function previewDetails(preview: WatchPreview, kind: Watch["kind"]) {
  const { late, cannot_tell, days, within_minutes } = preview;
  return html`<p class="small">
      ${dotted(
        days.learning > 0 && say("preview.learning", { count: days.learning }),
        within_minutes !== null &&
          say("preview.waits", { duration: duration(within_minutes * 60) }),
      )}
    </p>
    ${deadlineTable(preview, kind !== "got_up")}
    ${dayTable(
      say("preview.late_days"),
      late.map((row) => [
        row.date,
        dotted(say("preview.due", { time: time(row.deadline) }), cameAt(row)),
      ]),
    )}
    ${dayTable(
      say("preview.cannot_tell", { count: cannot_tell.length }),
      cannot_tell.map((row) => [row.date, row.explanation]),
    )}`;
}

/** Weekdays with the same times share a row. */
function deadlineTable({ deadlines }: WatchPreview, withStart: boolean) {
  if (!deadlines.length) return nothing;
  const same = (one: (typeof deadlines)[number]) =>
    deadlines.filter(
      (other) => (!withStart || other.from === one.from) && other.deadline === one.deadline,
    );
  return html`<table class="plain">
    <thead>
      <tr>
        <th scope="col">${say("watch.weekdays")}</th>
        ${withStart ? html`<th scope="col">${say("preview.counts_from")}</th>` : nothing}
        <th scope="col">${say("preview.deadline")}</th>
      </tr>
    </thead>
    ${deadlines
      .filter((row) => same(row)[0] === row)
      .map(
        (row) =>
          html`<tr>
            <th scope="row">${weekdayRuns(same(row).map(({ weekday }) => weekday))}</th>
            ${withStart ? html`<td>${timeOfDay(secondsOf(row.from))}</td>` : nothing}
            <td>${row.deadline ? timeOfDay(secondsOf(row.deadline)) : say("preview.none")}</td>
          </tr>`,
      )}
  </table>`;
}

function dayTable(caption: string, rows: [day: string, text: string][]) {
  if (!rows.length) return nothing;
  return html`<table class="plain">
    <caption>
      ${caption}
    </caption>
    ${rows.map(
      ([day, text]) =>
        html`<tr>
          <th scope="row" class="whole">${weekdayAndDay(day)}</th>
          <td class="quiet numeric">${text}</td>
        </tr>`,
    )}
  </table>`;
}

function cameAt({ date, done_at }: WatchPreview["late"][number]): string {
  if (done_at === null) return say("preview.never_happened");
  return say("preview.happened", {
    time: (isoDate(done_at) === date ? time : dayAndTime)(done_at),
  });
}
