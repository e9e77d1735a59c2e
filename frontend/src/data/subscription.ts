import type { ReactiveController, ReactiveElement } from "lit";
import { fetchCatalogue, styleOf } from "../text/viewer";
import type { Hass } from "./hass";
import type { Overview } from "./types";

// After a restart, the connection is back before the integration's commands are.
const RETRY_MS = 2000;

/** Follows the overview for as long as the panel is on the page, across restarts. */
export class Subscription implements ReactiveController {
  private stop?: AbortController;
  private locale?: Hass["locale"];

  /** `receive` is given null while the integration is not running. */
  constructor(
    private readonly host: ReactiveElement & { hass: Hass },
    private readonly receive: (overview: Overview | null) => void,
  ) {
    host.addController(this);
  }

  hostConnected(): void {
    this.host.hass.connection.addEventListener("ready", this.start);
    this.start();
  }

  /** A change of clock or language needs a new overview, which makes each view read again. */
  hostUpdate(): void {
    if (!this.host.isConnected || this.locale === this.host.hass.locale) return;
    this.stop?.abort("unsubscribe");
    this.start();
  }

  hostDisconnected(): void {
    this.host.hass.connection.removeEventListener("ready", this.start);
    this.stop?.abort("unsubscribe");
  }

  private readonly start = (): void => {
    this.stop?.abort("reconnected");
    this.locale = this.host.hass.locale;
    this.stop = new AbortController();
    void this.subscribe(this.stop.signal);
  };

  private async subscribe(signal: AbortSignal): Promise<void> {
    // The views are drawn when the overview comes, and need their words by then.
    await fetchCatalogue(this.host.hass.locale.language);
    while (!signal.aborted) {
      try {
        const unsubscribe = await this.host.hass.connection.subscribeMessage<{
          overview: Overview | null;
        }>(
          (event) => this.receive(event.overview),
          { type: "home_rhythms/subscribe", ...styleOf(this.host.hass) },
          { resubscribe: false },
        );
        // On a new connection the old subscription is gone, and its number is another's.
        const end = () => signal.reason === "unsubscribe" && unsubscribe().catch(() => undefined);
        if (signal.aborted) end();
        signal.addEventListener("abort", end);
        return;
      } catch {
        this.receive(null);
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }
}
