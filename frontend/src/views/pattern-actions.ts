/** The buttons of a pattern and of a sequence. */
import { nothing } from "lit";
import type { Pattern, Sequence } from "../data/patterns";
import type { Watch } from "../data/types";
import { DraftDialog } from "../dialogs/automation";
import { NameDialog } from "../dialogs/name";
import { WatchDialog } from "../dialogs/watch";
import { patternName } from "../findings/pattern";
import { say } from "../text";
import type { Content } from "../ui/parts";
import { button, dismissButton, watchButton } from "./actions";
import type { View } from "./view";

/** Draft, watch and dismiss. */
export function patternActions({ context, overview }: View, pattern: Pattern): Content {
  const { id, event_a, event_b } = pattern;
  const name = patternName(pattern);
  const watch: Watch = { name, kind: "follows", after: [event_a], events: [event_b], presence: [] };
  const begin = () => context.open(new WatchDialog(watch, [pattern.text_b]));
  const watching = overview.watches.find(
    ({ kind, events, after }) =>
      kind === "follows" && after.includes(event_a) && events.includes(event_b),
  );
  const draft = () => context.open(new DraftDialog({ pattern_id: id }));
  return [
    pattern.draftable ? button(say("action.draft"), name, draft) : nothing,
    pattern.status === "confirmed" ? watchButton(watching, name, begin) : nothing,
    dismissButton(context, id, pattern.dismissed, name),
  ];
}

/** Name, watch and dismiss. */
export function sequenceActions(view: View, sequence: Sequence): Content {
  const { context } = view;
  const { id, name, title, dismissed } = sequence;
  const rename = () => context.open(new NameDialog(sequence));
  return [
    button(name ? say("sequence.rename") : say("sequence.name"), title, rename),
    sequenceWatchButton(view, sequence),
    dismissButton(context, id, dismissed, title),
  ];
}

function sequenceWatchButton(view: View, { watch, status, title, steps }: Sequence): Content {
  if (!watch || status !== "confirmed") return nothing;
  const eventsOf = ({ after = [], events }: Pick<Watch, "after" | "events">) => [
    ...after,
    ...events,
  ];
  const watching = view.overview.watches.find(
    (other) => other.kind === watch.kind && eventsOf(other).join() === eventsOf(watch).join(),
  );
  const labels = eventsOf(watch).map(
    (event) => steps.find((step) => step.event === event)?.label ?? event,
  );
  return watchButton(watching, title, () =>
    view.context.open(new WatchDialog({ ...watch, name: title, presence: [] }, labels)),
  );
}
