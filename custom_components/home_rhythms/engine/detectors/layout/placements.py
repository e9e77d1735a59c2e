"""Learns which things stay put, and where."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from ...model.arrays import Bools, Floats
from ...model.clock import DAY, HOUR
from ...model.entities import Entity
from ...model.findings import Subject
from ...model.messages import Message
from ...model.readings import SLOT_SECONDS
from ...model.spans import NEVER, Spans
from ...scene import Scene
from ...scoring import Drifting, Past, deviating, track_drift
from ...scoring.slot_ranges import LEARNING_DAYS, LEAST_DAYS, SlotRange
from ...stats.flurries import firsts
from ...stats.windows import streak
from .traits import (
    Trait,
    has_position,
    has_presence,
    settled_at,
    unit_of_position,
    values_of,
    word_of,
)

# What moves on more than one day in this many moves routinely. Anything weekly does.
DAYS_PER_MOVE = 15
# The moves that are allowed, one that is under way and one that began earlier, each with one day
# to leave and one to return.
MOST_DAYS_WITH_CHANGES = 2 * (LEARNING_DAYS // DAYS_PER_MOVE + 2)
# A move must last longer than this, so that a device that merely reconnects has not moved.
SHORTEST_MOVE_SECONDS = {Trait.STATE: 0, Trait.POSITION: 0, Trait.PRESENCE: HOUR}
# Nor has anything moved when someone walks past a distance sensor.
SHORTEST_DISTANCE_MOVE_SECONDS = 2 * SLOT_SECONDS
# A placement that changed by less than this share of its tolerance is not worth a write.
SETTLED_SHARE = 0.1
_NO_PAST = Past()


@dataclass(frozen=True, slots=True)
class Placement:
    """A trait that stays put, kept under its source, and rewritten only when it changes."""

    SHELF: ClassVar[str] = "placement"

    entities: tuple[int, ...]
    trait: Trait
    usual: float
    tolerance: float
    since: float
    """The start of the history that first showed it to stay put."""
    learned_at: float
    displaced: bool = False
    """Whether its episode was open at the last cycle."""


def source_of_thing(key: int, trait: Trait) -> str:
    """The name of the baseline of one trait of an entity."""
    return f"layout:{trait}:{key}"


def stays_put(scene: Scene, key: int) -> bool:
    """Whether the sensor's readings are the position of something that stays put."""
    return source_of_thing(key, Trait.POSITION) in scene.shelf(Placement)


def learn(slot_range: SlotRange, pasts: Mapping[str, Past]) -> set[str]:
    """Learn every placement, and return the sources."""
    scene, kept = slot_range.scene, {}
    shelf, open_now = scene.shelf(Placement), deviating(scene)
    starts = (scene.history.first_seen(key) or scene.now for key in scene.history.entities)
    if not shelf and min(starts, default=scene.now) > scene.now - (LEAST_DAYS - 1) * DAY:
        return set()
    seen = {key: scene.history.available(key, slot_range.start) for key in scene.history.entities}
    watching = Spans.union(seen.values())
    home_seen = slot_range.share(watching) > 0
    for entity, trait in _candidates(slot_range):
        source = source_of_thing(entity.key, trait)
        old, past = shelf.get(source), pasts.get(source, _NO_PAST)
        since = max(past.normal_since, entity.readings_since if trait is Trait.POSITION else 0)
        if old and old.since < since:
            old = None
        if old and source in open_now:
            kept[source] = replace(old, displaced=True)
        elif old and _still_present(old, seen.get(entity.key, NEVER), watching):
            kept[source] = old
        elif old is None and trait is Trait.STATE and _is_in_use(slot_range, entity, since):
            continue
        elif placement := _learn(slot_range, entity, trait, since, past.unusual, home_seen, old):
            kept[source] = placement
    shelf.keep_only(kept)
    return set(kept)


def _candidates(slot_range: SlotRange) -> Iterator[tuple[Entity, Trait]]:
    scene = slot_range.scene
    for key, entity in sorted(scene.history.store.entities.items()):
        scene.allow_stop()
        if has_presence(entity):
            yield entity, Trait.PRESENCE
        if key not in scene.history.entities:
            continue
        if has_position(entity) and slot_range.slots(key).seconds.any():
            yield entity, Trait.POSITION
        elif word_of(entity):
            yield entity, Trait.STATE


def _followed_from(scene: Scene, entity: Entity) -> float:
    """When an entity was first followed. Before that it does not count as absent."""
    moments = entity.first_row_at, scene.history.first_seen(entity.key)
    return min((at for at in moments if at is not None), default=np.inf)


def _still_present(placement: Placement, seen: Spans, watching: Spans) -> bool:
    """Whether a thing that is usually in reach has been missing for under an hour in all.

    This spares learning nearly every entity again.
    """
    if placement.trait is not Trait.PRESENCE or not placement.usual or placement.displaced:
        return False
    if (
        len(seen) == 1
        and seen.ends[0] == watching.ends[-1]
        and seen.starts[0] <= max(placement.since, watching.starts[0])
    ):
        return True
    return (watching - seen).clip(placement.since, np.inf).seconds < SHORTEST_MOVE_SECONDS[
        Trait.PRESENCE
    ]


def _is_in_use(slot_range: SlotRange, entity: Entity, since: float) -> bool:
    """The cheap answer for nearly every door: it changed on far too many days to stay put."""
    history = slot_range.scene.history
    times = history.events(entity.key, None, max(since, slot_range.start)).times
    days = slot_range.scene.clock.days(times[~history.excluded.contains(times)])
    return int(firsts(days).sum()) > MOST_DAYS_WITH_CHANGES


def _learn(
    slot_range: SlotRange,
    entity: Entity,
    trait: Trait,
    since: float,
    unusual: Spans,
    home_seen: Bools,
    old: Placement | None,
) -> Placement | None:
    """A trait's placement, or None if it does not stay put."""
    scene = slot_range.scene
    since = max(since, _followed_from(scene, entity))
    values = np.where(
        home_seen & (slot_range.edges[:-1] >= since), values_of(slot_range, entity, trait), np.nan
    )
    normal = slot_range.learnable(since, unusual) & ~np.isnan(values)
    days = len(slot_range.days_with(normal))
    if days < LEAST_DAYS:
        return old and replace(old, displaced=False)
    usual, tolerance = settled_at(entity, trait, values[normal])
    # Moves count on trips and in episodes too: what keeps moving does not stay put.
    values[slot_range.share(scene.history.excluded) > 0] = np.nan
    moved = _moved(entity, trait, np.abs(values - usual), tolerance)
    began = np.flatnonzero(moved & ~np.append(False, moved[:-1]))
    if moved[~np.isnan(values)][-1]:
        # It is out of place now. With no placement yet, that is no news. With one, the check judges
        # this move, so it is not counted here.
        if old is None:
            return None
        began = began[:-1]
    if len(np.unique(slot_range.days[began])) > days // DAYS_PER_MOVE:
        return None
    first = float(slot_range.edges[normal.argmax()])
    if trait is Trait.POSITION:
        _track_drift(scene, entity, usual, tolerance, first, restarted=old is None)
    change = max(abs(old.usual - usual), abs(old.tolerance - tolerance)) if old else np.inf
    if old and change <= SETTLED_SHARE * tolerance:
        return replace(old, displaced=False)
    return Placement((entity.key,), trait, usual, tolerance, old.since if old else first, scene.now)


def _moved(entity: Entity, trait: Trait, distances: Floats, tolerance: float) -> Bools:
    """The slots in which a move had lasted long enough to count.

    For a state, any part of a slot counts, since a door may be open for only seconds.
    """
    away = distances > (1e-6 if trait is Trait.STATE else tolerance)
    seconds = SHORTEST_MOVE_SECONDS[trait]
    if trait is Trait.POSITION and entity.device_class == "distance":
        seconds = SHORTEST_DISTANCE_MOVE_SECONDS
    back = ~away & ~np.isnan(distances)
    return streak(away, back, len(away), np.arange(len(away))) * SLOT_SECONDS > seconds


def _track_drift(
    scene: Scene, entity: Entity, usual: float, tolerance: float, first: float, restarted: bool
) -> None:
    measure = Drifting(
        source_of_thing(entity.key, Trait.POSITION), "layout", "position",
        Message.of("finding.drift.position", entity=entity.key),
        Subject(entity.key), (entity.key,), usual, tolerance, unit_of_position(entity), first,
    )  # fmt: skip
    track_drift(scene, measure, scene.now if restarted else 0.0)
