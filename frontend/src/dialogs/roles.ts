import { html } from "lit";
import { customElement, state } from "lit/decorators.js";
import type { RoomRole } from "../data/days";
import type { Overview } from "../data/types";
import { SETTINGS } from "../links";
import { label, say } from "../text";
import { checkbox, toggled } from "../ui/fields";
import { Dialog } from "./dialog";

type Role = RoomRole["role"];

/** Corrects which rooms are bedrooms and which are bathrooms. */
@customElement("home-rhythms-roles-dialog")
export class RolesDialog extends Dialog {
  protected heading = say("roles.title");

  /** Only the roles that were changed, so that the others go on being worked out. */
  @state() private chosen: Partial<Record<Role, string[]>> = {};

  constructor(
    private readonly rooms: RoomRole[],
    private readonly areas: Overview["areas"],
  ) {
    super();
  }

  private areasOf(role: Role): string[] {
    return this.chosen[role] ?? this.rooms.flatMap((room) => (room.role === role ? room.area : []));
  }

  /** A room has one role, so it leaves the other. */
  private choose(role: Role, area: string, wanted: boolean): void {
    const other = role === "bedroom" ? "bathroom" : "bedroom";
    const others = this.areasOf(other);
    this.chosen = {
      ...this.chosen,
      ...(others.includes(area) && { [other]: toggled(others, area, false) }),
      [role]: toggled(this.areasOf(role), area, wanted),
    };
  }

  protected body() {
    const boxes = (role: Role) =>
      html`<fieldset>
        <legend class="small">${label("label.role", role)}</legend>
        <div class="boxes">
          ${this.areas.map(([area, name]) =>
            checkbox(name, this.areasOf(role).includes(area), (wanted) =>
              this.choose(role, area, wanted),
            ),
          )}
        </div>
      </fieldset>`;
    return html`<p class="quiet">${say("roles.hint")}</p>
      ${boxes("bedroom")}${boxes("bathroom")}
      <p><a href=${SETTINGS}>${say("roles.more")}</a></p>`;
  }

  protected footer() {
    return this.buttons(say("told.save"), Object.keys(this.chosen).length > 0);
  }

  protected async submit() {
    const { bedroom, bathroom } = this.chosen;
    await this.context.send("choose_roles", { bedrooms: bedroom, bathrooms: bathroom });
    this.close();
    this.context.tell(say("roles.saved"));
  }
}
