import { Task, TaskStatus } from "@lit/task";
import { html, nothing, type ReactiveController } from "lit";
import { createRef, ref } from "lit/directives/ref.js";
import { errorText } from "../data/hass";
import type { Finding, Page } from "../data/types";
import { say } from "../text";
import { pager } from "../ui/fields";
import { notice, type Content } from "../ui/parts";
import type { View } from "./view";

// An open finding's sentence counts in minutes at the finest: "open for 25 minutes".
const REFRESH_MS = 60 * 1000;

/** Whether a row is an open finding or alert, or the card of something that has one. */
function hasOpenFinding(row: Partial<Finding> & { finding?: Finding | null }): boolean {
  return (row.finding ?? row).open === true;
}

/** Holds the one page of a list that is on show, and reads no other. */
export class PagedList<Row extends object> implements ReactiveController {
  private offset = 0;
  private filters = "";
  /** The last page read stays on show until the next one arrives. */
  private shown?: Page<Row> & { offset: number; filters: string };
  private timer?: number;
  private readonly task: Task;
  private readonly box = createRef<HTMLElement>();

  /** `source` is a websocket command, or else reads a page. Nothing is read while `query` returns null. */
  constructor(
    private readonly view: View,
    private readonly source: string | ((fields: object) => Promise<Page<Row>>),
    private readonly limit: number,
    query: () => object | null = () => ({}),
  ) {
    view.addController(this);
    this.task = new Task(view, {
      args: () => {
        const filters = JSON.stringify(query());
        if (filters !== this.filters) [this.filters, this.offset] = [filters, 0];
        return [filters, this.offset, view.overview];
      },
      task: (_, { signal }) => this.read(query(), signal),
    });
  }

  hostConnected(): void {
    this.timer = setInterval(() => this.refreshOpenFindings(), REFRESH_MS);
  }

  hostDisconnected(): void {
    clearInterval(this.timer);
  }

  get total(): number | undefined {
    return this.shown?.total;
  }

  get failed(): boolean {
    return this.task.status === TaskStatus.ERROR;
  }

  /** Whether the first page has been read with the present filters, and has no such row. */
  lacks(matches: (row: Row) => boolean): boolean {
    const { shown, filters } = this;
    return shown?.filters === filters && !shown.offset && !shown.rows.some(matches);
  }

  /** Reads the page again, after a change that brings no new overview. */
  refresh(): void {
    void this.task.run();
  }

  /** The page and its pager. `name` tells a screen reader which list this is. */
  render(
    name: string,
    rows: (rows: Row[]) => Content,
    whenEmpty: Content,
    meanwhile: Content = html`<p class="quiet loading">${say("list.loading")}</p>`,
  ) {
    const { shown, task, limit } = this;
    const body = this.failed
      ? notice(
          errorText(task.error),
          "bad",
          html`<button @click=${() => task.run()}>${say("list.try_again")}</button>`,
        )
      : !shown
        ? meanwhile
        : shown.total
          ? [rows(shown.rows), pager(name, { ...shown, limit }, (to) => this.turn(to))]
          : whenEmpty;
    const busy = task.status === TaskStatus.PENDING;
    return html`<div class="stack pages" tabindex="-1" aria-busy=${busy} ${ref(this.box)}>
      ${body}
      <span class="unseen" role="status"
        >${shown ? say("list.total", { list: name, total: shown.total }) : nothing}</span
      >
    </div>`;
  }

  /** Their figures grow with time, even while nothing happens that would bring a new overview. */
  private refreshOpenFindings(): void {
    const idle = this.task.status !== TaskStatus.PENDING;
    if (idle && !document.hidden && this.shown?.rows.some(hasOpenFinding)) void this.task.run();
  }

  private async read(query: object | null, signal: AbortSignal): Promise<void> {
    if (query === null) return;
    const { source, offset, limit } = this;
    const fields = { ...query, offset, limit };
    const page = await (typeof source === "string"
      ? this.view.context.send<Page<Row>>(source, fields)
      : source(fields));
    signal.throwIfAborted();
    if (page.rows.length || !offset) {
      this.keepFocus();
      this.shown = { ...page, offset, filters: this.filters };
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

  /** If the focused button disappears with its row, moves the focus to the list. */
  private keepFocus(): void {
    const focused = this.view.shadowRoot!.activeElement;
    if (!focused || !this.box.value?.contains(focused)) return;
    requestAnimationFrame(
      () => focused.isConnected || this.box.value?.focus({ preventScroll: true }),
    );
  }
}
