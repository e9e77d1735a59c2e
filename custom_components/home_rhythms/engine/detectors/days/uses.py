"""How each place is used: where people are last seen by night and by day, and how often."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from ...model.arrays import Bools, Floats, Ints
from ...model.clock import DAY, HOUR, MINUTE
from ...scene import Scene
from ...stats.flurries import firsts
from .plan import DEEP_NIGHT
from .signs import Signs

# Where someone was last seen is sampled this often, and visits are counted in slots this long.
STEP_SECONDS, VISIT_SECONDS = 10 * MINUTE, 30 * MINUTE
# Night owls are in bed by the first of these hours, and early risers until the second.
SMALL_HOURS, DAYTIME = (2 * HOUR, 5 * HOUR), (10 * HOUR, 21 * HOUR)
# Whoever was last seen this soon after an outer door, or this long ago, may well be out.
LEAVING_SECONDS, GONE_SECONDS = 2 * MINUTE, 10 * HOUR

Place = str | int
"""An area's id, or the key of a sensor that has no area."""


@dataclass(frozen=True, slots=True)
class Use:
    """How one place is used."""

    keys: list[int]
    night: float
    """The share of the small hours in which someone was last seen here."""
    waking: float
    """The share of them in which someone was next seen here."""
    day: float
    night_visits: float
    day_visits: float


def sample_moments(signs: Signs, doors: Collection[int], now: float) -> tuple[Floats, Bools]:
    """Regular moments since the first sign, and whether someone seems to be in at each."""
    first = signs.times.min(initial=now) // STEP_SECONDS + 1
    samples = np.arange(first, now // STEP_SECONDS) * STEP_SECONDS
    last = last_signs(signs, samples)
    door = np.maximum.accumulate(np.where(signs.are_of(doors), signs.times, -np.inf))
    seen = signs.times[last]
    return samples, (seen - door[last] > LEAVING_SECONDS) & (samples - seen < GONE_SECONDS)


def last_signs(signs: Signs, moments: Floats) -> Ints:
    """The index of the last sign before each moment."""
    return signs.times.searchsorted(moments, "right") - 1


def are_within(scene: Scene, moments: Floats, hours: tuple[float, float]) -> Bools:
    """Which moments lie between two times of day."""
    seconds = scene.clock.wall(moments) % DAY
    return (seconds >= hours[0]) & (seconds < hours[1])


def count_slots(numbers: Ints, times: Floats, seconds: float, size: int) -> Ints:
    """For each number below `size`, in how many slots of this length it has a moment."""
    slots = np.sort(numbers << 32 | (times // seconds).astype(np.int64))
    return np.bincount(slots[firsts(slots)] >> 32, minlength=size)


def measure_uses(
    scene: Scene, keys: Collection[int], signs: Signs, night: Floats, day: Floats
) -> dict[Place, Use]:
    """Each place's use, from samples of the nights and the days spent at home."""
    places: defaultdict[Place, list[int]] = defaultdict(list)
    for key in keys:
        places[scene.entity(key).area or key].append(key)
    numbers = {key: number for number, its in enumerate(places.values()) for key in its}
    where, asleep = signs.numbered(numbers), last_signs(signs, night)
    columns = [
        np.bincount(where[index], minlength=len(places)) / max(len(index), 1)
        for index in (asleep, np.minimum(asleep + 1, len(where) - 1), last_signs(signs, day))
    ]
    for hours in (DEEP_NIGHT, DAYTIME):
        chosen = are_within(scene, signs.times, hours)
        visits = count_slots(where[chosen], signs.times[chosen], VISIT_SECONDS, len(places))
        columns.append(visits.astype(float))
    return {
        place: Use(its, *(column.item(number) for column in columns))
        for number, (place, its) in enumerate(places.items())
    }
