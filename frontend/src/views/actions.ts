/** The buttons that correct a finding, wherever it is shown. */
import { html, nothing } from "lit";
import type { Finding } from "../data/types";
import { AcceptDialog } from "../dialogs/accept";
import { ExcludeDialog } from "../dialogs/exclude";
import type { Shell } from "../shell";
import type { Content } from "../ui/parts";

// Excluding a period changes nothing about these.
const NOT_PERIODS = [
  "pattern_confirmed",
  "pattern_unconfirmed",
  "fact_conflict",
  "resumed",
  "drift",
];

/** A list has many buttons of one name, so each tells a screen reader what it is about. */
export const button = (text: string, about: string, onClick: () => void) =>
  html`<button aria-description=${about} @click=${onClick}>${text}</button>`;

export function dismissButton(shell: Shell, id: string, dismissed: boolean, about: string) {
  const restore = () => shell.act("restore", { id }, "Restored");
  const dismiss = () => shell.act("dismiss", { id }, "Dismissed", restore);
  return dismissed ? button("Restore", about, restore) : button("Dismiss", about, dismiss);
}

export function findingActions(shell: Shell, finding: Finding | null): Content {
  if (finding === null) return nothing;
  const { id, summary, dismissed, acceptable, kind } = finding;
  const dismiss = dismissButton(shell, id, dismissed, summary);
  if (dismissed) return dismiss;
  const period = { start: finding.started_at ?? finding.detected_at, end: finding.closed_at };
  return [
    dismiss,
    acceptable
      ? button("Accept as normal", summary, () => shell.open(new AcceptDialog(finding)))
      : nothing,
    NOT_PERIODS.includes(kind)
      ? nothing
      : button("Exclude period", summary, () => shell.open(new ExcludeDialog(period))),
  ];
}
