/** The suggestions of the Patterns view, with their buttons. */
import { html, nothing } from "lit";
import type { PanelContext } from "../context";
import type { Savable, Suggestion } from "../data/patterns";
import type { Page } from "../data/types";
import { SuggestionDialog } from "../dialogs/automation";
import { suggestionList } from "../findings/suggestion";
import { automationEditor, AUTOMATIONS } from "../links";
import { say, sentences } from "../text";
import { actionRow, type Content } from "../ui/parts";
import { button, dismiss, dismissButton } from "./actions";
import { PagedList } from "./paged-list";
import type { View } from "./view";

type Row = Suggestion & Savable;

// Few enough to stand beside the day's sequences.
const PAGE_SIZE = 4;

async function read(context: PanelContext, fields: object): Promise<Page<Row>> {
  type Found = { suggestions: Row[]; total: number };
  const found = await context.callForResponse<Found>("list_suggestions", { ...fields });
  return { rows: found.suggestions, total: found.total };
}

/** They can take seconds to work out, so they are a list of their own that nothing waits for. */
export class Suggestions {
  private readonly list: PagedList<Row>;

  constructor(
    private readonly view: View,
    query: () => object,
  ) {
    // An import sends many overviews, and each would ask for the work anew.
    const whenIdle = () => (view.overview.importing ? null : query());
    this.list = new PagedList(view, (fields) => read(view.context, fields), PAGE_SIZE, whenIdle);
  }

  get total(): number | undefined {
    return this.list.total;
  }

  render(whenEmpty: string) {
    const quiet = (text: string) => html`<p class="card quiet">${text}</p>`;
    return this.list.render(
      say("suggestions.title"),
      (rows) => suggestionList(rows, (row) => [inWords(row), actionRow(this.actions(row))]),
      quiet(whenEmpty),
      quiet(say("suggestions.working")),
    );
  }

  private actions(row: Row): Content {
    const { context } = this.view;
    const { id, name, dismissed, automations } = row;
    if (dismissed) return dismissButton(context, id, true, name);
    if (!automations.length) return [editorLink(row), dismissButton(context, id, false, name)];
    const on = { changed: () => this.list.refresh(), declined: () => dismiss(context, id) };
    const review = () => context.open(new SuggestionDialog(row, on));
    return [
      button(say("suggestion.review"), name, review),
      button(say("suggestion.decline"), name, on.declined),
    ];
  }
}

const inWords = ({ words }: Row) =>
  words.length ? html`<p class="quiet">${sentences(...words)}</p>` : nothing;

/** An automation that has no id cannot be opened in the editor, so its link is to the list. */
function editorLink({ automation_id: id, automation_name: name }: Row): Content {
  if (!name) return nothing;
  return html`<a
    class="button"
    href=${id ? automationEditor(id) : AUTOMATIONS}
    aria-description=${name}
    >${id ? say("automation.open") : say("automation.list")}</a
  >`;
}
