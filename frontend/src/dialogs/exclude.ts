import { html } from "lit";
import { customElement, state } from "lit/decorators.js";
import { DAY_SECONDS, isoDateTime } from "../format";
import { field } from "../ui/fields";
import { Dialog } from "./dialog";

@customElement("home-rhythms-exclude-dialog")
export class ExcludeDialog extends Dialog {
  protected heading = "Exclude a period";

  // Without an offset, which the action reads on the home's clock.
  @state() private start: string;
  @state() private end: string;
  @state() private reason = "";

  /** Proposes a finding's period or, by default, the last day. */
  constructor(period?: { start: string; end: string | null }) {
    super();
    this.start = isoDateTime(period?.start ?? Date.now() - DAY_SECONDS * 1000);
    this.end = isoDateTime(period?.end ?? Date.now());
  }

  protected body() {
    const moment = { type: "datetime-local", required: true } as const;
    return html`<p class="quiet">
        Nothing is learned from this period. Its events are kept, and you can include it again on
        the Now tab.
      </p>
      <div class="fields">
        ${field("From", this.start, (start) => (this.start = start), moment)}
        ${field("Until", this.end, (end) => (this.end = end), { ...moment, min: this.start })}
        ${field("Reason (optional)", this.reason, (reason) => (this.reason = reason), {
          placeholder: "Guests, illness, builders",
        })}
      </div>`;
  }

  protected footer() {
    return this.buttons("Exclude");
  }

  protected async submit() {
    const { start, end, reason, shell } = this;
    const { id } = await shell.ask<{ id: string }>("exclude_period", { start, end, reason });
    this.close();
    shell.tell("Period excluded", () => shell.act("restore", { id }, "Period included again"));
  }
}
