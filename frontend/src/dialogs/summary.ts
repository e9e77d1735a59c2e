import { Task, TaskStatus } from "@lit/task";
import { css, html, nothing } from "lit";
import { customElement, query, state } from "lit/decorators.js";
import type { SummaryPage } from "../data/days";
import { drawSummary } from "../days/summary";
import { dayStyles } from "../styles/days";
import { say } from "../text";
import { viewer } from "../text/viewer";
import { field, TYPING_PAUSE_MS } from "../ui/fields";
import { notice } from "../ui/parts";
import { Dialog } from "./dialog";

// The policy travels with the saved file, in which nothing may run or be loaded.
const BLANK_PAGE = html`<!doctype html>
  <meta charset="utf-8" />
  <meta name="viewport" content="width=device-width, initial-scale=1" />
  <meta
    http-equiv="Content-Security-Policy"
    content="default-src 'none'; style-src 'unsafe-inline'"
  />`.strings[0];
// The companion apps fetch a download only after the click, so its address must outlive that.
const DOWNLOAD_MS = 60_000;

type Dates = Record<"start" | "end" | "earlier_start" | "earlier_end", string>;

/** Chooses two periods, shows their summary, and prints or saves it. */
@customElement("home-rhythms-summary-dialog")
export class SummaryDialog extends Dialog {
  static override styles = [
    ...Dialog.styles,
    dayStyles,
    css`
      dialog {
        width: min(860px, 100vw - 24px);
      }
      fieldset .field:has([type="date"]) {
        flex-basis: 130px;
      }
      iframe {
        width: 100%;
        height: 60vh;
        border: 1px solid var(--line);
        border-radius: 8px;
        background: #fff;
      }
    `,
  ];

  protected heading = say("summary.title");

  /** What the user has chosen. The server fills in the rest. */
  @state() private chosen: Partial<Dates> = {};
  @state() private name = "";
  @query("iframe") private frame!: HTMLIFrameElement;

  private readonly page = new Task(this, {
    args: () => [this.chosen, viewer.hour12, viewer.locale],
    task: async (_, { signal }) => {
      // Each digit that is typed makes a date.
      if (this.shown) await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
      signal.throwIfAborted();
      return this.context.send<SummaryPage>("summary", this.chosen);
    },
    onComplete: (page) => (this.shown = page),
  });
  /** Outlasts a refusal, so that the dates stay in their fields. */
  private shown?: SummaryPage;

  private get dates(): Partial<Dates> {
    const { period, earlier } = this.shown?.summary ?? {};
    const filled = { earlier_start: earlier?.start, earlier_end: earlier?.end };
    return { start: period?.start, end: period?.end, ...filled, ...this.chosen };
  }

  /** The earlier period follows the later one, until one of its own dates is chosen. */
  private choose(name: keyof Dates, date: string): void {
    // While a year is being typed, the input holds dates such as 0002-05-01.
    if (date < "1971") return;
    const { start, end, ...earlier } = this.dates;
    this.chosen = { ...this.chosen, start, end, ...(name in earlier && earlier), [name]: date };
  }

  override updated(): void {
    const target = this.frame.contentDocument;
    // Until it has loaded, the frame holds another blank document, which has no doctype.
    if (target?.doctype && target.body && this.shown)
      drawSummary(target, this.shown, this.name.trim());
  }

  protected body() {
    const { status, error } = this.page;
    const date = (label: string, name: keyof Dates) =>
      field(label, this.dates[name] ?? "", (to) => this.choose(name, to), { type: "date", name });
    const period = (legend: string, from: keyof Dates, to: keyof Dates) =>
      html`<fieldset>
        <legend>${legend}</legend>
        <div class="fields">${date(say("summary.from"), from)}${date(say("summary.to"), to)}</div>
      </fieldset>`;
    return html`<div class="pair">
        ${period(say("summary.period"), "start", "end")}
        ${period(say("summary.earlier"), "earlier_start", "earlier_end")}
      </div>
      <div class="fields">${field(say("summary.name"), this.name, (to) => (this.name = to))}</div>
      ${status === TaskStatus.ERROR ? notice(this.explain(error), "bad") : nothing}
      <iframe
        title=${say("summary.preview")}
        srcdoc=${BLANK_PAGE}
        aria-busy=${status !== TaskStatus.COMPLETE}
        @load=${() => this.requestUpdate()}
      ></iframe>
      <p class="small">${this.canPrint ? say("summary.hint") : say("summary.app_hint")}</p>`;
  }

  /** The companion apps show the panel in a web view, where `print()` does nothing. */
  private get canPrint(): boolean {
    return !this.context.hass.auth.external;
  }

  protected footer() {
    const ready = this.page.status === TaskStatus.COMPLETE;
    if (!this.canPrint) return this.buttons(say("summary.save"), ready);
    return html`<button type="button" ?disabled=${!ready} @click=${this.save}>
        ${say("summary.save")}
      </button>
      ${this.buttons(say("summary.print"), ready)}`;
  }

  protected async submit() {
    if (this.canPrint) this.frame.contentWindow!.print();
    else this.save();
  }

  private save(): void {
    const { doctype, documentElement } = this.frame.contentDocument!;
    const markup = new XMLSerializer().serializeToString(doctype!) + documentElement.outerHTML;
    const href = URL.createObjectURL(new Blob([markup], { type: "text/html" }));
    const download = say("summary.file", { date: this.dates.end! });
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
  }
}
