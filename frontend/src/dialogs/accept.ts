import { html } from "lit";
import { customElement } from "lit/decorators.js";
import type { Finding } from "../data/types";
import { Dialog } from "./dialog";

/** Asks first, because unlike a dismissal this changes what is learned. */
@customElement("home-rhythms-accept-dialog")
export class AcceptDialog extends Dialog {
  protected heading = "Accept as the new normal?";

  constructor(private readonly finding: Finding) {
    super();
  }

  protected body() {
    return html`<p>${this.finding.summary}</p>
      <p class="quiet">
        The deviation closes, and the next cycle learns from it, so that the same is not reported
        again. To only hide it, dismiss it instead.
      </p>`;
  }

  protected footer() {
    return this.buttons("Accept");
  }

  protected async submit() {
    await this.shell.call("accept_new_normal", { id: this.finding.id });
    this.close();
    this.shell.tell("Accepted as the new normal");
  }
}
