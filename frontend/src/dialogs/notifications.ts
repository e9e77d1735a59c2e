import { Task } from "@lit/task";
import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { errorText } from "../data/hass";
import type { NotificationChoice, NotifyTarget } from "../data/types";
import { say } from "../text";
import { checkbox, field, toggled } from "../ui/fields";
import { notice } from "../ui/parts";
import { Dialog } from "./dialog";

type TargetField = "notify_targets" | "escalation_targets";

/** Chooses who is told of alerts and when, and tries that out. */
@customElement("home-rhythms-notifications-dialog")
export class NotificationsDialog extends Dialog {
  protected heading = say("told.title");

  @state() private choice?: NotificationChoice;
  @state() private tested = false;
  private readonly targets = new Task(this, {
    args: () => [],
    task: async () => {
      const { targets, choice } = await this.context.send<{
        targets: NotifyTarget[];
        choice: NotificationChoice;
      }>("notifications", {});
      this.choice = choice;
      // A target that has gone must be listed, or it could not be taken out.
      const gone = [...new Set([...choice.notify_targets, ...choice.escalation_targets])]
        .filter((id) => !targets.some((target) => target.id === id))
        .map((id) => ({ id, name: say("told.gone_target", { name: id }), buttons: true }));
      return [...targets, ...gone];
    },
  });

  private change(changes: Partial<NotificationChoice>): void {
    [this.choice, this.tested] = [{ ...this.choice!, ...changes }, false];
  }

  protected body() {
    return html`${this.targets.render({
      pending: () => html`<p class="quiet">${say("list.loading")}</p>`,
      error: (error) => notice(errorText(error), "bad"),
      complete: (targets) => this.form(targets, this.choice!),
    })}`;
  }

  private form(targets: readonly NotifyTarget[], choice: NotificationChoice) {
    const others = targets.filter(({ id }) => !choice.notify_targets.includes(id));
    const quiet = (label: string, name: "quiet_from" | "quiet_until") =>
      field(label, choice[name].slice(0, 5), (time) => this.change({ [name]: time }), {
        type: "time",
        required: true,
        name,
      });
    const flag = (label: string, name: "weekly_summary" | "visits_expected") =>
      checkbox(label, choice[name], (wanted) => this.change({ [name]: wanted }));
    return html`${targets.some((target) => target.buttons) ? nothing : notice(say("told.no_phone"))}
      ${this.boxes(say("told.first"), "notify_targets", targets)}
      ${choice.notify_targets.length ? this.boxes(say("told.second"), "escalation_targets", others) : nothing}
      ${choice.escalation_targets.length ? this.delayField(choice) : nothing}
      <div class="stack tight">
        <div class="fields">
          ${quiet(say("told.quiet_from"), "quiet_from")}
          ${quiet(say("told.quiet_until"), "quiet_until")}
        </div>
        <p class="small">${say("told.quiet_hint")}</p>
      </div>
      <div class="boxes">
        ${flag(say("told.weekly"), "weekly_summary")} ${flag(say("told.visits"), "visits_expected")}
      </div>`;
  }

  private delayField({ escalation_minutes }: NotificationChoice) {
    const set = (text: string) => this.change({ escalation_minutes: text });
    const rules = { type: "number", min: "1", required: true, name: "escalation_minutes" } as const;
    return field(say("told.after"), `${escalation_minutes}`, set, rules);
  }

  private boxes(legend: string, name: TargetField, targets: readonly NotifyTarget[]) {
    if (!targets.length) return nothing;
    return html`<fieldset>
      <legend class="small">${legend}</legend>
      <div class="boxes">
        ${targets.map((target) =>
          checkbox(
            target.buttons ? target.name : say("told.no_buttons", { name: target.name }),
            this.choice![name].includes(target.id),
            (wanted) => this.choose(name, target.id, wanted),
          ),
        )}
      </div>
    </fieldset>`;
  }

  /** The second to be told needs a first, and is not one of them. */
  private choose(name: TargetField, id: string, wanted: boolean): void {
    this.change({ [name]: toggled(this.choice![name], id, wanted) });
    const { notify_targets: first, escalation_targets: second } = this.choice!;
    this.change({ escalation_targets: second.filter((id) => first.length && !first.includes(id)) });
  }

  protected footer() {
    const { notify_targets = [], escalation_targets = [] } = this.choice ?? {};
    const targets = [...notify_targets, ...escalation_targets];
    const test = () =>
      this.attempt(async () => {
        this.tested = false;
        await this.context.call("send_test_notification", { targets });
        this.tested = true;
      });
    return html`<span class="small" role="status">${this.tested ? say("told.tested") : ""}</span>
      <button type="button" ?disabled=${!targets.length} @click=${test}>${say("told.test")}</button>
      ${this.buttons(say("told.save"), !!this.choice)}`;
  }

  protected async submit() {
    await this.context.send("choose_notifications", { choice: this.choice });
    this.close();
    this.context.tell(say("told.saved"));
  }
}
