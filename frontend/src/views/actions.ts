/** The buttons that correct a finding, wherever it is shown. */
import { html, nothing } from "lit";
import type { Finding, WatchState } from "../data/types";
import { AcceptDialog } from "../dialogs/accept";
import { ExcludeDialog } from "../dialogs/exclude";
import type { PanelContext } from "../context";
import { linkTo, PANEL } from "../links";
import { say } from "../text";
import type { Content } from "../ui/parts";

// Excluding a period changes nothing about these.
const NOT_PERIODS = [
  "pattern_confirmed",
  "pattern_unconfirmed",
  "fact_conflict",
  "resumed",
  "drift",
  "trend",
];

/** A list has many buttons of one name, so each tells a screen reader what it is about. */
export const button = (text: string, about: string, onClick: () => void) =>
  html`<button aria-description=${about} @click=${onClick}>${text}</button>`;

/** A link to the view that has a finding's picture, if one has. */
export function showLink(finding: Finding): Content {
  const link = linkTo(finding);
  return link
    ? html`<a class="button" href=${link} aria-description=${finding.summary}
        >${say("action.show")}</a
      >`
    : nothing;
}

/** The button that begins a watch or, if `watch` already covers this, a link to that. */
export const watchButton = (watch: WatchState | undefined, about: string, begin: () => void) =>
  watch
    ? html`<a class="button" href="${PANEL}/now?watch=${watch.id}" aria-description=${watch.name}
        >${say("action.watched")}</a
      >`
    : button(say("action.watch"), about, begin);

const restore = (context: PanelContext, id: string) =>
  context.act("restore", { id }, say("action.restored"));

/** Dismisses anything that has an id, and says so with a way back. */
export const dismiss = (context: PanelContext, id: string) =>
  context.act("dismiss", { id }, say("action.dismissed"), () => restore(context, id));

/** The button that dismisses something or, if it is dismissed, restores it. */
export function dismissButton(
  context: PanelContext,
  id: string,
  dismissed: boolean,
  about: string,
) {
  return dismissed
    ? button(say("action.restore"), about, () => restore(context, id))
    : button(say("action.dismiss"), about, () => dismiss(context, id));
}

/** Every correction that applies to a finding. */
export function findingActions(context: PanelContext, finding: Finding | null): Content {
  if (finding === null) return nothing;
  const { id, summary, dismissed, acceptable, kind } = finding;
  const hide = dismissButton(context, id, dismissed, summary);
  if (dismissed) return hide;
  const period = { start: finding.started_at ?? finding.detected_at, end: finding.closed_at };
  return [
    hide,
    acceptable
      ? button(say("action.accept"), summary, () => context.open(new AcceptDialog(finding)))
      : nothing,
    NOT_PERIODS.includes(kind)
      ? nothing
      : button(say("action.exclude"), summary, () => context.open(new ExcludeDialog(period))),
  ];
}
