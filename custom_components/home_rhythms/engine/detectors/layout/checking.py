"""Scores things that stay put by how long they have been out of place."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

import numpy as np

from ...model.arrays import Bools, Floats, Ints
from ...model.clock import DAY, HOUR, MINUTE
from ...model.entities import Entity
from ...model.findings import Kind, Subject
from ...model.messages import Message
from ...model.readings import SLOT_SECONDS, SLOTS_PER_DAY
from ...scene import Scene
from ...scoring import Evidence, Trace, deviating, threshold
from ...scoring.slot_ranges import LEARNING_DAYS, SlotRange, days_before, similar_day
from ...scoring.topics import LARGEST_SHARE, place_of, topic_for
from ...stats.windows import streak
from .placements import Placement, source_of_thing
from .traits import Trait, unit_of_position, values_of, word_of

# A thing that stays put is out of place for no time at all on nine days in ten, so its yardstick is
# fixed. By default these report after 30 minutes, and presence after about 6 hours: battery devices
# can take hours to report after their hub restarts.
YARDSTICK_SECONDS = {
    Trait.STATE: 12 * MINUTE,
    Trait.POSITION: 12 * MINUTE,
    Trait.PRESENCE: 160 * MINUTE,
}
# Things that go or come in this many areas at once have lost or regained their hub.
OUTAGE_AREAS = 3
# A window that is shut and opened again within this time is one episode.
CALM_SECONDS = HOUR


def traces(slot_range: SlotRange) -> Iterator[Trace]:
    """The scores of each thing that stays put: its time out of place, over its threshold."""
    scene = slot_range.scene
    open_now = deviating(scene)
    shelf = {
        source: row
        for source, row in scene.shelf(Placement).items()
        if (entity := scene.entity(row.entities[0])).followed
        and (row.trait is not Trait.POSITION or entity.readings_since <= row.since)
    }
    values = {
        source: values_of(slot_range, scene.entity(row.entities[0]), row.trait)
        for source, row in shelf.items()
        if source in open_now or not _present_throughout(slot_range, row)
    }
    blind = _outages(slot_range, shelf, values)
    for source, seen in values.items():
        placement = shelf[source]
        entity, trait = scene.entity(placement.entities[0]), placement.trait
        if trait is Trait.PRESENCE:
            seen = np.where(blind, np.nan, seen)
        seconds = _seconds_out_of_place(placement, seen, SLOTS_PER_DAY, slot_range.ends)
        yield Trace(
            source,
            Kind.LAYOUT_CHANGED,
            topic_for(scene, f"layout:{place_of(entity)}", source),
            Subject(entity.key),
            (entity.key,),
            slot_range.times,
            seconds / threshold(YARDSTICK_SECONDS[trait], scene.settings, LARGEST_SHARE),
            partial(_explain, slot_range, placement, seen, seconds),
            placement.learned_at,
            areas=(entity.area,) if entity.area else (),
            calm_seconds=CALM_SECONDS,
        )


def state_of(entity: Entity, trait: Trait, value: float) -> Message:
    """A trait's value, such as "open" or "at 70%"."""
    if trait is Trait.POSITION:
        return Message.of("placement.position", value=value, unit=unit_of_position(entity))
    if trait is Trait.PRESENCE:
        return Message.of("placement.in_reach" if value > 0.5 else "placement.out_of_reach")
    if word_of(entity) == "opened":
        return Message.of("placement.open" if value > 0.5 else "placement.closed")
    return Message.of("placement.present" if value > 0.5 else "placement.absent")


def _seconds_out_of_place(placement: Placement, values: Floats, most: int, ends: Ints) -> Floats:
    """The observed time since it was last in place, among the last `most` slots."""
    away = np.abs(values - placement.usual) > placement.tolerance
    slots = streak(away, ~away & ~np.isnan(values), most, ends)
    return np.where(np.isnan(values[ends]), np.nan, slots * SLOT_SECONDS)


def _present_throughout(slot_range: SlotRange, placement: Placement) -> bool:
    """Whether a thing that is usually in reach was missing for under half a slot in all.

    That cannot put it out of place, so nearly every entity needs no scores.
    """
    if placement.trait is not Trait.PRESENCE or not placement.usual:
        return False
    seen = slot_range.scene.history.available(
        placement.entities[0], slot_range.start, slot_range.edges[-1]
    )
    return slot_range.count * SLOT_SECONDS - seen.seconds < SLOT_SECONDS / 2


def _outages(
    slot_range: SlotRange, shelf: dict[str, Placement], values: dict[str, Floats]
) -> Bools:
    """The slots in which so much was missing that a hub or a restart is the likely cause."""
    witnesses = 0
    missing = np.zeros(slot_range.count)
    areas: dict[str | None, Bools] = defaultdict(lambda: np.zeros(slot_range.count, bool))
    for source, row in shelf.items():
        if row.trait is Trait.PRESENCE and not row.displaced:
            witnesses += int(row.usual)
            if source in values:
                amiss = np.abs(values[source] - row.usual) > row.tolerance
                missing += amiss * row.usual
                areas[slot_range.scene.entity(row.entities[0]).area] |= amiss
    widespread = np.sum([np.zeros(slot_range.count), *areas.values()], axis=0) >= OUTAGE_AREAS
    return np.asarray(widespread | (missing > witnesses / 2))


def _explain(
    slot_range: SlotRange, placement: Placement, values: Floats, seconds: Floats, at: float
) -> Evidence:
    scene, index, trait = slot_range.scene, slot_range.index(at), placement.trait
    entity = scene.entity(placement.entities[0])
    seen, lasted = float(values[slot_range.ends[index]]), float(seconds[index])
    if lasted >= DAY:  # A score stops counting there, but the message gives the whole time.
        lasted = _whole_time_out_of_place(scene, placement, at)
    message = Message.of(
        "finding.layout", entity=entity.key, seconds=lasted,
        seen=state_of(entity, trait, seen), usual=state_of(entity, trait, placement.usual),
    )  # fmt: skip
    before = days_before(scene, at - lasted)
    learned_from = learned_from_of(placement, at)
    past = values_of(before, entity, trait)
    days = before.days_with(
        (np.abs(past - placement.usual) <= placement.tolerance) & before.learnable(learned_from)
    )
    recent = days_before(scene, at)
    positioned = trait is Trait.POSITION
    leeway = placement.tolerance if positioned else 0
    return Evidence(
        message,
        "layout",
        trait.value,
        unit_of_position(entity) if positioned else None,
        (placement.usual - leeway, placement.usual + leeway),
        seen if positioned else round(seen),
        at - lasted,
        learned_from,
        len(days),
        similar_day(recent, values_of(recent, entity, trait), days),
        lasted_seconds=lasted,
    )


def _whole_time_out_of_place(scene: Scene, placement: Placement, at: float) -> float:
    entity, trait = scene.entity(placement.entities[0]), placement.trait
    ongoing = deviating(scene).get(source_of_thing(entity.key, trait))
    began = (ongoing and ongoing.started_at) or at
    slot_range = days_before(scene, at, LEARNING_DAYS + int((at - began) // DAY))
    values = values_of(slot_range, entity, trait)
    return float(
        _seconds_out_of_place(placement, values, slot_range.count, slot_range.ends[-1:])[0]
    )


def learned_from_of(placement: Placement, now: float) -> float:
    """The start of the history that a placement rests on.

    It is confirmed in every cycle, so that is `LEARNING_DAYS` ago at most.
    """
    return max(placement.since, now - LEARNING_DAYS * DAY)
