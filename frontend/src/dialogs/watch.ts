import { Task, TaskStatus } from "@lit/task";
import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { errorText } from "../data/hass";
import type { Watch, WatchPreview } from "../data/types";
import { choices, dotted, say } from "../text";
import {
  dayAndTime,
  duration,
  isoDate,
  secondsOf,
  series,
  time,
  weekdayAndDay,
  weekdayAndTime,
  weekdayName,
  WEEKDAYS,
} from "../text/format";
import { viewer } from "../text/viewer";
import { checkbox, field, select } from "../ui/fields";
import { notice } from "../ui/parts";
import { Dialog } from "./dialog";

// Eight weeks, so that each weekday is tried several times.
const PREVIEW_DAYS = 56;
// The longest name that the server accepts.
const LONGEST_NAME = 100;

const toggled = <T>(list: T[], item: T, wanted: boolean) =>
  wanted ? [...list, item] : list.filter((other) => other !== item);

/** Shows when a watch would have raised an alert, and only then lets it be created. */
@customElement("home-rhythms-watch-dialog")
export class WatchDialog extends Dialog {
  protected heading = say("watch.title");

  @state() private watch: Watch;
  @state() private name: string;
  private readonly preview = new Task(this, {
    args: () => [this.watch, viewer.hour12],
    task: () =>
      this.context.callForResponse<WatchPreview>("preview_watch", {
        ...this.fields,
        days: PREVIEW_DAYS,
      }),
  });

  constructor(watch: Watch) {
    super();
    this.watch = watch;
    this.name = watch.name.slice(0, LONGEST_NAME);
  }

  /** The form keeps what was typed for the other kind of watch, which must not be sent. */
  private get fields() {
    const { deadline, weekdays, within_minutes, ...rest } = this.watch;
    const timing = rest.kind === "by_time" ? { deadline, weekdays } : { within_minutes };
    return { ...rest, ...timing, name: this.name.trim() || rest.name };
  }

  private change(changes: Partial<Watch>): void {
    this.watch = { ...this.watch, ...changes };
  }

  protected body() {
    const { kind } = this.watch;
    return html`<div class="fields">
        ${field(say("watch.name"), this.name, (name) => (this.name = name), { required: true })}
      </div>
      <div class="fields">
        ${
          kind === "follows"
            ? nothing
            : select(say("watch.kind"), kind, choices("label.watch_kind"), (to) =>
                this.change({ kind: to as typeof kind }),
              )
        }
        ${kind === "by_time" ? this.deadlineField() : this.waitField()}
      </div>
      ${kind === "by_time" ? this.weekdayBoxes() : nothing} ${this.presenceBoxes()}
      <section
        class="card"
        aria-live="polite"
        aria-busy=${this.preview.status === TaskStatus.PENDING}
      >
        ${this.outcome()}
      </section>
      <p class="small">${say("watch.caution")}</p>`;
  }

  private deadlineField() {
    const set = (text: string) => this.change({ deadline: text || undefined });
    return field(say("watch.deadline"), this.watch.deadline ?? "", set, { type: "time" });
  }

  private waitField() {
    const set = (text: string) => this.change({ within_minutes: Number(text) || undefined });
    const minutes = `${this.watch.within_minutes ?? ""}`;
    return field(say("watch.within"), minutes, set, { type: "number", min: "1" });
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
    if (this.watch.kind === "by_time" && !this.watch.weekdays?.length) {
      return notice(say("watch.no_weekday"), "warning");
    }
    if (status === TaskStatus.ERROR) return notice(errorText(error), "bad");
    return value ? pastAlerts(value) : html`<p class="quiet">${say("dialog.trying")}</p>`;
  }

  protected footer() {
    return this.buttons(say("watch.submit"), this.preview.status === TaskStatus.COMPLETE);
  }

  protected async submit() {
    await this.context.send("create_watch", { watch: this.fields });
    this.close();
    this.context.tell(say("watch.done", { name: this.fields.name }));
  }
}

function cameAt({ date, done_at }: WatchPreview["late"][number]): string {
  if (done_at === null) return say("preview.never_happened");
  return say("preview.happened", {
    time: (isoDate(done_at) === date ? time : dayAndTime)(done_at),
  });
}

function pastAlerts({ late, late_days, days, deadlines, within_minutes }: WatchPreview) {
  const heading = !days.judged
    ? say("preview.too_little")
    : late.length
      ? say("preview.late", { late: late_days.length, count: days.judged })
      : say("preview.never_late", { count: days.judged });
  const due = deadlines.flatMap(({ weekday, deadline }) =>
    deadline ? weekdayAndTime(weekday, secondsOf(deadline)) : [],
  );
  return html`<div>
      <h3>${heading}</h3>
      <p class="small">
        ${dotted(
          days.learning > 0 && say("preview.learning", { count: days.learning }),
          days.cannot_tell > 0 && say("preview.cannot_tell", { count: days.cannot_tell }),
          within_minutes !== null &&
            say("preview.waits", { duration: duration(within_minutes * 60) }),
        )}
      </p>
      ${due.length ? html`<p class="small">${say("preview.deadlines", { deadlines: series(due) })}</p>` : nothing}
    </div>
    ${
      late.length
        ? html`<table class="plain">
            ${late.map(
              (row) =>
                html`<tr>
                  <th scope="row" class="whole">${weekdayAndDay(row.date)}</th>
                  <td>${say("preview.due", { time: time(row.deadline) })}</td>
                  <td class="numeric quiet">${cameAt(row)}</td>
                </tr>`,
            )}
          </table>`
        : nothing
    }`;
}
