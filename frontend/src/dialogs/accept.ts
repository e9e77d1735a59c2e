import { html } from "lit";
import { customElement } from "lit/decorators.js";
import type { Finding } from "../data/types";
import { say } from "../text";
import { Dialog } from "./dialog";

/** Asks first, because unlike a dismissal this changes what is learned. */
@customElement("home-rhythms-accept-dialog")
export class AcceptDialog extends Dialog {
  protected heading = say("accept.title");

  constructor(private readonly finding: Finding) {
    super();
  }

  protected body() {
    return html`<p>${this.finding.summary}</p>
      <p class="quiet">${say("accept.hint")}</p>`;
  }

  protected footer() {
    return this.buttons(say("accept.submit"));
  }

  protected async submit() {
    await this.context.call("accept_new_normal", { id: this.finding.id });
    this.close();
    this.context.tell(say("accept.done"));
  }
}
