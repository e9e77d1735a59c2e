import { Task, TaskStatus } from "@lit/task";
import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { errorText } from "../data/hass";
import type { Watch, WatchPreview } from "../data/types";
import { counted, dayAndTime, duration, isoDate, time, weekdayAndDay, WEEKDAYS } from "../format";
import { checkbox, field, select } from "../ui/fields";
import { dotted, notice } from "../ui/parts";
import { Dialog } from "./dialog";

const PREVIEW_DAYS = 56;
const KINDS = [
  ["by_time", "On time"],
  ["recurs", "Regularly"],
] as const;

const toggled = <T>(list: T[], item: T, wanted: boolean) =>
  wanted ? [...list, item] : list.filter((other) => other !== item);

/** Shows when a watch would have raised an alert, and only then lets it be created. */
@customElement("home-rhythms-watch-dialog")
export class WatchDialog extends Dialog {
  protected heading = "Watch this routine";

  @state() private watch: Watch;
  @state() private name: string;
  private readonly preview = new Task(this, {
    args: () => [this.watch],
    task: () =>
      this.shell.ask<WatchPreview>("preview_watch", { ...this.fields, days: PREVIEW_DAYS }),
  });

  constructor(watch: Watch) {
    super();
    this.watch = watch;
    this.name = watch.name.slice(0, 100);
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
        ${field("Name", this.name, (name) => (this.name = name), { required: true })}
      </div>
      <div class="fields">
        ${
          kind === "follows"
            ? nothing
            : select("It should happen", kind, KINDS, (to) =>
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
      <p class="small">A watch supports your judgement. It is not a medical or safety device.</p>`;
  }

  private deadlineField() {
    const set = (text: string) => this.change({ deadline: text || undefined });
    return field("Deadline (learned if empty)", this.watch.deadline ?? "", set, { type: "time" });
  }

  private waitField() {
    const set = (text: string) => this.change({ within_minutes: Number(text) || undefined });
    const minutes = `${this.watch.within_minutes ?? ""}`;
    return field("Within minutes (learned if empty)", minutes, set, { type: "number", min: "1" });
  }

  private weekdayBoxes() {
    const days = this.watch.weekdays ?? [];
    return html`<fieldset>
      <legend class="small">On</legend>
      <div class="boxes">
        ${WEEKDAYS.map((name, day) =>
          checkbox(name.slice(0, 3), days.includes(day), (wanted) =>
            this.change({ weekdays: toggled(days, day, wanted) }),
          ),
        )}
      </div>
    </fieldset>`;
  }

  private presenceBoxes() {
    const { presence } = this.watch;
    if (!this.shell.people.length) return nothing;
    return html`<fieldset>
      <legend class="small">Only while one of these is home, if any is chosen</legend>
      <div class="boxes">
        ${this.shell.people.map((id) =>
          checkbox(this.shell.nameOf(id), presence.includes(id), (wanted) =>
            this.change({ presence: toggled(presence, id, wanted) }),
          ),
        )}
      </div>
    </fieldset>`;
  }

  private outcome() {
    const { status, value, error } = this.preview;
    if (this.watch.kind === "by_time" && !this.watch.weekdays?.length) {
      return notice("Choose at least one weekday.", "warning");
    }
    if (status === TaskStatus.ERROR) return notice(errorText(error), "bad");
    return value ? pastAlerts(value) : html`<p class="quiet">Trying it on the stored history…</p>`;
  }

  protected footer() {
    return this.buttons("Create watch", this.preview.status === TaskStatus.COMPLETE);
  }

  protected async submit() {
    await this.shell.send("create_watch", { watch: this.fields });
    this.close();
    this.shell.tell(`Now watching “${this.fields.name}”. Its state is on the Now tab.`);
  }
}

function cameAt({ date, done_at }: WatchPreview["late"][number]): string {
  if (done_at === null) return "did not happen";
  return `happened ${isoDate(done_at) === date ? time(done_at) : dayAndTime(done_at)}`;
}

function pastAlerts({ late, late_days, days, deadlines, within_minutes }: WatchPreview) {
  const judged = counted(days.judged, "day");
  const heading = !days.judged
    ? "There is too little history to try it on"
    : late.length
      ? `It would have been late on ${late_days.length} of ${judged}`
      : `It would never have been late in ${judged}`;
  const due = deadlines.filter((row) => row.deadline);
  return html`<div>
      <h3>${heading}</h3>
      <p class="small">
        ${dotted(
          days.learning > 0 && `Still learning on ${counted(days.learning, "more day")}`,
          days.cannot_tell > 0 && `Could not tell on ${counted(days.cannot_tell, "day")}`,
          within_minutes !== null && `It now waits ${duration(within_minutes * 60)}`,
        )}
      </p>
      ${
        due.length
          ? html`<p class="small">
              Deadlines:
              ${due.map((row) => `${WEEKDAYS[row.weekday]!.slice(0, 3)}\u00a0${row.deadline}`).join(", ")}
            </p>`
          : nothing
      }
    </div>
    ${
      late.length
        ? html`<table class="plain">
            ${late.map(
              (row) =>
                html`<tr>
                  <th scope="row" class="whole">${weekdayAndDay(row.date)}</th>
                  <td>Due ${time(row.deadline)}</td>
                  <td class="numeric quiet">${cameAt(row)}</td>
                </tr>`,
            )}
          </table>`
        : nothing
    }`;
}
