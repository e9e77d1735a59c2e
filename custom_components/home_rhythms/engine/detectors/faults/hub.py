"""A hub that hangs: the readings that go on regardless of people all stop at once.

Only that tells it from a resident who has stopped moving, so nothing else may hide a silence.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from ... import scoring
from ...extract.taxonomy import UPTIME, has_readings
from ...history.faults import Symptom
from ...history.signs_of_life import Role
from ...model.arrays import Floats
from ...model.clock import DAY, HOUR
from ...model.entities import Site
from ...model.readings import SLOT_SECONDS
from ...scene import Scene
from .holds import Holds, measuring, resting_values
from .onsets import (
    BEYOND_LONGEST,
    LEAST_DAYS,
    Onset,
    daily_peaks,
    hours_between,
    is_in_home,
    limit,
    open_faults,
)

# Shorter than other pasts, since it is read at every cycle.
LEARNED_FROM_SECONDS = 14 * DAY
# A reporter changes by day and by night: on nine days in ten it never holds for longer than this.
REPORTER_SECONDS = 4 * HOUR
# The liveliest are enough to tell, which bounds the work of each check.
MOST_REPORTERS = 24
# This share of them must stop. The rest allows for a few on another network.
STOPPED_SHARE = 0.75
# Shorter stalls mend themselves. It is less than a stop of all movement takes to be told.
LEAST_SECONDS = 1 * HOUR
# What was reported this soon after the last reading may still have come before the hub hung.
SLACK_SECONDS = SLOT_SECONDS


@dataclass(frozen=True, slots=True)
class Reporters:
    """The indoor readings that go on regardless of people, and how long most may stop together."""

    SHELF: ClassVar[str] = "reporters"

    entities: tuple[int, ...]
    seconds: float


def learn(scene: Scene) -> None:
    """Choose the reporters, which must be on two devices at least, and learn their limit."""
    history, shelf, faulty = scene.history, scene.shelf(Reporters), open_faults(scene)
    if any(fault.symptom is Symptom.HUB for fault in faulty.values()):
        return
    lively: list[tuple[float, int, Holds]] = []
    for key in measuring(scene):
        scene.allow_stop()
        if history.site(key) is Site.INDOORS and key not in faulty:
            slots = history.slots(key, scene.now - LEARNED_FROM_SECONDS)
            peaks = (holds := Holds.of(slots)).daily_longest
            if len(peaks) >= LEAST_DAYS and resting_values(slots) is not None:
                lively.append((scoring.yardstick(peaks, 0), key, holds))
    lively.sort(key=lambda row: row[:2])
    chosen = {key: row for most, key, row in lively[:MOST_REPORTERS] if most <= REPORTER_SECONDS}
    if _devices(scene, list(chosen)) < 2:
        shelf.keep_only({})
        return
    stalls = _stalls(list(chosen.values()))
    peaks = daily_peaks(lively[0][2].ends, stalls)
    most = max(limit(scene, peaks, SLOT_SECONDS, 1), BEYOND_LONGEST * float(peaks.max()))
    shelf.keep_only({"home": Reporters(tuple(sorted(chosen)), max(most, LEAST_SECONDS))})


def onsets(scene: Scene, since: float) -> Iterator[Onset]:
    """The first moment in the period at which the reporters have stopped for too long."""
    known, history = scene.shelf(Reporters).get("home"), scene.history
    if known is None or not len(hours_between(since, scene.now, SLOT_SECONDS)):
        return
    faulty = open_faults(scene)
    keys = [key for key in known.entities if key in history.entities and key not in faulty]
    # Far enough back to find when each last changed, in spite of a restart in between.
    start = since - known.seconds - DAY
    holds = {key: Holds.of(history.slots(key, start)) for key in keys}
    if not holds or len(keys) < STOPPED_SHARE * len(known.entities):
        return
    ends = holds[keys[0]].ends
    late = (ends > since) & (_stalls(list(holds.values())) >= known.seconds)
    for slot in np.flatnonzero(late).tolist():
        stopped = [key for key in keys if holds[key].seconds[slot] >= known.seconds]
        began, at = max(holds[key].changed_at[slot] for key in stopped), float(ends[slot])
        if _devices(scene, stopped) >= 2 and began >= at - known.seconds - DAY + SLOT_SECONDS:
            behind = (*stopped, *_silent_too(scene, stopped, float(began), at))
            yield Onset(Symptom.HUB, behind, float(began), at, witnesses=tuple(stopped))
            return


def first_sign(scene: Scene, key: int, after: float) -> float:
    """When an entity first had an event or a new reading after a moment, or else infinity."""
    moments = scene.history.events(key, None, after + 0.001).times[:1].tolist()
    if has_readings(scene.entity(key)):
        # From a day before, to know the value that it held even if it was unavailable then.
        changed_at = Holds.of(scene.history.reported_slots(key, after - DAY)).changed_at
        # The start of the slot, by when it may have changed.
        moments += (changed_at[changed_at > after][:1] - SLOT_SECONDS).tolist()
    return float(min(moments, default=math.inf))


def _silent_too(scene: Scene, stopped: Sequence[int], start: float, at: float) -> list[int]:
    """What else has not been heard since. If any sensor has seen someone, the rest may be sound."""
    history, faulty = scene.history, open_faults(scene)
    heard = {
        key: first_sign(scene, key, start + SLACK_SECONDS) < at
        for key, entity in history.entities.items()
        if key not in stopped and key not in faulty and key not in history.presence_keys
        if is_in_home(scene, key) and entity.domain not in (UPTIME, "sun", "weather")
    }
    people = [key for key, role in history.life_sensors.items() if role is not Role.OPERATED]
    if any(heard.get(key) for key in people):
        return []
    return [key for key, was in heard.items() if not was]


def _stalls(holds: Sequence[Holds]) -> Floats:
    """In each slot, for how long most of the reporters have all held their values."""
    seconds = np.sort([row.seconds * row.seen for row in holds], axis=0)
    return np.asarray(seconds[len(holds) - math.ceil(STOPPED_SHARE * len(holds))])


def _devices(scene: Scene, keys: Sequence[int]) -> int:
    return len({scene.entity(key).device or key for key in keys})
