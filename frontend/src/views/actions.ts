/** The buttons that correct a finding, wherever it is shown. */
import { html, nothing } from "lit";
import type { Finding } from "../data/types";
import { AcceptDialog } from "../dialogs/accept";
import { ExcludeDialog } from "../dialogs/exclude";
import type { PanelContext } from "../context";
import { say } from "../text";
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

/** Dismisses a finding or a pattern or, if it is dismissed, restores it. */
export function dismissButton(
  context: PanelContext,
  id: string,
  dismissed: boolean,
  about: string,
) {
  const restore = () => context.act("restore", { id }, say("action.restored"));
  const dismiss = () => context.act("dismiss", { id }, say("action.dismissed"), restore);
  return dismissed
    ? button(say("action.restore"), about, restore)
    : button(say("action.dismiss"), about, dismiss);
}

/** Every correction that applies to a finding. */
export function findingActions(context: PanelContext, finding: Finding | null): Content {
  if (finding === null) return nothing;
  const { id, summary, dismissed, acceptable, kind } = finding;
  const dismiss = dismissButton(context, id, dismissed, summary);
  if (dismissed) return dismiss;
  const period = { start: finding.started_at ?? finding.detected_at, end: finding.closed_at };
  return [
    dismiss,
    acceptable
      ? button(say("action.accept"), summary, () => context.open(new AcceptDialog(finding)))
      : nothing,
    NOT_PERIODS.includes(kind)
      ? nothing
      : button(say("action.exclude"), summary, () => context.open(new ExcludeDialog(period))),
  ];
}
