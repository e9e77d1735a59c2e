import { Task, TaskStatus } from "@lit/task";
import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import type { PanelContext } from "../context";
import type { Page, Watch, WatchableEvent, WatchPreview } from "../data/types";
import { oftenLate, previewDetails, previewVerdict } from "../findings/preview";
import { choices, say } from "../text";
import { secondsOf, timeOfDay, weekdayName, WEEKDAYS } from "../text/format";
import { viewer } from "../text/viewer";
import { checkbox, field, select, toggled, TYPING_PAUSE_MS } from "../ui/fields";
import { notice, type Content } from "../ui/parts";
import { Dialog } from "./dialog";

// Eight weeks, so that each weekday is tried several times.
const PREVIEW_DAYS = 56;
// The longest name that the server accepts.
const LONGEST_NAME = 100;
// Few enough to leave the rest of the form in sight on a phone.
const EVENTS_LISTED = 6;

/** Creates a watch, and says so with a way back. */
export async function createWatch(context: PanelContext, watch: Watch): Promise<void> {
  type Created = { watch_id: string; entry_id: string };
  const { watch_id, entry_id } = await context.send<Created>("create_watch", { watch });
  const remove = { type: "config_entries/subentries/delete", entry_id, subentry_id: watch_id };
  context.tell(say("watch.done", { name: watch.name }), () =>
    context.attempt(context.hass.callWS(remove), say("watch.removed")),
  );
}

/** Shows when a watch would have raised an alert, and only then lets it be created. */
@customElement("home-rhythms-watch-dialog")
export class WatchDialog extends Dialog {
  protected heading = say("watch.title");

  @state() private watch: Watch;
  @state() private name: string;
  @state() private search = "";
  private typing?: number;
  private readonly eventNames: Map<string, string | undefined>;

  private readonly found = new Task(this, {
    args: () => [this.search, this.watch.events.length === 0] as const,
    task: async ([text, noneChosen]) => {
      if (!text && !noneChosen) return [];
      const query = { text, limit: EVENTS_LISTED };
      const { rows } = await this.context.send<Page<WatchableEvent>>("watchable_events", query);
      for (const { event, name } of rows) this.eventNames.set(event, name);
      return rows.map((row) => row.event);
    },
  });
  private readonly preview = new Task(this, {
    args: () => [this.watch, viewer.hour12],
    task: () =>
      this.missing
        ? null
        : this.context.callForResponse<WatchPreview>("preview_watch", {
            ...this.fields,
            name: undefined,
            days: PREVIEW_DAYS,
          }),
  });

  /** `names` are those of the watch's events or, for a sequence, of all its steps in order. */
  constructor(watch: Watch, names: string[] = []) {
    super();
    this.watch = { weekdays: [...WEEKDAYS], ...watch };
    this.name = watch.name.slice(0, LONGEST_NAME);
    const events = watch.kind === "sequence" ? [...watch.after!, ...watch.events] : watch.events;
    this.eventNames = new Map(events.map((event, index) => [event, names[index]]));
  }

  /** The form keeps what was typed for another kind of watch, which must not be sent. */
  private get fields(): Watch {
    const { deadline, not_before, weekdays, within_minutes, ...rest } = this.watch;
    const own = {
      by_time: { deadline, not_before, weekdays },
      got_up: { deadline, weekdays, events: [] },
      recurs: { within_minutes },
      follows: { within_minutes },
      sequence: { within_minutes, not_before, weekdays },
    }[rest.kind];
    return { ...rest, ...own, name: this.name.trim() };
  }

  /** What must still be chosen before there can be a preview. */
  private get missing(): string | null {
    const { events, kind, weekdays } = this.fields;
    if (!events.length && kind !== "got_up") return say("watch.no_event");
    return weekdays?.length === 0 ? say("watch.no_weekday") : null;
  }

  private change(changes: Partial<Watch>): void {
    this.watch = { ...this.watch, ...changes };
  }

  protected body() {
    const { kind } = this.watch;
    return html`<div class="fields">
        ${field(say("watch.name"), this.name, (name) => (this.name = name), { required: true, name: "name" })}
      </div>
      ${kind === "follows" || kind === "sequence" ? nothing : this.kindField()} ${this.questions()}
      ${this.presenceBoxes()}
      <section
        class="card"
        aria-live="polite"
        aria-busy=${this.preview.status === TaskStatus.PENDING}
      >
        ${this.outcome()}
      </section>
      <p class="small">${say("watch.caution")}</p>`;
  }

  private kindField() {
    const set = (to: string) => {
      this.change({ kind: to as Watch["kind"] });
      if (to === "got_up") this.name ||= say("watch.got_up_name");
    };
    const kinds = choices("label.watch_kind");
    return html`<div class="fields">
      ${select(say("watch.kind"), this.watch.kind, kinds, set)}
    </div>`;
  }

  /** What is asked for each kind of watch. */
  private questions(): Content {
    const row = (...fields: Content[]) => html`<div class="fields">${fields}</div>`;
    const deadline = this.timeField(say("watch.deadline"), "deadline");
    switch (this.watch.kind) {
      case "by_time":
        return [
          this.eventBoxes(),
          row(this.timeField(say("watch.not_before"), "not_before"), deadline),
          this.weekdayBoxes(),
        ];
      case "got_up":
        return [
          html`<p class="quiet">${say("watch.got_up_hint")}</p>`,
          row(deadline),
          this.weekdayBoxes(),
        ];
      case "recurs":
        return [this.eventBoxes(), row(this.waitField())];
      case "follows":
        return row(this.waitField());
      case "sequence":
        return [this.steps(), row(this.waitField()), this.weekdayBoxes()];
    }
  }

  /** A sequence's steps, which cannot be changed here. */
  private steps() {
    const named = (title: string, events: string[]) =>
      html`<div>
        <dt class="small">${title}</dt>
        ${events.map((event) => html`<dd>${this.eventNames.get(event) ?? event}</dd>`)}
      </div>`;
    const { not_before, not_after } = this.watch;
    const [from, to] = [not_before, not_after].map((at) => at && timeOfDay(secondsOf(at)));
    return html`<dl class="stack tight">
      ${named(from && to ? say("watch.steps_in_hours", { from, to }) : say("watch.steps"), this.watch.after!)}
      ${named(say("watch.last_step"), this.watch.events)}
    </dl>`;
  }

  /** The chosen events, and others that match the search. */
  private eventBoxes() {
    const { events } = this.watch;
    const listed = [...new Set([...events, ...(this.found.value ?? [])])];
    const search = (text: string) => {
      clearTimeout(this.typing);
      this.typing = setTimeout(() => (this.search = text), TYPING_PAUSE_MS);
    };
    const box = (event: string) =>
      checkbox(this.eventNames.get(event) ?? event, events.includes(event), (wanted) =>
        this.change({ events: toggled(events, event, wanted) }),
      );
    const nothingFound = this.found.value?.length === 0 && (this.search || !events.length);
    return html`<fieldset class="stack tight">
      <legend class="small">${say("watch.events")}</legend>
      ${field(say("watch.find"), this.search, search, { type: "search" })}
      <div class="boxes">${repeat(listed, (event) => event, box)}</div>
      ${nothingFound ? html`<p class="quiet">${say("watch.no_match")}</p>` : nothing}
    </fieldset>`;
  }

  private timeField(label: string, name: "deadline" | "not_before") {
    const set = (text: string) => this.change({ [name]: text || undefined });
    return field(label, this.watch[name] ?? "", set, { type: "time", name });
  }

  private waitField() {
    const set = (text: string) => this.change({ within_minutes: text ? Number(text) : undefined });
    const minutes = `${this.watch.within_minutes ?? ""}`;
    const rules = { type: "number", min: "1", name: "within_minutes" } as const;
    return field(say("watch.within"), minutes, set, rules);
  }

  private weekdayBoxes() {
    const days = this.watch.weekdays ?? [];
    return html`<fieldset>
      <legend class="small">${say("watch.weekdays")}</legend>
      <div class="boxes">
        ${WEEKDAYS.map((day) =>
          checkbox(weekdayName(day, "short"), days.includes(day), (wanted) =>
            this.change({ weekdays: toggled(days, day, wanted) }),
          ),
        )}
      </div>
    </fieldset>`;
  }

  private presenceBoxes() {
    const { presence } = this.watch;
    if (!this.context.people.length) return nothing;
    return html`<fieldset>
      <legend class="small">${say("watch.presence")}</legend>
      <div class="boxes">
        ${this.context.people.map((id) =>
          checkbox(this.context.nameOf(id), presence.includes(id), (wanted) =>
            this.change({ presence: toggled(presence, id, wanted) }),
          ),
        )}
      </div>
    </fieldset>`;
  }

  private outcome() {
    const { status, value, error } = this.preview;
    if (this.missing) return notice(this.missing);
    if (status === TaskStatus.ERROR) return notice(this.explain(error), "bad");
    return value
      ? html`<h3>${previewVerdict(value)}</h3>
          ${previewDetails(value, this.watch.kind)}`
      : html`<p class="quiet">${say("dialog.trying")}</p>`;
  }

  protected override warning() {
    const { status, value } = this.preview;
    return value && status !== TaskStatus.ERROR ? oftenLate(value) : nothing;
  }

  protected footer() {
    const { status, value } = this.preview;
    return this.buttons(say("watch.submit"), status === TaskStatus.COMPLETE && !!value);
  }

  protected async submit() {
    await createWatch(this.context, this.fields);
    this.close();
  }
}
