"""What can be watched in a home, and the ready-made watches that it is offered."""

from collections.abc import Collection
from dataclasses import replace
from itertools import chain, count

from ..detectors.watches import followed
from ..detectors.watches.by_time import LEARNING_DAYS, plan_for
from ..detectors.watches.candidates import MORNING, Candidate, candidates
from ..detectors.watches.validation import MAX_NAME_LENGTH, is_name_taken
from ..detectors.watches.watched import SCRATCH
from ..extract.taxonomy import UPTIME, source_of
from ..history.signs_of_life import Role, role_of
from ..model.clock import DAY, HOUR, hhmm
from ..model.findings import Json
from ..model.settings import Watch, WatchKind
from ..scene import Scene
from .lists import mentions, page
from .watches import event_name, event_names, preview_watch

# A late watch is urgent, so an offer must have been late on at most this share of days. A
# judgement: about once a month, which still allows a dose that is now and then really missed.
SELDOM_LATE_SHARE = 0.04
# With fewer days judged, never having been late says little.
MIN_JUDGED_DAYS = 10
# Each preview takes a moment, and nobody wants more watches than this.
MOST_TRIED = 8
# The hours at which the parts of the day begin, for telling two occasions apart by name.
_PARTS_OF_THE_DAY = {4: "morning", 11: "midday", 14: "afternoon", 17: "evening", 23: "night"}


def watchable_events(scene: Scene, text: str = "") -> list[Json]:
    """The events of the followed entities that match a search, by name: `event` and `name`."""
    rows = [
        {"event": event, "name": event_name(scene, event)}
        for entity in scene.history.store.entities.values()
        if entity.followed and entity.entity_id != UPTIME
        for event in (f"{entity.entity_id}:{word}" for word in source_of(entity).words)
        if not text or mentions(text, [entity], event_name(scene, event))
    ]
    return sorted(rows, key=lambda row: (row["name"].casefold(), row["event"]))


def events_page(scene: Scene, *, text: str = "", offset: int, limit: int) -> Json:
    """A page of `watchable_events`."""
    rows = watchable_events(scene, text)
    return {"rows": page(rows, offset, limit), "total": len(rows)}


def offers_page(scene: Scene, *, offset: int, limit: int) -> Json:
    """Ready-made watches that would seldom have been late and are not watched yet, the best first.

    A row has the `watch` as `create_watch` takes it, the `event_names` and the `preview`.
    """
    kept = scene.scratch.setdefault(SCRATCH, {})
    # Reused until the next cycle, unless what is followed or excluded changes.
    entity_ids = (entity.entity_id for entity in scene.history.entities.values())
    day, language = scene.clock.day(scene.now), scene.style.language
    basis = "offers", day, language, *entity_ids, *scene.history.excluded
    if basis not in kept:
        kept[basis] = _seldom_late(scene)
    rows: list[Json] = []
    taken = [watch.name for watch in scene.settings.watches]
    for candidate, preview in kept[basis]:
        watch = candidate.watch
        taken.append(_name(scene, candidate, taken))
        rows.append(
            {
                "watch": _fields(watch) | {"name": taken[-1]},
                "event_names": event_names(scene, watch),
                "preview": preview,
            }
        )
    return {"rows": page(rows, offset, limit), "total": len(rows)}


def _seldom_late(scene: Scene) -> list[tuple[Candidate, Json]]:
    found: list[tuple[Candidate, Json]] = []
    for candidate in [it for it in candidates(scene) if not _is_watched(scene, it)][:MOST_TRIED]:
        if candidate.is_morning and any(other.is_morning for other, _ in found):
            continue
        for watch in candidate.variants:
            scene.allow_stop()
            preview = preview_watch(scene, watch, LEARNING_DAYS)
            judged, late = preview["days"]["judged"], len(preview["late_days"])
            if judged >= MIN_JUDGED_DAYS and late <= SELDOM_LATE_SHARE * judged:
                found.append((replace(candidate, watch=watch), preview))
                break
    return found


def _is_watched(scene: Scene, candidate: Candidate) -> bool:
    """Whether a watch waits for this occasion or, of the morning, for any movement in it."""
    keys = {event.key for event in candidate.events}
    for watch in scene.settings.watches:
        if watch.kind.has_start or not (watched := followed(scene, watch)):
            continue
        if watch.kind is WatchKind.GOT_UP:
            if candidate.is_morning:
                return True
            continue
        shares = not keys.isdisjoint(watched.sensors)
        if watch.kind is WatchKind.RECURS:
            if shares and not candidate.is_morning and not candidate.other_times:
                return True
            continue
        opens = plan_for(watched, scene.clock.day(scene.now)).opens
        wait = (candidate.usual_time - opens) % DAY
        if candidate.is_morning:
            moves = any(role_of(scene.entity(key)) >= Role.MOTION for key in watched.sensors)
            if moves and wait <= sum(MORNING):
                return True
        elif shares and all(wait < (other - opens) % DAY for other in candidate.other_times):
            return True
    return False


def _name(scene: Scene, candidate: Candidate, taken: Collection[str]) -> str:
    """A name that is not taken, and that leaves room for a number which makes it so."""
    text, hour = scene.text, candidate.usual_time / HOUR
    part = _PARTS_OF_THE_DAY[min(_PARTS_OF_THE_DAY, key=lambda begins: (hour - begins) % 24)]
    if candidate.watch.kind is WatchKind.GOT_UP:
        name = text.say("watch_offer.got_up")
    elif candidate.is_morning:
        name = text.say("watch_offer.morning")
    elif candidate.other_times:
        name = text.sentence("watch_offer.occasion", entity=candidate.events[0].key, part=part)
    else:
        name = text.sentence("watch_offer.act", entity=candidate.events[0].key)
    name = name[: MAX_NAME_LENGTH - 5]
    numbered = (text.say("watch_offer.numbered", name=name, number=n) for n in count(2))
    return next(it for it in chain([name], numbered) if not is_name_taken(it, taken))


def _fields(watch: Watch) -> Json:
    times = {"deadline": watch.deadline_seconds, "not_before": watch.from_seconds}
    return {
        "kind": watch.kind.value,
        "events": list(watch.events),
        "weekdays": list(watch.weekdays),
        "presence": list(watch.presence),
        **{field: hhmm(seconds) for field, seconds in times.items() if seconds is not None},
    }
