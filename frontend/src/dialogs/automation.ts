import { Task } from "@lit/task";
import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { errorText } from "../data/hass";
import type { Automation, Draft, Savable, Suggestion } from "../data/patterns";
import { proposalInWords } from "../findings/suggestion";
import { automationEditor } from "../links";
import { say } from "../text";
import { list } from "../text/format";
import { viewer } from "../text/viewer";
import { checkbox } from "../ui/fields";
import { notice, type Content } from "../ui/parts";
import { Dialog } from "./dialog";

interface Saved {
  automations: Automation[];
  sentence: string;
}

/** Says what automations will do and how that would have gone. Only its button saves them. */
abstract class AutomationDialog extends Dialog {
  @state() protected saved?: Saved;

  /** Saves what is shown. */
  protected abstract save(): Promise<Saved>;
  /** The footer until then. */
  protected abstract choices(): Content;

  /** `unsaved` says, or lets the user choose, how it will be saved. */
  protected review(proposal: Savable, unsaved: Content) {
    const others = proposal.related_automations.map((id) => this.context.nameOf(id));
    const related = say("automation.related", { count: others.length, names: list(others) });
    return html`${proposalInWords(proposal)} ${others.length ? notice(related, "warning") : nothing}
      <div role="status" class="stack">${this.saved ? outcome(this.saved) : unsaved}</div>
      <p class="small">${proposal.note}</p>
      <details>
        <summary>${say("automation.yaml")}</summary>
        <pre tabindex="0">${proposal.yaml}</pre>
      </details>`;
  }

  protected footer() {
    if (!this.saved) return this.choices();
    const [only, ...more] = this.saved.automations;
    return html`<button type="button" @click=${this.close}>${say("dialog.done")}</button> ${
        more.length
          ? nothing
          : html`<a class="button filled" href=${automationEditor(only!.id)}
              >${say("automation.open")}</a
            >`
      }`;
  }

  protected async submit() {
    if (this.saved) return;
    this.saved = await this.save();
    await this.updateComplete;
    this.renderRoot.querySelector("[role=status]")?.scrollIntoView({ block: "nearest" });
    this.renderRoot.querySelector<HTMLElement>("a")?.focus();
  }
}

/** One automation's link is the dialog's main button. Several need their names. */
const outcome = ({ sentence, automations }: Saved): Content => [
  notice(sentence, "good"),
  automations.length > 1
    ? automations.map(
        ({ id, alias }) =>
          html`<a class="text" href=${automationEditor(id)}
            >${say("automation.open_named", { name: alias })}</a
          >`,
      )
    : nothing,
];

/** The draft of a pattern or a routine. */
@customElement("home-rhythms-draft-dialog")
export class DraftDialog extends AutomationDialog {
  protected heading = say("draft.title");

  private readonly draft = new Task(this, {
    args: () => [viewer.hour12],
    task: () => this.context.callForResponse<Draft>("draft_automation", this.finding),
    onComplete: ({ automation, automation_entity_id }) => {
      const state = this.context.hass.states[automation_entity_id ?? ""]?.state;
      if (state !== "on" && state !== "off") return;
      this.saved ??= { automations: [automation], sentence: say("draft.saved_before") };
    },
  });

  constructor(private readonly finding: { pattern_id: string } | { event: string }) {
    super();
  }

  protected body() {
    return html`${this.draft.render({
      pending: () => html`<p class="quiet">${say("dialog.trying")}</p>`,
      error: (error) => notice(errorText(error), "bad"),
      complete: (draft) => {
        const others = draft.related_automations.filter((id) => id !== draft.automation_entity_id);
        const proposal = { ...draft, related_automations: others };
        return this.review(proposal, notice(say("draft.unsaved")));
      },
    })}`;
  }

  protected choices() {
    return this.buttons(say("automation.save", { count: 1 }), this.draft.value !== undefined);
  }

  protected async save() {
    const fields = { ...this.finding, save: true };
    const { automation } = await this.context.callForResponse<Draft>("draft_automation", fields);
    return { automations: [automation], sentence: say("automation.saved_off", { count: 1 }) };
  }
}

/** A suggestion that has automations. */
@customElement("home-rhythms-suggestion-dialog")
export class SuggestionDialog extends AutomationDialog {
  protected heading = say("suggestion.title");

  @state() private enabled: boolean;

  constructor(
    private readonly suggestion: Suggestion & Savable,
    private readonly on: { changed(): void; declined(): void },
  ) {
    super();
    // After a warning, switching on is left to the user.
    this.enabled = !suggestion.warnings.length && !suggestion.related_automations.length;
  }

  protected body() {
    const choice = checkbox(say("suggestion.enable"), this.enabled, (on) => (this.enabled = on));
    return [html`<h3>${this.suggestion.name}</h3>`, this.review(this.suggestion, choice)];
  }

  protected choices() {
    const decline = () => {
      this.close();
      this.on.declined();
    };
    const count = this.suggestion.automations.length;
    return this.buttons(say("automation.save", { count }), true, [
      say("suggestion.decline"),
      decline,
    ]);
  }

  protected async save() {
    const {
      suggestion: { id, automations },
      enabled,
    } = this;
    try {
      await this.context.callForResponse("save_suggestion", { id, automations, enabled });
    } finally {
      // A refusal can mean that the suggestion has changed, so the list is read again either way.
      this.on.changed();
    }
    const key = enabled ? "automation.saved_on" : "automation.saved_off";
    return { automations, sentence: say(key, { count: automations.length }) };
  }
}
