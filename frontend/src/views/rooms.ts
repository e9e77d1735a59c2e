import { mdiChartBellCurve, mdiFloorPlan } from "@mdi/js";
import { html } from "lit";
import { customElement, state } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import type { Appliance, Room } from "../data/types";
import { applianceCard, roomCard } from "../findings/cards";
import { select } from "../ui/fields";
import { empty, section } from "../ui/parts";
import { findingActions } from "./actions";
import { Pages } from "./pages";
import { View } from "./view";

const PERIODS = [
  ["2", "2 days"],
  ["7", "1 week"],
  ["28", "4 weeks"],
  ["84", "12 weeks"],
] as const;

@customElement("home-rhythms-rooms")
export class RoomsView extends View {
  @state() private days = "7";

  private readonly rooms = new Pages<Room>(this, "rooms", 6, () => ({ area: this.area }));
  private readonly appliances = new Pages<Appliance>(this, "appliances", 6, () => ({
    area: this.area,
    text: this.text,
    days: Number(this.days),
  }));

  override render() {
    return html`<div class="sections">
      ${section("Rooms", this.roomCards(), html`<div class="fields">${this.areaField()}</div>`)}
      ${section(
        "Appliances and climate",
        this.applianceCards(),
        html`<div class="fields" role="search">
          ${this.searchField("Fridge, humidity…")}
          ${select("Show", this.days, PERIODS, (days) => (this.days = days))}
        </div>`,
      )}
    </div>`;
  }

  private roomCards() {
    const card = (row: Room) => roomCard(row, findingActions(this.shell, row.finding));
    return this.rooms.render(
      "rooms",
      (rows) => html`<div class="grid">${repeat(rows, (row) => row.area, card)}</div>`,
      empty(
        mdiFloorPlan,
        this.area ? "Nothing senses activity here" : "No rooms yet",
        "A room appears once its area has a motion, presence or door sensor, or a switch that people use.",
      ),
    );
  }

  private applianceCards() {
    const card = (row: Appliance) => applianceCard(row, findingActions(this.shell, row.finding));
    return this.appliances.render(
      "appliances",
      (rows) => html`<div class="grid">${repeat(rows, (row) => row.entity_id, card)}</div>`,
      empty(
        mdiChartBellCurve,
        this.area || this.text ? "No sensor matches" : "No appliances yet",
        "Power and room climate sensors are followed by default. Add other numeric sensors in the options.",
      ),
    );
  }
}
