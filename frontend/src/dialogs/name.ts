import { html } from "lit";
import { customElement, state } from "lit/decorators.js";
import type { Sequence } from "../data/patterns";
import { dotted, say } from "../text";
import { field } from "../ui/fields";
import { Dialog } from "./dialog";

/** Gives a sequence the user's own name, or takes it away. */
@customElement("home-rhythms-name-dialog")
export class NameDialog extends Dialog {
  protected heading = say("name.title");

  @state() private name: string;

  constructor(private readonly sequence: Sequence) {
    super();
    this.name = sequence.name ?? "";
  }

  override firstUpdated(): void {
    super.firstUpdated();
    this.renderRoot.querySelector("input")!.select();
  }

  protected body() {
    const options = {
      name: "name",
      placeholder: this.sequence.name ? undefined : this.sequence.title,
    };
    return html`<p class="quiet">${dotted(...this.sequence.steps.map((step) => step.label))}</p>
      ${field(say("name.label"), this.name, (name) => (this.name = name), options)}`;
  }

  protected footer() {
    return this.buttons(say("name.submit"));
  }

  protected async submit() {
    await this.context.call("name_sequence", { id: this.sequence.id, name: this.name.trim() });
    this.close();
  }
}
