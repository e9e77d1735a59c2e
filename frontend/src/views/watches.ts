/** The watches on the Now tab, and the ready-made ones that are offered there. */
import { html } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { PanelContext } from "../context";
import type { Offer, Watch, WatchRow } from "../data/types";
import { createWatch, WatchDialog } from "../dialogs/watch";
import { stateChip } from "../findings/appearance";
import { dueBy, previewDetails, previewVerdict } from "../findings/preview";
import { errorText } from "../data/hass";
import { dotted, say, sentences } from "../text";
import { anyOf, dayAndTime, series, time } from "../text/format";
import { actionRow } from "../ui/parts";
import { button } from "./actions";

/** Each watch: what it waits for, its state, and when it was done or is due. */
export const watchList = (watches: WatchRow[], linked: string) =>
  html`<ul class="card list">
    ${watches.map(
      (watch) =>
        html`<li class="stack tight" aria-current=${watch.id === linked}>
          <p class="row spread">
            <strong class="text">${watch.name}</strong>${stateChip(watch.state)}
          </p>
          <p>${watched(watch)}</p>
          <p class="small">${sentences(watch.explanation, timing(watch))}</p>
        </li>`,
    )}
  </ul>`;

const awaited = (kind: Watch["kind"], names: string[]) =>
  kind === "got_up" ? say("watch.anyone_up") : anyOf(names);

function watched({ kind, event_names, after_names }: WatchRow): string {
  const events = awaited(kind, event_names);
  const after = (kind === "sequence" ? series : anyOf)(after_names);
  return after ? say("watch.follows", { events, after }) : events;
}

function timing({ state, done_at, deadline, counts_from }: WatchRow) {
  if (state === "done" && done_at) return say("routine.last_seen", { time: dayAndTime(done_at) });
  if (!deadline) return null;
  return counts_from
    ? say("now.watch_window", { from: time(counts_from), time: dayAndTime(deadline) })
    : say("now.watch_due", { time: dayAndTime(deadline) });
}

/** Each offer with its preview, to accept as it is or to change first. */
export function offerList(context: PanelContext, offers: Offer[]) {
  const item = ({ watch, event_names, preview }: Offer) => {
    const accept = () => createWatch(context, watch).catch((e) => context.tell(errorText(e)));
    const change = () => context.open(new WatchDialog(watch, event_names));
    const untold = preview.cannot_tell.length;
    return html`<li class="stack tight">
      <strong class="text">${watch.name}</strong>
      <p>${awaited(watch.kind, event_names)}</p>
      <p class="small">
        ${dotted(dueBy(preview), previewVerdict(preview), untold > 0 && say("preview.cannot_tell", { count: untold }))}
      </p>
      <details>
        <summary>${say("offer.preview")}</summary>
        <div class="stack tight">${previewDetails(preview, watch.kind)}</div>
      </details>
      ${actionRow([
        button(say("offer.accept"), watch.name, accept),
        button(say("offer.change"), watch.name, change),
      ])}
    </li>`;
  };
  return html`<ul class="card list">
      ${repeat(offers, (offer) => offer.watch.name, item)}
    </ul>
    <p class="small">${say("watch.caution")}</p>`;
}
