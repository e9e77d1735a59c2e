import { mdiLightbulbOnOutline, mdiRobotOffOutline, mdiUndoVariant } from "@mdi/js";
import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { Proposal, Suggestion } from "../data/patterns";
import { say } from "../text";
import { dayCount } from "../text/format";
import { badge, notice, type Content } from "../ui/parts";
import { stateChip } from "./appearance";

const ICONS: Record<Suggestion["kind"], string> = {
  automate: mdiLightbulbOnOutline,
  overridden: mdiUndoVariant,
  stopped_working: mdiRobotOffOutline,
};

/** Suggestions, each with what `more` gives for it below its summary. */
export const suggestionList = <Row extends Suggestion>(rows: Row[], more: (row: Row) => Content) =>
  html`<div class="card list">
    ${repeat(
      rows,
      (row) => row.id,
      (row) => suggestionItem(row, more(row)),
    )}
    <p class="small">${rows[0]?.note}</p>
  </div>`;

function suggestionItem({ kind, name, dismissed, backtest, ...row }: Suggestion, more: Content) {
  // What it would do is left to `more`, which tells all of it.
  const summary = backtest
    ? say("suggestion.saves", { name, count: backtest.right, days: dayCount(backtest.days) })
    : row.summary;
  const tone = dismissed ? "neutral" : kind === "automate" ? "info" : "warning";
  return html`<article class="item" aria-label=${name}>
    ${badge(ICONS[kind], tone)}
    <div class="stack">
      <p>
        ${summary.startsWith(name) ? [html`<strong>${name}</strong>`, summary.slice(name.length)] : summary}
      </p>
      ${dismissed ? html`<div class="row">${stateChip("dismissed")}</div>` : nothing} ${more}
    </div>
  </article>`;
}

/** What each automation will do and how that would have gone, after any warnings. */
export const proposalInWords = ({ warnings, words, backtest_words }: Proposal): Content => [
  warnings.map((warning) => notice(warning, "warning")),
  words.map(
    (sentence, index) =>
      html`<dl class="finding proposal">
        <dt class="small">${say("automation.will")}</dt>
        <dd>${sentence}</dd>
        <dt class="small">${say("automation.would")}</dt>
        <dd>${backtest_words[index]}</dd>
      </dl>`,
  ),
];
