/** The part of Home Assistant's frontend object that the panel and the card use. */
import { say } from "../text";

interface Message {
  type: string;
  [field: string]: unknown;
}

export interface Hass {
  callWS<T>(message: Message): Promise<T>;
  connection: {
    subscribeMessage<T>(
      callback: (event: T) => void,
      message: Message,
      options: { resubscribe: boolean },
    ): Promise<() => Promise<void>>;
    addEventListener(type: "ready", listener: () => void): void;
    removeEventListener(type: "ready", listener: () => void): void;
  };
  /** `external` is there inside the companion apps. */
  auth: { external?: object };
  config: { time_zone: string };
  /** A new object whenever the user changes their profile. */
  locale: { language: string; time_format: "12" | "24" | "language" | "system" };
  loadBackendTranslation(
    category: "exceptions",
    integration: string,
  ): Promise<(key: string, placeholders?: object) => string>;
  states: Record<string, { state: string; attributes: { friendly_name?: string } }>;
  themes: { darkMode?: boolean };
  dockedSidebar: "docked" | "always_hidden" | "auto";
  kioskMode?: boolean;
}

/** Sends an event up to Home Assistant's own elements. */
export function fire(from: EventTarget, type: string, detail?: unknown): void {
  from.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
}

/** What the websocket rejects with. While it is down, none of this is there. */
interface Failure {
  code?: string;
  message?: string;
  translation_domain?: string;
  translation_key?: string;
  translation_placeholders?: object;
}

/** Whether a request broke its schema at this field. */
export function refusesField(error: unknown, name: string): boolean {
  const { code, message = "" } = Object(error) as Failure;
  return code === "invalid_format" && new RegExp(`['.]${name}['.[]`).test(message);
}

/** The code of a refusal. While Home Assistant starts, our commands are not yet known. */
export function refusalOf(error: unknown): string | null {
  const { code, translation_key } = Object(error) as Failure;
  return code === "unknown_command" ? "not_loaded" : (translation_key ?? null);
}

/** Why a request failed, as a sentence for the user. */
export function errorText(error: unknown): string {
  const { code, message } = Object(error) as Failure;
  if (code === "unauthorized") return say("error.unauthorized");
  return message ? message.charAt(0).toUpperCase() + message.slice(1) : say("error.unreachable");
}

/** An action's refusal in the user's language, without the prefix that the websocket adds. */
export async function translated(hass: Hass, error: unknown): Promise<unknown> {
  const failure = Object(error) as Failure;
  const { translation_domain: domain, translation_key: key } = failure;
  if (!domain || !key) return error;
  const localize = await hass.loadBackendTranslation("exceptions", domain);
  const path = `component.${domain}.exceptions.${key}.message`;
  return {
    ...failure,
    message: localize(path, failure.translation_placeholders) || failure.message,
  };
}
