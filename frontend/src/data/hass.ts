/** The part of Home Assistant's frontend object that the panel and the card use. */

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
  config: { time_zone: string };
  locale: { language: string };
  states: Record<string, { state: string; attributes: { friendly_name?: string } }>;
  themes: { darkMode: boolean };
  dockedSidebar: "docked" | "always_hidden" | "auto";
  kioskMode?: boolean;
}

export function fire(from: EventTarget, type: string, detail?: unknown): void {
  from.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
}

/** The websocket rejects with `{code, message}`, or with something else when it is down. */
export function errorText(error: unknown): string {
  const { code, message } = Object(error) as { code?: unknown; message?: unknown };
  if (code === "unauthorized") return "You don't have permission to see this.";
  return typeof message === "string"
    ? message
        .replace(/^Validation error: /, "")
        .replace(/^[a-z]+ /, (word) => word.charAt(0).toUpperCase() + word.slice(1))
    : "Home Assistant can't be reached.";
}
