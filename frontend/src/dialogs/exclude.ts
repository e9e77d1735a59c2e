import { html } from "lit";
import { customElement, state } from "lit/decorators.js";
import { say } from "../text";
import { DAY_SECONDS, isoDateTime } from "../text/format";
import { field } from "../ui/fields";
import { Dialog } from "./dialog";

@customElement("home-rhythms-exclude-dialog")
export class ExcludeDialog extends Dialog {
  protected heading = say("exclude.title");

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
    return html`<p class="quiet">${say("exclude.hint")}</p>
      <div class="fields">
        ${field(say("exclude.from"), this.start, (start) => (this.start = start), { ...moment, name: "start" })}
        ${field(say("exclude.until"), this.end, (end) => (this.end = end), { ...moment, min: this.start, name: "end" })}
        ${field(say("exclude.reason"), this.reason, (reason) => (this.reason = reason), {
          placeholder: say("exclude.reason_example"),
          name: "reason",
        })}
      </div>`;
  }

  protected footer() {
    return this.buttons(say("exclude.submit"));
  }

  protected async submit() {
    const { start, end, reason, context } = this;
    const { id } = await context.call<{ id: string }>(
      "exclude_period",
      // To the end of the last minute, so that a period within one minute is not empty.
      { start, end: `${end}:59`, reason },
      { returnResponse: true },
    );
    this.close();
    context.tell(say("exclude.done"), () => context.act("restore", { id }, say("exclude.undone")));
  }
}
