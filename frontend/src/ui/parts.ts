/** Small pieces of markup that every view uses. */
import { mdiAlertCircleOutline, mdiInformationOutline } from "@mdi/js";
import { html, nothing, type TemplateResult } from "lit";

export type Content = TemplateResult | string | typeof nothing | Content[];
export type Tone = "good" | "warning" | "bad" | "info" | "neutral";

export const icon = (path: string) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${path} /></svg>`;

export const chip = (text: string, tone: Tone) => html`<span class="chip ${tone}">${text}</span>`;

export const badge = (path: string, tone: Tone) =>
  html`<span class="badge ${tone}">${icon(path)}</span>`;

export function notice(text: Content, tone: Tone = "info", action: Content = nothing) {
  const calm = tone !== "bad" && tone !== "warning";
  return html`<div class="notice ${tone}" role=${tone === "bad" ? "alert" : nothing}>
    ${icon(calm ? mdiInformationOutline : mdiAlertCircleOutline)}
    <span class="text">${text}</span>${action}
  </div>`;
}

/** The card that stands in for a list with nothing in it. */
export const empty = (path: string, title: string, explanation: string) =>
  html`<div class="card empty">
    ${icon(path)}
    <h3>${title}</h3>
    <p class="quiet">${explanation}</p>
  </div>`;

export const grid = (cards: unknown) => html`<div class="grid">${cards}</div>`;

/** One card, with each `<li>` as a row. */
export const cardList = (items: unknown, { dense = false } = {}) =>
  html`<ul class="card list ${dense ? "dense" : ""}">
    ${items}
  </ul>`;

export const section = (title: string, body: Content, aside: Content = nothing) =>
  html`<section class="stack" aria-label=${title}>
    <div class="row spread">
      <h2>${title}</h2>
      ${aside}
    </div>
    ${body}
  </section>`;

/** A section that starts folded away. */
export const foldedSection = (
  title: string,
  unfolded: boolean,
  onToggle: (unfolded: boolean) => void,
  body: () => Content,
) =>
  html`<details
    class="folded"
    .open=${unfolded}
    @toggle=${(event: Event) => onToggle((event.target as HTMLDetailsElement).open)}
  >
    <summary><h2>${title}</h2></summary>
    <div class="stack">${unfolded ? body() : nothing}</div>
  </details>`;

/** A few large values, each with its meaning under it. */
export const figures = (rows: [value: string, meaning: string][]) =>
  html`<dl class="figures">
    ${rows.map(
      ([value, meaning]) =>
        html`<div>
          <dt class="small">${meaning}</dt>
          <dd>${value}</dd>
        </div>`,
    )}
  </dl>`;

export const actionRow = (actions: Content) =>
  actions === nothing ? nothing : html`<div class="actions">${actions}</div>`;
