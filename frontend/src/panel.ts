import {
  mdiRayStartArrow,
  mdiCalendarClock,
  mdiCogOutline,
  mdiFloorPlan,
  mdiHistory,
  mdiHomeOutline,
  mdiMenu,
} from "@mdi/js";
import { LitElement, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { html, literal } from "lit/static-html.js";
import { fire, type Hass } from "./data/hass";
import { Subscription } from "./data/subscription";
import type { Overview } from "./data/types";
import { setHome } from "./format";
import { PANEL, SETTINGS } from "./links";
import { Shell } from "./shell";
import { sharedStyles } from "./styles";
import { panelStyles } from "./styles/panel";
import { icon, notice } from "./ui/parts";
import "./views/memory";
import "./views/now";
import "./views/patterns";
import "./views/rooms";
import "./views/routines";

const TABS = [
  { path: "now", name: "Now", icon: mdiHomeOutline, tag: literal`home-rhythms-now` },
  {
    path: "patterns",
    name: "Patterns",
    icon: mdiRayStartArrow,
    tag: literal`home-rhythms-patterns`,
  },
  {
    path: "routines",
    name: "Routines",
    icon: mdiCalendarClock,
    tag: literal`home-rhythms-routines`,
  },
  { path: "rooms", name: "Rooms", icon: mdiFloorPlan, tag: literal`home-rhythms-rooms` },
  { path: "memory", name: "Memory", icon: mdiHistory, tag: literal`home-rhythms-memory` },
] as const;

// A reload, as after adding a watch, is over sooner and is not worth a warning.
const RELOAD_MS = 3000;

@customElement("home-rhythms-panel")
export class Panel extends LitElement {
  static override styles = [sharedStyles, panelStyles];

  @property({ attribute: false }) hass!: Hass;
  @property({ attribute: false }) route!: { path: string };
  @property({ type: Boolean, reflect: true }) narrow = false;
  @state() overview?: Overview;
  @state() private stopped = false;

  private readonly shell = new Shell(this);
  private stopping?: number;

  constructor() {
    super();
    new Subscription(this, (overview) => {
      if (overview === null) {
        this.stopping ??= setTimeout(() => (this.stopped = true), RELOAD_MS);
        return;
      }
      clearTimeout(this.stopping);
      [this.overview, this.stopped, this.stopping] = [overview, false, undefined];
    });
  }

  override willUpdate(changed: PropertyValues<this>): void {
    setHome(this.hass.config.time_zone, this.hass.locale.language);
    this.toggleAttribute("dark", this.hass.themes.darkMode);
    const before = changed.get("route");
    if (before && before.path !== this.route.path) this.scrollIntoView();
  }

  override render() {
    const current = TABS.find((tab) => this.route.path === `/${tab.path}`) ?? TABS[0];
    const hidden = this.narrow || this.hass.dockedSidebar === "always_hidden";
    return html`<header>
        ${
          hidden && !this.hass.kioskMode
            ? html`<button
                class="round"
                aria-label="Sidebar"
                @click=${() => fire(this, "hass-toggle-menu")}
              >
                ${icon(mdiMenu)}
              </button>`
            : nothing
        }
        <h1>Home Rhythms</h1>
        <nav aria-label="Home Rhythms">
          ${TABS.map(
            (tab) =>
              html`<a href="${PANEL}/${tab.path}" aria-current=${tab === current ? "page" : "false"}
                >${icon(tab.icon)}${tab.name}</a
              >`,
          )}
        </nav>
        <div class="end">
          <a class="button round" href=${SETTINGS} aria-label="Options" title="Options"
            >${icon(mdiCogOutline)}</a
          >
        </div>
      </header>
      <main>
        ${
          this.stopped
            ? notice(
                "Home Rhythms is not running.",
                "warning",
                html`<a href=${SETTINGS}>See why</a>`,
              )
            : nothing
        }
        ${
          this.overview
            ? html`<${current.tag} .shell=${this.shell} .overview=${this.overview}></${current.tag}>`
            : nothing
        }
      </main>`;
  }
}
