import { html, nothing } from "lit";
import type { Pattern } from "../data/patterns";
import { histogram } from "../pictures/histogram";
import { dotted, label, say } from "../text";
import { duration } from "../text/format";
import { actionRow, figures, notice, type Content } from "../ui/parts";
import { chance, followed, statusChip, windows } from "./windows";

/** A pattern in words, with no arrow. */
export const patternName = ({ text_a, text_b }: Pattern) =>
  say("pattern.name", { first: text_a, second: text_b });

/** A pattern with its counts, its delays and the windows in which it was tested. */
export function patternCard(pattern: Pattern, actions: Content = nothing) {
  const delay = pattern.typical_delay_seconds;
  return html`<article class="card">
    <header>
      <h3 aria-label=${patternName(pattern)}>
        ${pattern.text_a} <span class="quiet">→</span> ${pattern.text_b}
      </h3>
      ${statusChip(pattern)}
      <p class="small">
        ${dotted(
          say("pattern.within", { duration: duration(pattern.lag_window_seconds) }),
          label("label.evidence_level", pattern.evidence_level),
        )}
      </p>
      ${pattern.folded_text ? html`<p class="small">${pattern.folded_text}</p>` : nothing}
    </header>
    ${pattern.automation_stopped_at ? notice(pattern.summary, "warning") : nothing}
    ${figures([
      [followed(pattern), say("pattern.times_followed")],
      [chance(pattern.expected_count), say("pattern.by_chance")],
      [delay === null ? "–" : duration(delay), say("pattern.typical_delay")],
    ])}
    ${histogram(pattern.delay_histogram)} ${windows(pattern.windows)}
    <p class="small">${pattern.note}</p>
    ${actionRow(actions)}
  </article>`;
}
