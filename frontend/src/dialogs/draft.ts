import { Task } from "@lit/task";
import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { errorText } from "../data/hass";
import type { Draft } from "../data/types";
import { counted, number } from "../format";
import { figures, notice } from "../ui/parts";
import { Dialog } from "./dialog";

/** Shows a drafted automation and its record. Only the button saves it. */
@customElement("home-rhythms-draft-dialog")
export class DraftDialog extends Dialog {
  protected heading = "Draft an automation";

  @state() private saved?: Draft;
  private readonly draft = new Task(this, {
    args: () => [],
    task: () => this.shell.ask<Draft>("draft_automation", this.finding),
  });

  constructor(private readonly finding: { pattern_id: string } | { event: string }) {
    super();
  }

  protected body() {
    return html`${this.draft.render({
      pending: () => html`<p class="quiet">Trying it on the stored history…</p>`,
      error: (error) => notice(errorText(error), "bad"),
      complete: (draft) => this.review(draft),
    })}`;
  }

  private review({ automation, backtest, yaml, note, related_automations: related }: Draft) {
    const others = related.filter((id) => id !== this.existing?.automation_entity_id);
    return html`<h3>${automation.alias}</h3>
      <p class="quiet">Over ${counted(backtest.days, "day")} of history:</p>
      ${figures([
        [number(backtest.fired), "would have fired"],
        [number(backtest.right), "were right"],
        [number(backtest.missed), "happened without it"],
      ])}
      <p class="small">${note}</p>
      <details>
        <summary>YAML</summary>
        <pre>${yaml}</pre>
      </details>
      ${
        others.length
          ? notice(
              `Other automations already use this device: ${others.map((id) => this.shell.nameOf(id)).join(", ")}.`,
              "warning",
            )
          : nothing
      }
      <div role="status">${this.outcome()}</div>`;
  }

  private outcome() {
    if (this.saved)
      return notice("Saved, and switched off. Turn it on when you are ready.", "good");
    return notice(
      this.existing
        ? "This automation has been saved before."
        : "It is saved switched off, and does nothing until you turn it on.",
    );
  }

  private get existing(): Draft | undefined {
    const draft = this.draft.value;
    const state = this.shell.hass.states[draft?.automation_entity_id ?? ""]?.state;
    return this.saved ?? (state === "on" || state === "off" ? draft : undefined);
  }

  protected footer() {
    if (!this.existing) return this.buttons("Save automation", this.draft.value !== undefined);
    const id = encodeURIComponent(this.existing.automation.id);
    return html`<button type="button" @click=${this.close}>Done</button>
      <a class="button filled" href="/config/automation/edit/${id}">Open automation</a>`;
  }

  protected async submit() {
    this.saved = await this.shell.ask<Draft>("draft_automation", { ...this.finding, save: true });
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>("a.filled")?.focus();
  }
}
