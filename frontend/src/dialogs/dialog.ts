import { mdiClose } from "@mdi/js";
import { css, html, LitElement, nothing } from "lit";
import { query, state } from "lit/decorators.js";
import { errorText } from "../data/hass";
import type { PanelContext } from "../context";
import { sharedStyles } from "../styles";
import { say } from "../text";
import { icon, notice, type Content } from "../ui/parts";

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
      form > header {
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

  protected close(): void {
    this.dialog.close();
  }

  /** Cancel, and the main button. */
  protected buttons(text: string, enabled = true) {
    return html`<button type="button" @click=${this.close}>${say("dialog.cancel")}</button>
      <button class="filled" ?disabled=${!enabled} aria-disabled=${this.busy}>${text}</button>`;
  }

  override firstUpdated(): void {
    this.dialog.showModal();
  }

  override render() {
    return html`<dialog aria-labelledby="heading" @close=${() => this.remove()}>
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
          ${this.error ? notice(this.error, "bad") : nothing}
          <div class="row">${this.footer()}</div>
        </footer>
      </form>
    </dialog>`;
  }

  private async submitted(event: Event): Promise<void> {
    event.preventDefault();
    if (this.busy) return;
    [this.busy, this.error] = [true, ""];
    try {
      await this.submit();
    } catch (error) {
      this.error = errorText(error);
    } finally {
      this.busy = false;
    }
  }
}
