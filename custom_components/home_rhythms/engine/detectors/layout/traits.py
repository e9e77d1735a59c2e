"""What about an entity can stay put, and how that is read slot by slot."""

from enum import StrEnum

import numpy as np

from ...extract.taxonomy import CONTACT, COVER, NUMBER, VALVE, source_of
from ...extract.units import conversion
from ...model.arrays import Floats
from ...model.entities import Entity
from ...scoring.slot_ranges import SlotRange
from ...stats.quantiles import median

# Motors stop a few points from where they were sent.
COVER_TOLERANCE_PERCENT = 10.0
# The least and the most tolerance of a distance. Ranging is no better than the first, and what
# scatters more than the second is not standing still.
DISTANCE_TOLERANCE_METRES = (0.3, 1.5)
# Four standard deviations, in median absolute deviations.
TOLERANCE_IN_MADS = 6
# These have no place of their own, or are unavailable whenever they are switched off.
_ROAMING_DOMAINS = frozenset({"person", "media_player", "weather", "vacuum"})


class Trait(StrEnum):
    """What about an entity can stay put."""

    STATE = "state"
    """The share of the slot in which it was open or, for a tag, present."""
    POSITION = "position"
    """A cover's position or a distance."""
    PRESENCE = "presence"
    """Whether its device is in reach at all: the share of the slot that it was."""


def word_of(entity: Entity) -> str | None:
    """The word whose share is the entity's state, if it has a state that can stay put."""
    if source_of(entity) in (CONTACT, COVER, VALVE):
        return "opened"
    return (
        "occupied"
        if entity.domain == "binary_sensor" and entity.device_class == "presence"
        else None
    )


def has_position(entity: Entity) -> bool:
    """Whether it is a cover, or a distance sensor in a known unit."""
    if source_of(entity) is NUMBER and entity.device_class == "distance":
        return conversion("m", entity.unit or "m") is not None
    return source_of(entity) is COVER


def has_presence(entity: Entity) -> bool:
    """Whether it belongs in an area, so that being unavailable can mean that it has gone."""
    return entity.followed and entity.area is not None and entity.domain not in _ROAMING_DOMAINS


def values_of(slot_range: SlotRange, entity: Entity, trait: Trait) -> Floats:
    """The trait's value in each slot, or NaN where it was not observed.

    Presence is never NaN here: only the other entities can tell whether the home was observed.
    """
    history = slot_range.scene.history
    if trait is Trait.POSITION:
        return slot_range.slots(entity.key).mean[: slot_range.count]
    if trait is Trait.PRESENCE:  # A frozen sensor sees nothing, but is in reach.
        return slot_range.share(history.available(entity.key, slot_range.start))
    seen = slot_range.share(history.observed(entity.key, slot_range.start))
    held = slot_range.share(history.time_in(entity.key, word_of(entity) or "", slot_range.start))
    return np.asarray(held / np.where(seen > 0, seen, np.nan))


def settled_at(entity: Entity, trait: Trait, values: Floats) -> tuple[float, float]:
    """Where the trait usually is, and how far from there it is still in place."""
    usual = float(median(values))
    if trait is not Trait.POSITION:
        return round(usual), 0.5
    if source_of(entity) is COVER:
        return usual, COVER_TOLERANCE_PERCENT
    per_metre = (conversion("m", entity.unit or "m") or (1.0, 0.0))[0]
    least, most = (metres * per_metre for metres in DISTANCE_TOLERANCE_METRES)
    return usual, min(max(TOLERANCE_IN_MADS * float(median(np.abs(values - usual))), least), most)


def unit_of_position(entity: Entity) -> str | None:
    """Percent for a cover, and otherwise the sensor's own unit."""
    return "%" if source_of(entity) is COVER else entity.unit
