"""The history as an automation would have met it, with each series read once."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from ..extract.taxonomy import PERSON, SUN, TRAITS, source_of
from ..model.arrays import Floats
from ..model.clock import DAY
from ..model.entities import EventType
from ..model.readings import SLOT_SECONDS
from ..model.spans import Spans
from ..scene import Scene

# Stored times are in milliseconds, so what holds this long after a change is the new state.
INSTANT_SECONDS = 0.0005
# Sunset is filled in across a gap of up to twice this. A longer one may be a polar summer.
_SUN_REACH_DAYS = 7

T = TypeVar("T")


class Past:
    """What happened from `start` until now, in observed time.

    Unlike `History`, it takes a phone that drifts out of the home at its word, as automations do.
    """

    def __init__(self, scene: Scene, start: float) -> None:
        self.scene, self.start = scene, start
        self.days = np.arange(scene.clock.day(start) - 1, scene.clock.day(scene.now) + 2)
        self._known: dict[tuple[object, ...], Any] = {}

    def _once(self, name: tuple[object, ...], read: Callable[[], T]) -> T:
        if name not in self._known:
            self._known[name] = read()
        known: T = self._known[name]
        return known

    def observed(self, key: int) -> Spans:
        """The time in which an entity could see, less the periods that the user excluded."""
        history = self.scene.history
        return self._once(
            ("seen", key), lambda: history.observed(key, self.start) - history.excluded
        )

    def state(self, event: EventType) -> Spans:
        """The time in which the state that an event begins held."""
        history = self.scene.history
        return self._once(("state", event), lambda: history.reported_time_in(*event, self.start))

    def times(self, event: EventType) -> Floats:
        """When an event happened."""

        def read() -> Floats:
            observed = self.observed(event.key)
            if source_of(self.scene.entity(event.key)) is PERSON:
                starts = self.state(event).starts
                return starts[observed.contains(starts - INSTANT_SECONDS)]
            times = self.scene.history.times(event, self.start)
            return times[observed.contains(times)]

        return self._once(("times", event), read)

    def presence(self, key: int) -> tuple[Spans, Spans]:
        """When a person, or the entity that stands for them all, said "home", and when "away"."""

        def read() -> tuple[Spans, Spans]:
            words = (w for w in source_of(self.scene.entity(key)).words if TRAITS[w].means_away)
            away = Spans.union(self.state(EventType(key, word)) for word in words)
            return self.observed(key) - away, away

        return self._once(("presence", key), read)

    def readings(self, key: int, moments: Floats) -> Floats:
        """About what a sensor read at each moment, or NaN.

        Readings are stored in slots, and a slot's mean shows what a lamp or a fan did within it.
        So this is the mean of the slot before, brought within the range of the moment's own.
        """

        def read() -> tuple[int, Floats]:
            slots = self.scene.history.slots(key, self.start)
            before = np.append(np.nan, slots.mean[:-1])
            levels = np.where(np.isnan(before), slots.mean, before).clip(slots.low, slots.high)
            return slots.first, np.append(levels, np.nan)

        first, levels = self._once(("readings", key), read)
        places = (moments // SLOT_SECONDS).astype(int) - first
        return np.asarray(levels[places.clip(-1, len(levels) - 1)])

    @cached_property
    def sun_key(self) -> int | None:
        """The sun's key, if it is followed."""
        entities = self.scene.history.entities_and_context
        return next((key for key, entity in entities.items() if source_of(entity) is SUN), None)

    def sun(self, event: EventType) -> Floats:
        """When the sun rose, or set, on each of `days`; NaN where that is not known."""

        def read() -> Floats:
            times = self.scene.history.times(event, self.start - _SUN_REACH_DAYS * DAY)
            if not len(times):
                return np.full(len(self.days), np.nan)
            days = self.scene.clock.days(times)
            moments = np.interp(self.days, days, times - days * DAY) + self.days * DAY
            is_near = np.abs(self.days[:, None] - days).min(axis=1) <= _SUN_REACH_DAYS
            return np.where(is_near, moments, np.nan)

        return self._once(("sun", event), read)

    def since_sun(self, event: EventType, moments: Floats) -> Floats:
        """The seconds from that day's sunrise, or sunset, to each moment."""
        places = self.scene.clock.days(moments) - self.days[0]
        return np.asarray(moments - self.sun(event)[places.clip(0, len(self.days) - 1)])
