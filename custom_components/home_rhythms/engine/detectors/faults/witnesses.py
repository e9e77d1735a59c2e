"""The neighbours that can show that a sensor should have fired.

A witness is a clock that ticks only while someone is about: once for each slot in which it fires.
A silence is long when it has lasted more of those ticks than the sensor's silences ever do.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...model.arrays import Floats
from ...model.clock import DAY
from ...model.readings import SLOT_SECONDS
from ...model.spans import Spans
from ...scene import Scene
from .onsets import LEAST_DAYS, PAST_SECONDS, daily_peaks, limit

# Even a neighbour that has never fired without the sensor must do so several times.
LEAST_YARDSTICK_TICKS = 2
# An echo came with the sensor this often. The rest allows for reports that were lost.
ECHO_SHARE = 0.95


@dataclass(frozen=True, slots=True)
class Witness:
    """A neighbour, and how often it must fire without the sensor."""

    key: int
    ticks: int
    days: float
    """How long it usually takes to fire that often."""


class Past:
    """The weeks before some sensors fell silent at `start`."""

    def __init__(self, scene: Scene, keys: Sequence[int], start: float) -> None:
        self._scene, self._keys, self._start = scene, keys, start
        self.times = np.sort(np.concatenate([self.times_of(key) for key in keys]))

    def times_of(self, key: int) -> Floats:
        """An entity's events in those weeks."""
        return self._scene.history.events(key, None, self._start - PAST_SECONDS, self._start).times

    def slots_a_day(self, times: Floats) -> Floats:
        """For each 24 hours, the latest first, the number of slots with any of these events."""
        days = ((self._start - _firsts(times)) // DAY).astype(np.intp)
        return np.bincount(days, minlength=PAST_SECONDS // DAY + 1).astype(np.float64)

    def witness(self, key: int, things: int) -> Witness | None:
        """How a neighbour can vouch for the sensors, if they have enough of a past together."""
        ticks = _ticks(self._scene, key, self._keys, self.times[0], self._start)
        # For each tick, how many there had been since the sensors last fired.
        before = self.times[self.times.searchsorted(ticks, "right") - 1]
        runs = np.arange(1.0, len(ticks) + 1) - ticks.searchsorted(before)
        if len(peaks := daily_peaks(ticks, runs)) < LEAST_DAYS:
            return None
        needed = limit(self._scene, peaks, LEAST_YARDSTICK_TICKS, things)
        return Witness(key, math.ceil(needed), needed * len(peaks) / len(ticks))

    def is_echoed_by(self, key: int, seconds: float) -> bool:
        """Whether an entity hardly ever fired without one of the sensors, within these seconds."""
        times = self.times_of(key)
        return share_near(times[times >= self.times[0]], self.times, seconds) >= ECHO_SHARE


def share_near(times: Floats, others: Floats, seconds: float) -> float:
    """The share of the slots with `times` whose first has one of the `others` within seconds."""
    firsts = _firsts(times)
    near = others.searchsorted(firsts + seconds, "right") > others.searchsorted(firsts - seconds)
    return float(near.mean()) if len(near) else 0.0


def convinced_at(scene: Scene, witness: Witness, keys: Sequence[int], start: float) -> float:
    """When a witness had fired often enough since `start`, or infinity if it has not yet."""
    ticks = _ticks(scene, witness.key, keys, start, scene.now)
    return float(ticks[witness.ticks - 1]) if len(ticks) >= witness.ticks else math.inf


def _ticks(scene: Scene, key: int, sensors: Sequence[int], start: float, end: float) -> Floats:
    """A witness's first event in each slot in which it and any of the sensors could see.

    An empty home's do not count, since a pet or a visitor does not go everywhere.
    """
    history = scene.history
    times = history.events(key, None, start, end).times
    # A second later, so that an event at the very end lies in a stretch.
    seen = Spans.union(history.observed(sensor, start, end + 1) for sensor in sensors)
    seen = (seen & history.observed(key, start, end + 1)) - history.away(start, end)
    return _firsts(times[(seen - history.excluded).contains(times)])


def _firsts(times: Floats) -> Floats:
    return times[np.diff(times // SLOT_SECONDS, prepend=-1) > 0]
