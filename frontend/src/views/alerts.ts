/** The parts of the Now tab that are about alerts: their buttons, and who is told. */
import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { PanelContext } from "../context";
import type { Alert, Overview, Quietened } from "../data/types";
import { NotificationsDialog } from "../dialogs/notifications";
import { alertCard } from "../findings/alert";
import { dotted, findLabel, label, say } from "../text";
import { date, dayAndTime, list } from "../text/format";
import { actionRow, notice, section, type Content } from "../ui/parts";
import { button, showLink } from "./actions";

/** Alerts as cards. The one with the id `linked` has its evidence unfolded. */
export const alertCards = (context: PanelContext, rows: Alert[], linked = "") =>
  html`${repeat(
    rows,
    (row) => row.id,
    (row) =>
      alertCard(row, {
        actions: row.open ? answerButtons(context, row) : correctionButton(context, row),
        linkOf: showLink,
        linked: row.id === linked,
      }),
  )}`;

/** A later answer replaces the one before. So yes and no to guests undo each other. */
const OPPOSITES: Record<string, string> = { yes: "no", no: "yes" };

/** Answers an alert. "OK" does not clear one, so it takes back "Not useful". */
function give(context: PanelContext, { id, answers }: Alert, answer: string) {
  const reopen = () => context.act("answer_alert", { id, answer: "ok" }, say("alert.reopened"));
  const undo = answer === "not_useful" && answers.includes("ok") ? reopen : undefined;
  return context.act("answer_alert", { id, answer }, label("label.answered", answer), undo);
}

function correctionButton(context: PanelContext, alert: Alert): Content {
  const other = OPPOSITES[alert.answer ?? ""];
  if (!other) return nothing;
  const text = other === "yes" ? say("alert.correct_to_yes") : say("alert.correct_to_no");
  return button(text, alert.summary, () => give(context, alert, other));
}

function answerButtons(context: PanelContext, alert: Alert): Content {
  const { summary, situation, priority } = alert;
  const answers = alert.answers.map(
    (answer) =>
      html`<button
        aria-description=${summary}
        aria-disabled=${answer === "ok" && alert.answer === "ok"}
        title=${findLabel("label.answer_hint", answer) ?? nothing}
        @click=${() => give(context, alert, answer)}
      >
        ${label("label.answer", answer)}
      </button>`,
  );
  const expectVisits = () =>
    context.attempt(
      context.send("choose_notifications", { choice: { visits_expected: true } }),
      say("alert.visits_noted"),
    );
  const canExpect = situation === "someone_in" && priority === "urgent";
  return [answers, canExpect ? button(say("alert.visits"), summary, expectVisits) : nothing];
}

/** What has been quietened, each with the way back. */
export const quietenedList = (context: PanelContext, rows: Quietened[]) =>
  html`<ul class="card list">
    ${repeat(
      rows,
      (row) => row.id,
      ({ id, summary, since, until }) =>
        html`<li class="stack tight">
          <p>${summary}</p>
          <p class="small">
            ${dotted(
              say("fact.since", { date: date(since) }),
              until && say("quietened.until", { date: date(until) }),
            )}
          </p>
          ${actionRow(
            button(say("quietened.hear"), summary, () =>
              context.act("hear_again", { id }, say("quietened.heard")),
            ),
          )}
        </li>`,
    )}
  </ul>`;

const choose = (context: PanelContext) =>
  button(say("told.choose"), say("told.title"), () => context.open(new NotificationsDialog()));

/** A notice for each target that the last send did not reach. */
export const failedSends = (context: PanelContext, { notifications }: Overview) =>
  notifications.failures.map(({ name, reason, since }) =>
    notice(
      reason === "gone" || !since
        ? say("told.gone", { name })
        : say("told.failed", { name, time: dayAndTime(since) }),
      "bad",
      choose(context),
    ),
  );

/** Who is told of alerts, with the buttons to choose and to send a test. */
export function toldSection(context: PanelContext, { notifications: { told } }: Overview) {
  const test = () => context.act("send_test_notification", {}, say("told.tested"));
  return section(
    say("told.title"),
    told.length
      ? html`<div class="card">
          <p>${say("told.these", { names: list(told) })}</p>
          ${actionRow(button(say("told.test"), list(told), test))}
        </div>`
      : html`<p class="card quiet">${say("told.nobody")}</p>`,
    choose(context),
  );
}
