import { Task } from "@lit/task";
import { css, html, LitElement, nothing } from "lit";
import { state } from "lit/decorators.js";
import { errorText, refusalOf, translated, type Hass } from "../data/hass";
import type { Actogram, Alert, HeatMap } from "../data/types";
import { priorityTone } from "../findings/appearance";
import { learningText } from "../findings/cards";
import { actogram } from "../pictures/actogram";
import { heatMap } from "../pictures/heat-map";
import { baseStyles } from "../styles/base";
import { layoutStyles } from "../styles/layout";
import { pictureStyles } from "../styles/pictures";
import { findLabel, say } from "../text";
import { setViewer, setViewerFrom, styleOf, viewer } from "../text/viewer";
import { notice, type Content } from "../ui/parts";
import { checkConfig, DEFAULT_DAYS, type CardConfig } from "./config";
import { CardEditor } from "./editor";

const TAG = "home-rhythms-card";
// As often as the integration checks the home.
const REFRESH_MS = 5 * 60 * 1000;
// A wall tablet should recover soon after a restart.
const RETRY_MS = 10 * 1000;

// The worst few, so that the picture stays in sight.
const MOST_ALERTS = 3;

interface WithAlerts {
  alerts: Pick<Alert, "priority" | "summary">[];
}

interface Drawn extends WithAlerts {
  title: string;
  about: string | null;
  picture: Content;
}

/** Why there is no picture. What passes by itself, or is mended in the editor, is no warning. */
function failure(error: unknown) {
  const calm = findLabel("label.card_refusal", refusalOf(error));
  return calm ? notice(calm) : notice(errorText(error), "warning");
}

/** For what is said before there is a `hass`. Home Assistant gives the page the viewer's language. */
function followPage(): void {
  setViewer(document.documentElement.lang, viewer.timeZone, viewer.hour12);
}

class HomeRhythmsCard extends LitElement {
  static override styles = [
    baseStyles,
    layoutStyles,
    pictureStyles,
    css`
      :host,
      .card {
        height: 100%;
      }
      :host {
        container: card / inline-size;
      }
      @container card (max-width: 260px) {
        .card,
        .notice {
          padding: 10px;
        }
        .notice > .icon {
          display: none;
        }
        h2 {
          font-size: 1.1em;
        }
      }
    `,
  ];

  static getConfigElement = () => document.createElement(`${TAG}-editor`);
  static getStubConfig = (): CardConfig => ({ picture: "heat_map" });

  private latestHass!: Hass;
  @state() private locale?: Hass["locale"];
  @state() private config: CardConfig = {};
  private timer?: number;

  private readonly drawn = new Task(this, {
    args: () => [this.config, this.locale] as const,
    task: ([config]) =>
      this.read(config).catch(async (error) => {
        throw await translated(this.latestHass, error);
      }),
    onComplete: () => this.refreshIn(REFRESH_MS),
    onError: () => this.refreshIn(RETRY_MS),
  });

  /** Set at every state change in the home, of which only a new locale is worth a redraw. */
  set hass(hass: Hass) {
    [this.latestHass, this.locale] = [hass, hass.locale];
  }

  setConfig(config: CardConfig): void {
    followPage();
    checkConfig(config);
    this.config = config;
  }

  getCardSize(): number {
    return 6;
  }

  getGridOptions() {
    return { columns: 12, min_columns: 6 };
  }

  override connectedCallback(): void {
    super.connectedCallback();
    if (this.hasUpdated) this.refreshIn(0);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    clearTimeout(this.timer);
  }

  override render() {
    // The error stays while the next attempt is under way, so that the card does not flicker.
    const { value, error } = this.drawn;
    const alerts = value?.alerts.slice(0, MOST_ALERTS) ?? [];
    return html`<div class="card">
      <div>
        <h2>${this.config.title || value?.title || say("app.name")}</h2>
        ${value?.about ? html`<p class="quiet">${value.about}</p>` : nothing}
      </div>
      ${alerts.map(({ summary, priority }) => notice(summary, priorityTone(priority)))}
      ${error ? failure(error) : value?.picture}
    </div>`;
  }

  private async read({ picture, area, entity, event, days }: CardConfig): Promise<Drawn> {
    setViewerFrom(this.latestHass);
    const style = styleOf(this.latestHass);
    if (picture !== "actogram") {
      const map = await this.latestHass.callWS<HeatMap & WithAlerts & { has_sensors: boolean }>({
        type: "home_rhythms/card/heat_map",
        area: area || undefined,
        ...style,
      });
      if (!map.has_sensors) {
        return { ...map, title: map.name, about: null, picture: notice(say("card.no_sensors")) };
      }
      return {
        title: map.name,
        about: map.ready ? null : learningText(map),
        alerts: map.alerts,
        picture: heatMap(map),
      };
    }
    if (!entity)
      return { title: "", about: null, alerts: [], picture: notice(say("card.no_entity")) };
    const routine = await this.latestHass.callWS<
      Actogram & WithAlerts & { summary: string | null }
    >({
      type: "home_rhythms/card/actogram",
      entity_id: entity,
      word: event || undefined,
      days: days ?? DEFAULT_DAYS,
      ...style,
    });
    const { name, summary, alerts } = routine;
    return { title: name, about: summary, alerts, picture: actogram(routine) };
  }

  private refreshIn(milliseconds: number): void {
    clearTimeout(this.timer);
    if (this.isConnected) this.timer = setTimeout(() => this.drawn.run(), milliseconds);
  }
}

// After an update, an open page is sent the new bundle as well.
if (!customElements.get(TAG)) {
  customElements.define(TAG, HomeRhythmsCard);
  customElements.define(`${TAG}-editor`, CardEditor);
  ((window as { customCards?: object[] }).customCards ??= []).push({
    type: TAG,
    name: say("app.name"),
    get description() {
      followPage();
      return say("card.description");
    },
    preview: true,
  });
}
