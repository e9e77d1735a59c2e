import { html } from "lit";
import { customElement, state } from "lit/decorators.js";
import { field } from "../ui/fields";
import { Dialog } from "./dialog";

@customElement("home-rhythms-fact-dialog")
export class FactDialog extends Dialog {
  protected heading = "Record a fact";

  @state() private fact = { subject: "", predicate: "", value: "", valid_from: "" };

  protected body() {
    const set = (name: keyof FactDialog["fact"]) => (text: string) =>
      (this.fact = { ...this.fact, [name]: text });
    const text = (label: string, name: keyof FactDialog["fact"], placeholder: string) =>
      field(label, this.fact[name], set(name), { required: true, placeholder });
    return html`${text("About", "subject", "Dishwasher")}
    ${text("What of it", "predicate", "filter")} ${text("Is", "value", "changed")}
    ${field("Since (now if empty)", this.fact.valid_from, set("valid_from"), { type: "date" })}`;
  }

  protected footer() {
    return this.buttons("Record");
  }

  protected async submit() {
    await this.shell.call("record_fact", this.fact);
    this.close();
    this.shell.tell("Recorded");
  }
}
