import { errorText, fire, translated, type Hass } from "./data/hass";
import type { Overview } from "./data/types";
import { say } from "./text";
import { styleOf } from "./text/viewer";

const DOMAIN = "home_rhythms";

type Fields = Record<string, unknown>;

/** What the views and dialogs can do: read, act, tell the user, and open a dialog. */
export class PanelContext {
  constructor(private readonly panel: HTMLElement & { hass: Hass; overview?: Overview }) {}

  get hass(): Hass {
    return this.panel.hass;
  }

  /** The entity ids of the people who are followed. */
  get people(): string[] {
    return this.panel.overview?.people ?? [];
  }

  /** Sends one of our websocket commands. */
  async send<T>(command: string, fields: Fields): Promise<T> {
    try {
      const type = `${DOMAIN}/${command}`;
      return await this.hass.callWS<T>({ type, ...given(fields), ...styleOf(this.hass) });
    } catch (error) {
      throw await translated(this.hass, error);
    }
  }

  /** Calls an action that responds with sentences, which then follow the viewer's language and clock. */
  callForResponse<T>(action: string, fields: Fields): Promise<T> {
    return this.call<T>(action, { ...fields, ...styleOf(this.hass) }, { returnResponse: true });
  }

  /** Calls one of our actions. */
  async call<T = void>(
    action: string,
    fields: Fields,
    { returnResponse = false } = {},
  ): Promise<T> {
    try {
      const { response } = await this.hass.callWS<{ response: T }>({
        type: "call_service",
        domain: DOMAIN,
        service: action,
        service_data: given(fields),
        return_response: returnResponse,
      });
      return response;
    } catch (error) {
      throw await translated(this.hass, error);
    }
  }

  /** Calls an action, and says how it went. */
  act(action: string, fields: Fields, done: string, undo?: () => void): Promise<void> {
    return this.attempt(this.call(action, fields), done, undo);
  }

  /** Waits for a request, and says how it went. */
  async attempt(request: Promise<unknown>, done: string, undo?: () => void): Promise<void> {
    try {
      await request;
      this.tell(done, undo);
    } catch (error) {
      this.tell(errorText(error));
    }
  }

  /** Shows a toast. */
  tell(message: string, undo?: () => void): void {
    fire(this.panel, "hass-notification", {
      message,
      ...(undo && { action: { text: say("action.undo"), action: undo }, duration: 8000 }),
    });
  }

  /** Shows a dialog, which removes itself when it is closed. */
  open(dialog: HTMLElement & { context: PanelContext }): void {
    dialog.context = this;
    this.panel.shadowRoot!.append(dialog);
  }

  /** An entity's name in Home Assistant. */
  nameOf(entityId: string): string {
    return this.hass.states[entityId]?.attributes.friendly_name ?? entityId;
  }
}

/** An empty input means that the field is left out. */
const given = (fields: Fields) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== "" && value != null));
