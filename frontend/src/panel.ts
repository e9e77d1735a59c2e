import {
  mdiBedOutline,
  mdiRayStartArrow,
  mdiCalendarClock,
  mdiChatQuestionOutline,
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
import { Dialog } from "./dialogs/dialog";
import { PANEL, SETTINGS } from "./links";
import { PanelContext } from "./context";
import { sharedStyles } from "./styles";
import { panelStyles } from "./styles/panel";
import { say } from "./text";
import { fetchCatalogue, setViewerFrom, viewer } from "./text/viewer";
import { icon, notice } from "./ui/parts";
import "./views/days";
import "./views/memory";
import "./views/now";
import "./views/patterns";
import "./views/rooms";
import "./views/routines";

const TABS = [
  { path: "now", title: "now.title", icon: mdiHomeOutline, tag: literal`home-rhythms-now` },
  { path: "days", title: "days.title", icon: mdiBedOutline, tag: literal`home-rhythms-days` },
  {
    path: "patterns",
    title: "patterns.title",
    icon: mdiRayStartArrow,
    tag: literal`home-rhythms-patterns`,
  },
  {
    path: "routines",
    title: "routines.title",
    icon: mdiCalendarClock,
    tag: literal`home-rhythms-routines`,
  },
  { path: "rooms", title: "rooms.title", icon: mdiFloorPlan, tag: literal`home-rhythms-rooms` },
  { path: "memory", title: "memory.title", icon: mdiHistory, tag: literal`home-rhythms-memory` },
] as const;

// A reload, as after adding a watch, is over sooner and is not worth a warning.
const RELOAD_MS = 3000;

/** The sidebar panel: a header with tabs, and the view of the current tab. */
@customElement("home-rhythms-panel")
export class Panel extends LitElement {
  static override styles = [sharedStyles, panelStyles];

  @property({ attribute: false }) hass!: Hass;
  @property({ attribute: false }) route!: { path: string };
  @property({ type: Boolean, reflect: true }) narrow = false;
  @state() overview?: Overview;
  @state() private stopped = false;

  private readonly context = new PanelContext(this);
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
    setViewerFrom(this.hass);
    if (changed.get("hass")?.locale !== this.hass.locale && changed.has("hass")) void this.reword();
    // `darkMode` is sometimes missing, also in the dark theme. The page's own scheme then holds.
    const { darkMode } = this.hass.themes;
    this.style.colorScheme = darkMode === undefined ? "" : darkMode ? "dark" : "light";
    const before = changed.get("route");
    if (before && before.path !== this.route.path) this.scrollIntoView();
  }

  private async reword(): Promise<void> {
    await fetchCatalogue(this.hass.locale.language);
    setViewerFrom(this.hass);
    const dialogs = [...this.renderRoot.children].filter((child) => child instanceof Dialog);
    for (const element of [this, ...dialogs]) element.requestUpdate();
  }

  override render() {
    if (viewer.waiting && !this.overview) return nothing;
    const current = TABS.find((tab) => this.route.path === `/${tab.path}`) ?? TABS[0];
    const hidden = this.narrow || this.hass.dockedSidebar === "always_hidden";
    return html`<header>
        ${
          hidden && !this.hass.kioskMode
            ? html`<button
                class="round"
                aria-label=${say("app.sidebar")}
                @click=${() => fire(this, "hass-toggle-menu")}
              >
                ${icon(mdiMenu)}
              </button>`
            : nothing
        }
        <h1>${say("app.name")}</h1>
        <nav aria-label=${say("app.name")}>
          ${TABS.map(
            (tab) =>
              html`<a href="${PANEL}/${tab.path}" aria-current=${tab === current ? "page" : "false"}
                >${icon(tab.icon)}${say(tab.title)}</a
              >`,
          )}
        </nav>
        <div class="end">
          <a class="button ask" href="${PANEL}/memory" aria-label=${say("question.ask")}
            >${icon(mdiChatQuestionOutline)}<span>${say("question.ask")}</span></a
          >
          <a
            class="button round"
            href=${SETTINGS}
            aria-label=${say("app.options")}
            title=${say("app.options")}
            >${icon(mdiCogOutline)}</a
          >
        </div>
      </header>
      <main>
        ${
          this.stopped
            ? notice(
                say("app.not_running"),
                "warning",
                html`<a href=${SETTINGS}>${say("app.see_why")}</a>`,
              )
            : nothing
        }
        ${
          this.overview
            ? html`<${current.tag} .context=${this.context} .overview=${this.overview}></${current.tag}>`
            : nothing
        }
      </main>`;
  }
}
