import { html } from "lit";
import { customElement, state } from "lit/decorators.js";
import { say } from "../text";
import { field } from "../ui/fields";
import { Dialog } from "./dialog";

@customElement("home-rhythms-fact-dialog")
export class FactDialog extends Dialog {
  protected heading = say("record.title");

  @state() private fact = { subject: "", predicate: "", value: "", valid_from: "" };

  protected body() {
    const set = (name: keyof FactDialog["fact"]) => (text: string) =>
      (this.fact = { ...this.fact, [name]: text });
    const text = (label: string, name: keyof FactDialog["fact"], placeholder: string) =>
      field(label, this.fact[name], set(name), { required: true, placeholder, name });
    return html`${text(say("record.subject"), "subject", say("record.subject_example"))}
    ${text(say("record.predicate"), "predicate", say("record.predicate_example"))}
    ${text(say("record.value"), "value", say("record.value_example"))}
    ${field(say("record.since"), this.fact.valid_from, set("valid_from"), { type: "date", name: "valid_from" })}`;
  }

  protected footer() {
    return this.buttons(say("record.submit"));
  }

  protected async submit() {
    await this.context.call("record_fact", this.fact);
    this.close();
    this.context.tell(say("record.done"));
  }
}
