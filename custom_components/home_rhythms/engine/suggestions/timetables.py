"""The triggers by the clock and the sun that could stand for a habit."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..model.arrays import Bools, Floats
from ..model.clock import DAY, HOUR, MINUTE, is_weekend, weekday
from ..model.entities import EventType
from ..stats.usual_times import around_the_clock, typical_time
from .automation import WEEKEND, WORKING_DAYS, AtSun, AtTime, Trigger
from .past import Past

# A run at the usual time was right if someone did the same within this much of it. A judgement.
TOLERANCE_SECONDS = 30 * MINUTE
# People set timers to round times.
_STEP_SECONDS = 5 * MINUTE
# With fewer deeds, a time is not usual.
_LEAST_DEEDS = 4
# Nobody goes by the sun from further away. A judgement.
_MOST_SUN_OFFSET_SECONDS = 2 * HOUR
# Near a solstice the clock and the sun fit alike. A light or a blind that is operated this close
# to sunrise or sunset is then taken to follow the sun, and anything else the clock.
TWILIGHT_SECONDS, _BENEFIT_OF_DOUBT = 45 * MINUTE, 0.03


class _Occasion(NamedTuple):
    trigger: AtTime | AtSun
    deeds: Bools
    """Which deeds lie within the tolerance of it."""
    closeness: float
    """Their number, with each counting for less the further off it is."""


def timetables(past: Past, effect: EventType, deeds: Floats) -> Iterator[tuple[Trigger, ...]]:
    """The main occasion of the day; that with weekends apart; and that with a second one."""
    if (main := _occasion(past, effect, deeds)) is None:
        return
    yield (main.trigger,)
    weekend = is_weekend(weekday(past.scene.clock.days(deeds)))
    working, free = (_by_clock(past, deeds[days]) for days in (~weekend, weekend))
    if working and free:
        assert isinstance(working.trigger, AtTime) and isinstance(free.trigger, AtTime)
        if around_the_clock(working.trigger.seconds - free.trigger.seconds) >= TOLERANCE_SECONDS:
            yield (
                replace(working.trigger, weekdays=WORKING_DAYS),
                replace(free.trigger, weekdays=WEEKEND),
            )
    if second := _occasion(past, effect, deeds[~main.deeds]):
        yield main.trigger, second.trigger


def _occasion(past: Past, effect: EventType, deeds: Floats) -> _Occasion | None:
    found = [_by_clock(past, deeds)]
    if past.sun_key is not None:
        found += (_by_sun(past, effect, EventType(past.sun_key, w), deeds) for w in ("rose", "set"))
    return max(filter(None, found), key=lambda occasion: occasion.closeness, default=None)


def _by_clock(past: Past, deeds: Floats) -> _Occasion | None:
    times = past.scene.clock.wall(deeds) % DAY
    if (middle := _densest(np.append(times, times + DAY))) is None:
        return None
    seconds, near, closeness = _usual((times - middle + DAY / 2) % DAY - DAY / 2 + middle, middle)
    return _Occasion(AtTime(seconds % DAY), near, closeness) if near.sum() >= _LEAST_DEEDS else None


def _by_sun(past: Past, effect: EventType, sun: EventType, deeds: Floats) -> _Occasion | None:
    offsets = past.since_sun(sun, deeds)
    if (middle := _densest(offsets[np.abs(offsets) <= _MOST_SUN_OFFSET_SECONDS])) is None:
        return None
    offset, near, closeness = _usual(offsets, middle)
    by_daylight = past.scene.entity(effect.key).domain in ("light", "cover")
    doubt = _BENEFIT_OF_DOUBT * (1 if by_daylight and abs(offset) <= TWILIGHT_SECONDS else -1)
    occasion = _Occasion(AtSun(sun, offset), near, closeness * (1 + doubt))
    return occasion if near.sum() >= _LEAST_DEEDS else None


def _densest(times: Floats) -> float | None:
    """The middle one of the most times that fit within the tolerance either way."""
    if len(times) < _LEAST_DEEDS:
        return None
    times = np.sort(times)
    stops = times.searchsorted(times + 2 * TOLERANCE_SECONDS)
    first = int((stops - np.arange(len(times))).argmax())
    return float(times[(first + stops[first]) // 2])


def _usual(times: Floats, middle: float) -> tuple[int, Bools, float]:
    """The usual one of the times around `middle`, rounded, and how they lie about it."""
    usual = typical_time(times[np.abs(times - middle) <= 2 * TOLERANCE_SECONDS])
    apart = np.abs(times - usual) / TOLERANCE_SECONDS
    near = apart <= 1
    return round(usual / _STEP_SECONDS) * _STEP_SECONDS, near, float((1 - apart[near]).sum())
