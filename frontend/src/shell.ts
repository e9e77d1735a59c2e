import { errorText, fire, type Hass } from "./data/hass";
import type { Overview } from "./data/types";

const DOMAIN = "home_rhythms";

type Fields = Record<string, unknown>;

/** What the views and dialogs can do: read, act, tell the user, and open a dialog. */
export class Shell {
  constructor(private readonly panel: HTMLElement & { hass: Hass; overview?: Overview }) {}

  get hass(): Hass {
    return this.panel.hass;
  }

  /** The entity ids of the people who are followed. */
  get people(): string[] {
    return this.panel.overview?.people ?? [];
  }

  /** Sends one of our websocket commands. */
  send<T>(command: string, fields: Fields): Promise<T> {
    return this.hass.callWS({ type: `${DOMAIN}/${command}`, ...given(fields) });
  }

  /** Calls an action that has a response. */
  async ask<T>(action: string, fields: Fields): Promise<T> {
    return (await this.call<T>(action, fields, true)).response;
  }

  call<T>(action: string, fields: Fields, answers = false): Promise<{ response: T }> {
    return this.hass.callWS({
      type: "call_service",
      domain: DOMAIN,
      service: action,
      service_data: given(fields),
      return_response: answers,
    });
  }

  /** Calls an action, and says how it went. */
  async act(action: string, fields: Fields, done: string, undo?: () => void): Promise<void> {
    try {
      await this.call(action, fields);
      this.tell(done, undo);
    } catch (error) {
      this.tell(errorText(error));
    }
  }

  tell(message: string, undo?: () => void): void {
    fire(this.panel, "hass-notification", {
      message,
      ...(undo && { action: { text: "Undo", action: undo }, duration: 8000 }),
    });
  }

  open(dialog: HTMLElement & { shell: Shell }): void {
    dialog.shell = this;
    this.panel.shadowRoot!.append(dialog);
  }

  nameOf(entityId: string): string {
    return this.hass.states[entityId]?.attributes.friendly_name ?? entityId;
  }
}

/** An empty input means that the field is left out. */
const given = (fields: Fields) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== "" && value != null));
