"""What each test hands over, and the limits and moments that they share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from ... import scoring
from ...history.faults import Fault, Symptom
from ...model.arrays import Floats
from ...model.clock import DAY, HOUR
from ...model.entities import Entity, Site
from ...model.situations import Situation
from ...scene import Scene

# A sensor is compared with this much of its past: four of each weekday.
PAST_SECONDS = 28 * DAY
# With less than a week behind it, it has not shown what a weekend does to it.
LEAST_DAYS = 7
# What has not been called a fault after this long is how the sensor is now.
GIVEN_UP_SECONDS = 21 * DAY
# A limit is at least this many times the longest that the sensor came back from. A judgement.
BEYOND_LONGEST = 1.5

_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class Onset:
    """The finding, at the moment `at`, that these sensors have been at fault since `start`."""

    symptom: Symptom
    keys: tuple[int, ...]
    """The main one first."""
    start: float
    at: float
    usual: float = 0.0
    """For how many seconds it usually holds a reading, or is unavailable."""
    witnesses: tuple[int, ...] = ()
    """The entities that show it."""
    matters: bool = True
    """Whether a household would want to be told."""


def hours_between(since: float, now: float, step: float = HOUR) -> Floats:
    """The whole hours, or other steps, after `since`. Faults are found only at these."""
    return np.arange(since // step + 1, now // step + 1, dtype=np.float64) * step


def open_faults(scene: Scene) -> dict[int, Fault]:
    """By key, the fault of each sensor that has one now."""
    return {row.entities[0]: row for row in scene.shelf(Fault).values() if row.end is None}


def is_in_home(scene: Scene, key: int) -> bool:
    """Whether it is fitted in or around the home. Phones go offline, and settings stay put."""
    return scene.history.site(key) not in (Site.PHONE, Site.SETTING)


def can_be_mended(entity: Entity) -> bool:
    """Whether there is a device to go and look at. A bare score or status is some program's."""
    return entity.domain != "sensor" or entity.device_class not in (None, "enum")


def limit(scene: Scene, daily_peaks: Floats, least: float, things: int) -> float:
    """How far one of so many things may go, given the furthest that it went on each past day."""
    share = Situation.SENSOR_FAULT.share / max(things, 1)
    return scoring.threshold(scoring.yardstick(daily_peaks, least), scene.settings, share)


def daily_peaks(moments: Floats, values: Floats) -> Floats:
    """The highest value of each 24 hours that has any. The moments must be in order."""
    if not len(moments):
        return values
    days = (moments[-1] - moments) // DAY
    return np.maximum.reduceat(values, np.flatnonzero(np.diff(days, prepend=-1)))


def remembered(scene: Scene, name: object, start: float, learn: Callable[[], _T]) -> _T:
    """What `learn` makes of the past before `start`, which is the same at every later check."""
    kept = scene.scratch.setdefault("fault pasts", {})
    # Limits and witnesses also depend on what else is followed.
    basis = start, len(scene.history.entities)
    if name not in kept or kept[name][0] != basis:
        kept[name] = basis, learn()
    found: _T = kept[name][1]
    return found
