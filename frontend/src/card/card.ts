import { Task, TaskStatus } from "@lit/task";
import { css, html, LitElement, nothing } from "lit";
import { state } from "lit/decorators.js";
import { errorText, type Hass } from "../data/hass";
import type { Actogram, HeatMap } from "../data/types";
import { learned } from "../findings/cards";
import { setHome } from "../format";
import { actogram } from "../pictures/actogram";
import { heatMap } from "../pictures/heat-map";
import { baseStyles } from "../styles/base";
import { layoutStyles } from "../styles/layout";
import { pictureStyles } from "../styles/pictures";
import { notice, type Content } from "../ui/parts";
import { checkConfig, configForm, DEFAULT_DAYS, type CardConfig } from "./config";

const TAG = "home-rhythms-card";
// As often as the integration checks the home.
const REFRESH_MS = 5 * 60 * 1000;
// A wall tablet should recover soon after a restart.
const RETRY_MS = 20 * 1000;

interface Drawn {
  title: string;
  about: string | null;
  picture: Content;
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
    `,
  ];

  static getConfigForm = () => configForm;
  static getStubConfig = (): CardConfig => ({ picture: "heat_map" });

  /** Not reactive: it is replaced at every state change in the home. */
  hass!: Hass;
  @state() private config: CardConfig = {};
  private timer?: number;

  private readonly drawn = new Task(this, {
    args: () => [this.config] as const,
    task: ([config]) => this.read(config),
    onComplete: () => this.refreshIn(REFRESH_MS),
    onError: () => this.refreshIn(RETRY_MS),
  });

  setConfig(config: CardConfig): void {
    checkConfig(config);
    this.config = config;
  }

  getCardSize(): number {
    return 6;
  }

  getGridOptions() {
    return { columns: 12, min_columns: 9 };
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
    const { value, error, status } = this.drawn;
    const failed = status === TaskStatus.ERROR;
    return html`<div class="card">
      <div>
        <h2>${this.config.title || value?.title || "Home Rhythms"}</h2>
        ${value?.about ? html`<p class="quiet">${value.about}</p>` : nothing}
      </div>
      ${failed ? notice(errorText(error), "warning") : value?.picture}
    </div>`;
  }

  private async read({ picture, area, entity, event, days }: CardConfig): Promise<Drawn> {
    setHome(this.hass.config.time_zone, this.hass.locale.language);
    if (picture !== "actogram") {
      const map = await this.hass.callWS<HeatMap>({
        type: "home_rhythms/card/heat_map",
        area: area || undefined,
      });
      return { title: map.name, about: map.ready ? null : learned(map), picture: heatMap(map) };
    }
    if (!entity) throw new Error("Choose an entity.");
    const routine = await this.hass.callWS<Actogram & { summary: string | null }>({
      type: "home_rhythms/card/actogram",
      entity_id: entity,
      word: event || undefined,
      days: days ?? DEFAULT_DAYS,
    });
    return { title: routine.name, about: routine.summary, picture: actogram(routine) };
  }

  private refreshIn(milliseconds: number): void {
    clearTimeout(this.timer);
    if (this.isConnected) this.timer = setTimeout(() => this.drawn.run(), milliseconds);
  }
}

// After an update, an open page is sent the new bundle as well.
if (!customElements.get(TAG)) {
  customElements.define(TAG, HomeRhythmsCard);
  ((window as { customCards?: object[] }).customCards ??= []).push({
    type: TAG,
    name: "Home Rhythms",
    description: "An area's usual week with today on it, or a routine day by day.",
    preview: true,
  });
}
