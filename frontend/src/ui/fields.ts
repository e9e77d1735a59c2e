/** Labelled inputs. */
import { mdiChevronLeft, mdiChevronRight } from "@mdi/js";
import { html, nothing } from "lit";
import { say, type Choice } from "../text";
import { icon } from "./parts";

// Long enough to finish a word, so that a search is one request and not one for each letter.
export const TYPING_PAUSE_MS = 250;

/** The list with an item put in or taken out, as its checkbox was. */
export const toggled = <T>(list: T[], item: T, wanted: boolean) =>
  wanted ? [...list, item] : list.filter((other) => other !== item);

const input = (event: Event) => event.target as HTMLInputElement;

export function select(
  label: string,
  value: string,
  choices: readonly Choice[],
  onChange: (value: string) => void,
) {
  return html`<label class="field">
    <span class="small">${label}</span>
    <select @change=${(event: Event) => onChange(input(event).value)}>
      ${choices.map(
        ([key, text]) => html`<option value=${key} .selected=${key === value}>${text}</option>`,
      )}
    </select>
  </label>`;
}

interface FieldOptions {
  type?: "text" | "search" | "date" | "time" | "datetime-local" | "number";
  required?: boolean;
  placeholder?: string;
  min?: string;
  max?: string;
  /** The field of the request that it fills, by which a refusal finds its label. */
  name?: string;
}

export function field(
  label: string,
  value: string,
  onInput: (value: string) => void,
  { type = "text", required = false, placeholder, min, max, name }: FieldOptions = {},
) {
  return html`<label class="field ${type === "text" || type === "search" ? "wide" : ""}">
    <span class="small">${label}</span>
    <input
      type=${type}
      .value=${value}
      ?required=${required}
      placeholder=${placeholder ?? nothing}
      min=${min ?? nothing}
      max=${max ?? nothing}
      name=${name ?? nothing}
      @input=${(event: Event) => onInput(input(event).value)}
    />
  </label>`;
}

export function checkbox(label: string, checked: boolean, onChange: (checked: boolean) => void) {
  return html`<label class="check">
    <input
      type="checkbox"
      .checked=${checked}
      @change=${(event: Event) => onChange(input(event).checked)}
    />
    <span class="text">${label}</span>
  </label>`;
}

/** The position in a list, with buttons to turn its pages. */
export function pager(
  listName: string,
  { offset, limit, total }: { offset: number; limit: number; total: number },
  onChange: (offset: number) => void,
) {
  if (total <= limit) return nothing;
  // A disabled button would drop the keyboard's focus on reaching the last page.
  const step = (label: string, path: string, to: number) => {
    const possible = to >= 0 && to < total;
    return html`<button
      class="round"
      aria-label=${label}
      aria-disabled=${!possible}
      @click=${() => possible && onChange(to)}
    >
      ${icon(path)}
    </button>`;
  };
  return html`<nav class="row pager" aria-label=${say("list.pages", { list: listName })}>
    <span class="quiet" role="status">
      ${say("list.position", { first: offset + 1, last: Math.min(offset + limit, total), total })}
    </span>
    ${step(say("list.previous"), mdiChevronLeft, offset - limit)}
    ${step(say("list.next"), mdiChevronRight, offset + limit)}
  </nav>`;
}
