import { mdiArrowRightThin } from "@mdi/js";
import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { Counts, Sequence, SequenceCounts, Step } from "../data/patterns";
import { dotted, label, say } from "../text";
import { roughDuration, secondsOf, timeOfDay } from "../text/format";
import { actionRow, icon, type Content } from "../ui/parts";
import { weekdayRuns } from "./topic";
import { statusChip, windows } from "./windows";

/** Sequences one below the other, so that together they tell the day. */
export const sequenceList = (
  rows: Sequence[],
  actions: (row: Sequence) => Content = () => nothing,
) =>
  html`<div class="card list sequences">
    ${repeat(
      rows,
      (row) => row.id,
      (row) => sequenceItem(row, actions(row)),
    )}
    <p class="small">${rows[0]?.note}</p>
  </div>`;

function sequenceItem(sequence: Sequence, actions: Content) {
  const { title, usual_time, steps, count } = sequence;
  return html`<article class="sequence" aria-label=${title}>
    <header>
      ${usual_time ? usualTime(usual_time) : nothing}
      <h3>${title}</h3>
      ${statusChip(sequence)}
    </header>
    <ol class="steps" aria-label=${say("sequence.steps")}>
      ${steps.map(step)}
    </ol>
    <details>
      <summary>${dotted(say("sequence.seen", { count }), ...otherTimes(sequence))}</summary>
      ${evidence(sequence)}
    </details>
    ${actionRow(actions)}
  </article>`;
}

const clockTime = (hhmm: string) => timeOfDay(secondsOf(hhmm));

/** What is seen of a bare figure is said in full to a screen reader. */
const shortly = (shown: Content, spoken: string) =>
  html`<span title=${spoken} aria-hidden="true">${shown}</span
    ><span class="unseen">${spoken}</span>`;

const usualTime = (hhmm: string) =>
  html`<time datetime=${hhmm}>
    ${shortly(clockTime(hhmm), say("sequence.usually", { time: clockTime(hhmm) }))}
  </time>`;

/** What the heading's time leaves unsaid. */
function otherTimes({ usual_time, usual_times }: Sequence): string[] {
  if (!usual_time) return [say("sequence.no_time")];
  return usual_times
    .filter(({ time }) => time !== usual_time)
    .map(({ time, weekdays }) =>
      say("sequence.other_time", { weekdays: weekdayRuns(weekdays), time: clockTime(time) }),
    );
}

function step({ label, delay_seconds }: Step) {
  const delay = delay_seconds === null ? null : roughDuration(delay_seconds);
  return html`<li>
    ${
      delay
        ? html`<span class="delay">
            ${shortly([delay, icon(mdiArrowRightThin)], say("sequence.later", { delay }))}
          </span>`
        : nothing
    }
    <span class="step">${label}</span>
  </li>`;
}

const asCounts = ({ count, begun_count, expected_count }: SequenceCounts): Counts => ({
  anchor_hits: count,
  anchor_count: begun_count,
  expected_count,
});

const evidence = (sequence: Sequence) =>
  html`<div class="stack">
    <p>
      ${sequence.summary}
      <span class="small">(${label("label.evidence_level", sequence.evidence_level)})</span>
    </p>
    ${windows(sequence.windows.map((window) => ({ ...window, ...asCounts(window) })))}
    <p class="small">${sequence.note}</p>
  </div>`;
