import { Task, TaskStatus } from "@lit/task";
import { mdiBedOutline } from "@mdi/js";
import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import type { DaysOverview, RoomRole } from "../data/days";
import { errorText } from "../data/hass";
import type { Finding } from "../data/types";
import { barCards, hasValues, latestCard, measuresCard } from "../days/cards";
import { dayTable } from "../days/table";
import { RolesDialog } from "../dialogs/roles";
import { SummaryDialog } from "../dialogs/summary";
import { findingItem } from "../findings/finding";
import { DAYS_PERIODS } from "../links";
import { sharedStyles } from "../styles";
import { dayStyles } from "../styles/days";
import { choices, say } from "../text";
import { empty, foldedSection, notice, section } from "../ui/parts";
import { button } from "./actions";
import { View } from "./view";

/** How someone's days are going: last night and today, trends, and the weeks before. */
@customElement("home-rhythms-days")
export class DaysView extends View {
  static override styles = [sharedStyles, dayStyles];

  // Eight weeks hold a trend and the weeks before it.
  @state() private days = 56;
  @state() private showsTable = false;
  protected override readonly filters = { days: DAYS_PERIODS };

  private readonly read = new Task(this, {
    args: () => [this.days, this.overview] as const,
    task: ([days]) => this.context.send<DaysOverview>("days", { days }),
  });

  override render() {
    const { status, value, error } = this.read;
    const again = html`<button @click=${() => this.read.run()}>${say("list.try_again")}</button>`;
    return html`<div class="sections pages" aria-busy=${status === TaskStatus.PENDING}>
      <h2 class="unseen">${say("days.title")}</h2>
      ${
        status === TaskStatus.ERROR
          ? notice(errorText(error), "bad", again)
          : value
            ? this.content(value)
            : html`<p class="quiet loading">${say("list.loading")}</p>`
      }
    </div>`;
  }

  private content(found: DaysOverview) {
    const { days, rooms, measures, trends, learning } = found;
    const hasFigures = measures.some(hasValues);
    if (!days.length || (!hasFigures && days.at(-1)!.unknown_reasons.got_up === "no_sensors"))
      return empty(mdiBedOutline, say("days.none"), say("days.none_hint"));
    const waiting =
      learning &&
      notice(say("days.learning", { days: learning.days, count: learning.days_needed }));
    const [open, earlier] = [trends.filter((row) => row.open), trends.filter((row) => !row.open)];
    const summary = () => this.context.open(new SummaryDialog());
    const table = () => html`<div class="card">${dayTable(days)}</div>`;
    return html`<div class="stack">
        ${latestCard(found)}
        ${open.length ? trendList(open) : (waiting ?? notice(say("days.no_trends"), "neutral"))}
      </div>
      ${
        hasFigures
          ? [
              section(
                say("days.day_by_day"),
                barCards(found),
                html`<div class="fields">
                  ${this.periodField(this.days, DAYS_PERIODS, (days) => (this.days = days))}
                  <button class="filled" @click=${summary}>${say("summary.open")}</button>
                </div>`,
              ),
              section(say("days.over_weeks"), measuresCard(found)),
              earlier.length ? section(say("days.earlier_trends"), trendList(earlier)) : nothing,
            ]
          : nothing
      }
      ${this.roleSection(rooms)}
      ${foldedSection(say("day_table.title"), this.showsTable, (to) => (this.showsTable = to), table)}
      <p class="small">${say("days.caution")}</p>`;
  }

  private roleSection(rooms: RoomRole[]) {
    const item = ([role, none]: readonly [string, string]) => {
      const own = rooms.filter((room) => room.role === role);
      const line = ({ name, summary }: RoomRole) =>
        html`<p><strong>${name}</strong><br /><span class="quiet">${summary}</span></p>`;
      return html`<div class="stack tight">
        ${own.length ? own.map(line) : html`<p class="quiet">${none}</p>`}
      </div>`;
    };
    return section(
      say("roles.title"),
      html`<div class="card"><div class="pair">${choices("label.no_role").map(item)}</div></div>`,
      button(say("roles.correct"), say("roles.title"), () =>
        this.context.open(new RolesDialog(rooms, this.overview.areas)),
      ),
    );
  }
}

/** With no buttons, to keep the pictures in sight. A trend is dismissed on Now or on Memory. */
const trendList = (trends: Finding[]) =>
  html`<ul class="card list" aria-label=${say("days.trends")}>
    ${trends.map((row) => findingItem(row))}
  </ul>`;
