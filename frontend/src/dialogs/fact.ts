import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import type { OwnFact } from "../data/types";
import { say, type Choice } from "../text";
import { isoDate } from "../text/format";
import { field, select } from "../ui/fields";
import type { Content } from "../ui/parts";
import { Dialog } from "./dialog";

const BLANK = { subject: "", predicate: "", value: "", occasion: "true", valid_from: "" };
type Form = typeof BLANK;

const formOf = ({ subject, predicate, value, occasion, valid_from }: OwnFact): Form => ({
  subject,
  predicate,
  value: `${value}`,
  occasion: `${occasion}`,
  valid_from: isoDate(valid_from),
});

/** Records a fact or, given one, corrects or deletes it. */
@customElement("home-rhythms-fact-dialog")
export class FactDialog extends Dialog {
  protected heading: string;

  @state() private form: Form;

  constructor(private readonly fact?: OwnFact) {
    super();
    this.heading = fact ? say("record.correct_title") : say("record.title");
    this.form = fact ? formOf(fact) : BLANK;
  }

  protected body() {
    const { form } = this;
    const set = (name: keyof Form) => (text: string) =>
      (this.form = { ...this.form, [name]: text });
    const text = (label: string, name: keyof Form, placeholder: string) =>
      field(label, form[name], set(name), { required: true, placeholder, name });
    const kinds: Choice[] = [
      ["true", say("record.occasion")],
      ["false", say("record.state")],
    ];
    return [
      text(say("record.subject"), "subject", say("record.subject_example")),
      text(say("record.predicate"), "predicate", say("record.predicate_example")),
      text(say("record.value"), "value", say("record.value_example")),
      select(say("facts.kind"), form.occasion, kinds, set("occasion")),
      field(
        this.fact ? say("record.date") : say("record.date_or_now"),
        form.valid_from,
        set("valid_from"),
        {
          type: "date",
          name: "valid_from",
          required: !!this.fact,
        },
      ),
    ];
  }

  protected footer(): Content {
    const { fact } = this;
    const remove = () =>
      this.attempt(() => this.finish("delete_fact", { id: fact!.id }, say("record.deleted")));
    return [
      fact
        ? html`<button type="button" style="margin-inline-end: auto" @click=${remove}>
            ${say("record.delete")}
          </button>`
        : nothing,
      this.buttons(fact ? say("record.save") : say("record.submit")),
    ];
  }

  protected submit() {
    const { fact, form } = this;
    if (!fact) return this.finish("record_fact", form, say("record.done"));
    // What was not touched is not sent, so a date keeps its time of day and a draw its unit.
    const before: Record<string, string> = formOf(fact);
    const changes = Object.entries(form).filter(([name, text]) => text !== before[name]);
    const fields = { id: fact.id, ...Object.fromEntries(changes) };
    return this.finish("correct_fact", fields, say("record.corrected"));
  }

  private async finish(action: string, fields: Record<string, string>, done: string) {
    await this.context.call(action, fields);
    this.close();
    this.context.tell(done);
  }
}
