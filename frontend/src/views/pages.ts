import { Task, TaskStatus } from "@lit/task";
import { html, nothing } from "lit";
import { createRef, ref } from "lit/directives/ref.js";
import { errorText } from "../data/hass";
import type { Page } from "../data/types";
import { pager } from "../ui/fields";
import { notice, type Content } from "../ui/parts";
import type { View } from "./view";

/** Holds the one page of a list that is on show, and reads no other. */
export class Pages<Row> {
  private offset = 0;
  private filters = "";
  /** The last page read stays on show until the next one arrives. */
  private shown?: Page<Row> & { offset: number };
  private readonly task: Task;
  private readonly box = createRef<HTMLElement>();

  /** Nothing is read while `query` returns null. */
  constructor(
    private readonly view: View,
    private readonly command: string,
    private readonly limit: number,
    query: () => object | null = () => ({}),
  ) {
    this.task = new Task(view, {
      args: () => {
        const filters = JSON.stringify(query());
        if (filters !== this.filters) [this.filters, this.offset] = [filters, 0];
        return [filters, this.offset, view.overview];
      },
      task: (_, { signal }) => this.read(query(), signal),
    });
  }

  get total(): number | undefined {
    return this.shown?.total;
  }

  get failed(): boolean {
    return this.task.status === TaskStatus.ERROR;
  }

  render(things: string, rows: (rows: Row[]) => Content, whenEmpty: Content) {
    const { shown, task, limit } = this;
    const body = this.failed
      ? notice(
          errorText(task.error),
          "bad",
          html`<button @click=${() => task.run()}>Try again</button>`,
        )
      : !shown
        ? html`<p class="quiet loading">Loading…</p>`
        : shown.total
          ? [rows(shown.rows), pager(things, { ...shown, limit }, (to) => this.turn(to))]
          : whenEmpty;
    const busy = task.status === TaskStatus.PENDING;
    return html`<div class="stack pages" tabindex="-1" aria-busy=${busy} ${ref(this.box)}>
      ${body}
      <span class="unseen" role="status">${shown ? `${things}: ${shown.total}` : nothing}</span>
    </div>`;
  }

  private async read(query: object | null, signal: AbortSignal): Promise<void> {
    if (query === null) return;
    const { offset, limit } = this;
    const page = await this.view.shell.send<Page<Row>>(this.command, { ...query, offset, limit });
    signal.throwIfAborted();
    if (page.rows.length || !offset) {
      this.keepFocus();
      this.shown = { ...page, offset };
    } else {
      // The last row of the last page has gone.
      this.offset = Math.max(0, Math.ceil(page.total / limit) - 1) * limit;
    }
  }

  private turn(offset: number): void {
    this.offset = offset;
    this.view.requestUpdate();
    this.box.value?.focus({ preventScroll: true });
    if (this.box.value!.getBoundingClientRect().top < 0) this.box.value!.scrollIntoView();
  }

  /** A row may go, and its pressed button with it. The keyboard then goes on from the list. */
  private keepFocus(): void {
    const focused = this.view.shadowRoot!.activeElement;
    if (!focused || !this.box.value?.contains(focused)) return;
    requestAnimationFrame(
      () => focused.isConnected || this.box.value?.focus({ preventScroll: true }),
    );
  }
}
