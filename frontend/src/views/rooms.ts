import { mdiChartBellCurve, mdiFloorPlan } from "@mdi/js";
import { html } from "lit";
import { customElement, state } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import type { Appliance, Room } from "../data/types";
import { applianceCard, roomCard } from "../findings/cards";
import { say } from "../text";
import { empty, grid, section } from "../ui/parts";
import { findingActions } from "./actions";
import { PagedList } from "./paged-list";
import { View } from "./view";

const PERIOD_DAYS = [2, 7, 28, 84];

/** Each room's heat map, and each appliance's chart. */
@customElement("home-rhythms-rooms")
export class RoomsView extends View {
  @state() private days = 7;
  protected override readonly filters = { days: PERIOD_DAYS };

  private readonly rooms = new PagedList<Room>(this, "rooms", 6, () => ({ area: this.area }));
  private readonly appliances = new PagedList<Appliance>(this, "appliances", 6, () => ({
    area: this.area,
    text: this.text,
    days: this.days,
  }));

  override render() {
    return html`<div class="sections">
      ${section(say("rooms.title"), this.roomCards(), html`<div class="fields">${this.areaField()}</div>`)}
      ${section(
        say("appliances.title"),
        this.applianceCards(),
        html`<div class="fields" role="search">
          ${this.searchField(say("appliances.search_example"))}
          ${this.periodField(this.days, PERIOD_DAYS, (days) => (this.days = days))}
        </div>`,
      )}
    </div>`;
  }

  private roomCards() {
    const card = (row: Room) => roomCard(row, findingActions(this.context, row.finding));
    return this.rooms.render(
      say("rooms.title"),
      (rows) => grid(repeat(rows, (row) => row.area, card)),
      empty(
        mdiFloorPlan,
        this.area ? say("rooms.no_match") : say("rooms.none"),
        say("rooms.none_hint"),
      ),
    );
  }

  private applianceCards() {
    const card = (row: Appliance) => applianceCard(row, findingActions(this.context, row.finding));
    return this.appliances.render(
      say("appliances.title"),
      (rows) => grid(repeat(rows, (row) => row.entity_id, card)),
      empty(
        mdiChartBellCurve,
        this.area || this.text ? say("appliances.no_match") : say("appliances.none"),
        say("appliances.none_hint"),
      ),
    );
  }
}
