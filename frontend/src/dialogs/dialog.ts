import { mdiClose } from "@mdi/js";
import { css, html, LitElement, nothing } from "lit";
import { query, state } from "lit/decorators.js";
import { errorText, refusesField } from "../data/hass";
import type { PanelContext } from "../context";
import { sharedStyles } from "../styles";
import { say } from "../text";
import { icon, notice, type Content } from "../ui/parts";

// Marks the entry in the browser's history that an open dialog adds, so that Back closes it.
const IN_HISTORY = "homeRhythmsDialog";

/** A modal form. The browser's own dialog traps the focus, closes on Escape and gives it back. */
export abstract class Dialog extends LitElement {
  static override styles = [
    sharedStyles,
    css`
      dialog {
        width: min(560px, 100vw - 24px);
        max-width: none;
        max-height: calc(100dvh - 48px);
        padding: 0;
        border: 0;
        border-radius: var(--ha-dialog-border-radius, 24px);
        background: var(--card-background-color);
        color: inherit;
      }
      dialog::backdrop {
        background: rgb(0 0 0 / 50%);
      }
      form {
        display: flex;
        flex-direction: column;
        max-height: inherit;
      }
      form > header.row {
        flex-wrap: nowrap;
        padding: 12px 12px 4px 24px;
      }
      form > div.stack {
        gap: 16px;
        padding: 4px 24px;
        overflow-y: auto;
      }
      form > div > * {
        flex: none;
      }
      footer {
        padding: 16px 24px;
      }
      footer > .row {
        justify-content: flex-end;
      }
      pre {
        margin: 0;
        padding: 12px;
        border-radius: 8px;
        background: var(--wash);
        font-size: 0.86em;
        overflow-x: auto;
      }
    `,
  ];

  context!: PanelContext;
  @state() private error = "";
  @state() private busy = false;
  @query("dialog") private dialog!: HTMLDialogElement;

  protected abstract heading: string;
  protected abstract body(): Content;
  /** What the main button does. Its error is shown in the dialog, which stays open. */
  protected abstract submit(): Promise<void>;
  protected abstract footer(): Content;

  /** What must be seen before the main button is pressed, however far the body is scrolled. */
  protected warning(): Content {
    return nothing;
  }

  protected close(): void {
    this.dialog.close();
  }

  /** Cancel, or another way out with what it does, and the main button. */
  protected buttons(
    text: string,
    enabled = true,
    [leave, onLeave] = [say("dialog.cancel"), () => this.close()],
  ) {
    return html`<button type="button" @click=${onLeave}>${leave}</button>
      <button class="filled" ?disabled=${!enabled} aria-disabled=${this.busy}>${text}</button>`;
  }

  override firstUpdated(): void {
    this.dialog.showModal();
    history.pushState({ [IN_HISTORY]: true }, "");
    addEventListener("popstate", this.wentBack);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener("popstate", this.wentBack);
    // Its link may have led away, and the panel may be shown again.
    this.remove();
  }

  /** The entry of the dialog before this one may be left only now. */
  private readonly wentBack = () => history.state?.[IN_HISTORY] || this.close();

  private closed(): void {
    this.remove();
    if (history.state?.[IN_HISTORY]) history.back();
  }

  /** Why a request failed. A value that broke the schema is named by its field's label. */
  protected explain(error: unknown): string {
    const inputs = [...this.renderRoot.querySelectorAll<HTMLInputElement>("input[name]")];
    const input = inputs.find(({ name }) => refusesField(error, name));
    if (!input) return errorText(error);
    const field = input.labels![0]!.textContent.trim();
    return input.type === "text"
      ? say("error.too_long", { field })
      : say("error.out_of_range", { field });
  }

  override render() {
    return html`<dialog aria-labelledby="heading" @close=${this.closed}>
      <form @submit=${this.submitted}>
        <header class="row spread">
          <h2 id="heading">${this.heading}</h2>
          <button
            type="button"
            class="round"
            aria-label=${say("dialog.close")}
            @click=${this.close}
          >
            ${icon(mdiClose)}
          </button>
        </header>
        <div class="stack">${this.body()}</div>
        <footer class="stack">
          ${this.error ? notice(this.error, "bad") : this.warning()}
          <div class="row">${this.footer()}</div>
        </footer>
      </form>
    </dialog>`;
  }

  private submitted(event: Event): void {
    event.preventDefault();
    void this.attempt(() => this.submit());
  }

  /** Does one thing at a time, and shows its error in the dialog. */
  protected async attempt(work: () => Promise<void>): Promise<void> {
    if (this.busy) return;
    [this.busy, this.error] = [true, ""];
    try {
      await work();
    } catch (error) {
      this.error = this.explain(error);
    } finally {
      this.busy = false;
    }
  }
}
