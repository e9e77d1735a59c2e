"""Which sensors can show that someone is about, and which of their events do."""

from collections.abc import Callable, Iterable
from enum import IntEnum
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from ..extract import taxonomy
from ..model.arrays import Bools, Floats
from ..model.clock import DAY, MINUTE, Clock
from ..model.entities import Entity, Origin, Site
from ..store.events import Events

if TYPE_CHECKING:
    from .view import History

# Sunrise and sunset move by up to this much from one day to the next.
TIMER_TOLERANCE_SECONDS = 3 * MINUTE

_OPERATED_DOMAINS = ("light", "switch", "fan", "cover", "lock", "event")
_OPERATED_CLASSES = (None, "running", "moving", "heat", "lock", "vibration", "sound")


class Role(IntEnum):
    """What an entity's events say of people, from the least up."""

    NONE = 0
    OPERATED = 1
    """A switch or the like, which a machine or a timer might also set off."""
    CONTACT = 2
    MOTION = 3
    PRESENCE = 4


def role_of(entity: Entity) -> Role:
    """What an entity's events say of people. A group has no role, since its members count."""
    return Role.NONE if entity.members else _role(entity.domain, entity.device_class)


@cache
def _role(domain: str, device_class: str | None) -> Role:
    source = taxonomy.source_for(domain, device_class)
    if source in (taxonomy.MOTION, taxonomy.PRESENCE):
        return Role.MOTION if source is taxonomy.MOTION else Role.PRESENCE
    if source is taxonomy.CONTACT:
        return Role.CONTACT
    if domain == "binary_sensor":
        return Role.OPERATED if device_class in _OPERATED_CLASSES else Role.NONE
    operated = domain in _OPERATED_DOMAINS and device_class != "doorbell"
    return Role.OPERATED if operated else Role.NONE


def find_life_sensors(history: "History") -> dict[int, Role]:
    """The followed entities that can show that someone is about: none outdoors or on a phone."""
    return {
        key: role
        for key, entity in history.entities.items()
        if (role := role_of(entity)) and key not in history.presence_keys
        if history.site(key) in (Site.INDOORS, Site.OUTER_DOOR)
    }


def signs_of_life(
    history: "History", clock: Clock, key: int, start: float, end: float = np.inf
) -> Floats:
    """The moments of an entity's events in observed time, without those of automations.

    Imported history often has no origins. There, a switch that did the same at the same time on
    both days before is taken to be on a timer.
    """
    events = history.events(key, None, start, end)
    chosen = _credible(history, key, events)
    operated = role_of(history.store.entities[key]) is Role.OPERATED
    if operated and (timed := events.origins == Origin.UNKNOWN.value).any():
        wall = clock.wall(events.times)
        # The two days before, and some hours more for the tolerance and a clock change.
        before = np.sort(clock.wall(history.events(key, None, start - 2.1 * DAY, end).times))
        for days in (1, 2):
            then, slack = wall - days * DAY, days * TIMER_TOLERANCE_SECONDS
            timed &= before.searchsorted(then + slack) > before.searchsorted(then - slack)
        chosen &= ~timed
    times: Floats = events.times[chosen]
    return times


def onsets(history: "History", key: int, start: float, end: float = np.inf) -> Floats:
    """As `signs_of_life`, but without a room's falling vacant, and whether or not on a timer."""
    word = "occupied" if role_of(history.store.entities[key]) is Role.PRESENCE else None
    events = history.events(key, word, start, end)
    times: Floats = events.times[_credible(history, key, events)]
    return times


def movements(
    history: "History", start: float, allow_stop: Callable[[], None] = lambda: None
) -> dict[int, Floats]:
    """The `onsets` of each contact, motion sensor and presence sensor in the home."""
    found = {}
    for key, role in history.life_sensors.items():
        if role >= Role.CONTACT:
            allow_stop()
            found[key] = onsets(history, key, start)
    return found


def merged_times(series: Iterable[Floats]) -> Floats:
    """The moments of several series, in order."""
    return np.sort(np.concatenate([np.empty(0), *series]))


def _credible(history: "History", key: int, events: Events) -> Bools:
    """Which events neither an automation nor a sensor's fault brought about."""
    chosen: Bools = events.origins != Origin.AUTOMATION.value
    if key in history.faults:
        chosen &= ~history.faults[key].contains(events.times)
    return chosen


def openings(history: "History", key: int, start: float, end: float = np.inf) -> Floats:
    """When someone opened a door."""
    events = history.events(key, "opened", start, end)
    times: Floats = events.times[_credible(history, key, events)]
    return times
