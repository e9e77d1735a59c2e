import { Task } from "@lit/task";
import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { errorText } from "../data/hass";
import type { Draft } from "../data/types";
import { say } from "../text";
import { list, number } from "../text/format";
import { viewer } from "../text/viewer";
import { figures, notice } from "../ui/parts";
import { Dialog } from "./dialog";

/** Shows a drafted automation and its backtest. Only the button saves it. */
@customElement("home-rhythms-draft-dialog")
export class DraftDialog extends Dialog {
  protected heading = say("draft.title");

  @state() private saved?: Draft;
  private readonly draft = new Task(this, {
    args: () => [viewer.hour12],
    task: () => this.context.callForResponse<Draft>("draft_automation", this.finding),
  });

  constructor(private readonly finding: { pattern_id: string } | { event: string }) {
    super();
  }

  protected body() {
    return html`${this.draft.render({
      pending: () => html`<p class="quiet">${say("dialog.trying")}</p>`,
      error: (error) => notice(errorText(error), "bad"),
      complete: (draft) => this.review(draft),
    })}`;
  }

  private review({ automation, backtest, yaml, note, related_automations: related }: Draft) {
    const others = related.filter((id) => id !== this.existing?.automation_entity_id);
    return html`<h3>${automation.alias}</h3>
      <p class="quiet">${say("draft.history", { count: backtest.days })}</p>
      ${figures([
        [number(backtest.fired), say("draft.fired")],
        [number(backtest.right), say("draft.right", { count: backtest.right })],
        [number(backtest.missed), say("draft.missed")],
      ])}
      <p class="small">${note}</p>
      <details>
        <summary>${say("draft.yaml")}</summary>
        <pre>${yaml}</pre>
      </details>
      ${
        others.length
          ? notice(
              say("draft.related", {
                count: others.length,
                names: list(others.map((id) => this.context.nameOf(id))),
              }),
              "warning",
            )
          : nothing
      }
      <div role="status">${this.outcome()}</div>`;
  }

  private outcome() {
    if (this.saved) return notice(say("draft.saved"), "good");
    return notice(this.existing ? say("draft.saved_before") : say("draft.unsaved"));
  }

  private get existing(): Draft | undefined {
    const draft = this.draft.value;
    const state = this.context.hass.states[draft?.automation_entity_id ?? ""]?.state;
    return this.saved ?? (state === "on" || state === "off" ? draft : undefined);
  }

  protected footer() {
    if (!this.existing) return this.buttons(say("draft.submit"), this.draft.value !== undefined);
    const id = encodeURIComponent(this.existing.automation.id);
    return html`<button type="button" @click=${this.close}>${say("dialog.done")}</button>
      <a class="button filled" href="/config/automation/edit/${id}">${say("draft.open")}</a>`;
  }

  protected async submit() {
    this.saved = await this.context.callForResponse<Draft>("draft_automation", {
      ...this.finding,
      save: true,
    });
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>("a.filled")?.focus();
  }
}
