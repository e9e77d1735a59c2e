"""Which entities can be left on, and how much that matters."""

from dataclasses import dataclass
from enum import Enum

from ...extract.taxonomy import (
    CONTACT,
    COVER,
    LOCK,
    LOCK_FLAG,
    PLAYER,
    POWER,
    SWITCH,
    VALVE,
    source_of,
)
from ...history import History
from ...model.clock import HOUR, MINUTE
from ...model.entities import Entity, Site
from ...model.situations import Situation


@dataclass(frozen=True, slots=True)
class SortTraits:
    """How a sort of thing is judged."""

    word: str
    least_seconds: float
    """Nobody minds this long, so it stands in for any usual length that is shorter."""
    situation: Situation | None = None
    waits_for_disuse: bool = False
    """While people usually come and go through it, one of them will see to it."""


class Sort(Enum):
    """The sorts of thing. Their lengths are judgements."""

    DOOR = SortTraits("opened", 25 * MINUTE, Situation.LEFT_ON, waits_for_disuse=True)
    GARAGE = SortTraits("opened", 1 * HOUR, Situation.LEFT_ON, waits_for_disuse=True)
    LOCK = SortTraits("unlocked", 1 * HOUR, Situation.LEFT_ON, waits_for_disuse=True)
    WINDOW = SortTraits("opened", 90 * MINUTE, Situation.LEFT_ON, waits_for_disuse=True)
    OPENING = SortTraits("opened", 2 * HOUR)
    """Any other contact, such as a cupboard's."""
    VALVE = SortTraits("opened", 30 * MINUTE, Situation.LEFT_ON)
    LOAD = SortTraits("started", 1 * HOUR, Situation.HEATER_LEFT_ON)
    SWITCHED = SortTraits("on", 2 * HOUR)


# Of contacts and covers. Blinds, curtains and awnings are left open on purpose.
_BY_CLASS = {
    "door": Sort.DOOR,
    **dict.fromkeys(("garage", "garage_door", "gate"), Sort.GARAGE),
    "window": Sort.WINDOW,
    "opening": Sort.OPENING,
}
_BY_SOURCE = {
    LOCK: Sort.LOCK,
    LOCK_FLAG: Sort.LOCK,
    VALVE: Sort.VALVE,
    POWER: Sort.LOAD,
    PLAYER: Sort.SWITCHED,
    SWITCH: Sort.SWITCHED,
}


def things(history: History) -> dict[int, Sort]:
    """The followed entities that can be left on, by key.

    A group of lights stands for its members. A group of doors does not say which one to shut.
    """
    entities = history.entities
    grouped = {name for entity in entities.values() for name in entity.members}
    return {
        key: sort
        for key, entity in entities.items()
        if (sort := _sort_of(entity, history.site(key)))
        if not (entity.entity_id in grouped if sort is Sort.SWITCHED else entity.members)
        if history.site(key) not in (Site.PHONE, Site.SETTING) and not history.has_no_runs(key)
    }


def _sort_of(entity: Entity, site: Site) -> Sort | None:
    source = source_of(entity)
    if source is CONTACT or source is COVER:
        sort = _BY_CLASS.get(entity.device_class or "")
        return Sort.DOOR if sort is Sort.OPENING and site is Site.OUTER_DOOR else sort
    if source is SWITCH and entity.domain == "binary_sensor":
        return None  # It tells of something, such as a leak or an update, that nobody switches.
    return _BY_SOURCE.get(source)
