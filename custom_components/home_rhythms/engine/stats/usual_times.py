"""The time of day at which something usually happens.

Times are seconds after a day's midnight on the wall clock. They are not wrapped: a bedtime of
00:20 among others before midnight is 24:20.
"""

import math
from dataclasses import dataclass
from itertools import accumulate
from statistics import median
from typing import NamedTuple

import numpy as np

from ..model.arrays import Bools, Floats, Ints
from ..model.clock import DAY, MINUTE, SATURDAY, is_weekend, weekday
from .quantiles import quantile

# Four weeks of a daily habit, so that the usual time follows a drifting one.
RECENT_OCCASIONS = 28
# The usual window leaves out the earliest and the latest occasion in twenty.
OUTSIDE_WINDOW_SHARE = 0.05
# However punctual a habit has been, a quarter of an hour either way is still on time.
MIN_WINDOW_SECONDS = 30 * MINUTE
# Two times that lie nearer than this are told as one. A judgement.
APART_SECONDS = 30 * MINUTE
# Two weekends, since one may be odd. Up to six are compared, and this share of them must agree.
FEWEST_WEEKEND_DAYS, RECENT_WEEKEND_DAYS, AGREEING_SHARE = 4, 12, 0.8
# A habit has moved once it has kept a new time ten times, after five at the old, with
# no more than this share of its days nearer to the wrong one. Judgements: a week can be a holiday.
MOVED_FOR_OCCASIONS, MOVED_FROM_OCCASIONS, STRAY_SHARE = 10, 5, 0.1


@dataclass(frozen=True, slots=True)
class UsualTime:
    """One occasion of the day, in seconds after midnight on the home's clock.

    Near midnight, `start` may be negative and `end` may lie beyond the day.
    """

    time: float
    """When it usually begins."""
    start: float
    end: float
    weekdays: tuple[int, ...]


class DailyOccasions(NamedTuple):
    """One for each day that has an event within some hours of the day."""

    days: Ints
    began: Floats
    ended: Floats
    first_events: Ints
    """The index of each day's first event among all the events."""


def daily_occasions(wall: Floats, opens: float, length: float = DAY) -> DailyOccasions:
    """Each day's first and last event within `length` after the time of day `opens`.

    `wall` holds sorted wall-clock moments.
    """
    all_days = np.floor((wall - opens) / DAY)
    times = wall - all_days * DAY
    (inside,) = (times < opens + length).nonzero()
    new = np.ones(len(inside) + 1, bool)
    days = all_days[inside]
    np.not_equal(days[1:], days[:-1], out=new[1:-1])
    first, last = inside[new[:-1]], inside[new[1:]]
    return DailyOccasions(all_days[first].astype(np.int64), times[first], times[last], first)


def typical_time(times: Floats) -> float:
    """The median of the present habit's times of day, which are given oldest first."""
    return float(median(times[-_present_count(times) :].tolist()))


def usual_time(began: Floats, ended: Floats, weekdays: tuple[int, ...] = ()) -> UsualTime:
    """The `typical_time` at which occasions begin, with the window that they mostly lie in."""
    start = quantile(began[-RECENT_OCCASIONS:], OUTSIDE_WINDOW_SHARE)
    end = quantile(ended[-RECENT_OCCASIONS:], 1 - OUTSIDE_WINDOW_SHARE)
    pad = max(MIN_WINDOW_SECONDS - (end - start), 0) / 2
    time = round(typical_time(began))
    midnight = time // DAY * DAY
    return UsualTime(
        time - midnight, round(start - pad - midnight), round(end + pad - midnight), weekdays
    )


def usual_times(
    days: Ints, began: Floats, ended: Floats, weekdays: tuple[int, ...]
) -> tuple[UsualTime, ...]:
    """The usual time of one occasion as users are told it: two, if the weekend has its own.

    It rests only on the days since the habit last moved. The weekdays' time is first.
    """
    weekend = is_weekend(weekday(days))
    kinds = [[day for day in weekdays if (day >= SATURDAY) == kind] for kind in (False, True)]
    if not (all(kinds) and _weekends_differ(days, began, weekend)):
        present = slice(-_present_count(began), None)
        return (usual_time(began[present], ended[present], weekdays),)
    working = np.flatnonzero(~weekend)
    working = working[-_present_count(began[working]) :]
    # Weekends are too few to show a move of their own, so they go back as far as the weekdays do.
    free = np.flatnonzero(weekend)
    free = free[-max(int((free > working[0]).sum()), FEWEST_WEEKEND_DAYS) :]
    return tuple(
        usual_time(began[its], ended[its], tuple(own))
        for own, its in zip(kinds, (working, free), strict=True)
    )


def _present_count(times: Floats) -> int:
    """How many of the latest times are of the present habit: the recent, or those since a move.

    This is one change point, by least absolute deviations.
    """
    values: list[float] = times[-RECENT_OCCASIONS - MOVED_FROM_OCCASIONS :].tolist()
    if len(values) < MOVED_FOR_OCCASIONS + MOVED_FROM_OCCASIONS:
        return RECENT_OCCASIONS
    old, new = median(values[:MOVED_FROM_OCCASIONS]), median(values[-MOVED_FOR_OCCASIONS:])
    if abs(new - old) < APART_SECONDS:
        return RECENT_OCCASIONS
    gains = [abs(value - new) - abs(value - old) for value in values]
    totals = [0.0, *accumulate(gains)]
    first = totals.index(max(totals))
    strays = sum((gain > 0) != (place < first) for place, gain in enumerate(gains))
    is_clear = len(values) - first >= MOVED_FOR_OCCASIONS and strays <= STRAY_SHARE * len(values)
    return min(len(values) - first, RECENT_OCCASIONS) if is_clear else RECENT_OCCASIONS


def _weekends_differ(days: Ints, began: Floats, weekend: Bools) -> bool:
    """Whether recent weekends lie well to one side of the weekdays around them."""
    if min(count := int(weekend.sum()), len(days) - count) < FEWEST_WEEKEND_DAYS:
        return False
    around = np.interp(days[weekend], days[~weekend], began[~weekend])
    offsets: list[float] = (began[weekend] - around)[-RECENT_WEEKEND_DAYS:].tolist()
    offset = median(offsets)
    agreeing = sum(one * math.copysign(1, offset) >= APART_SECONDS / 2 for one in offsets)
    return abs(offset) >= APART_SECONDS and agreeing >= AGREEING_SHARE * len(offsets)


def circular_mean(times: Floats, weights: Floats | None = None) -> tuple[float, float]:
    """The mean time of day, and the mean resultant length: 1 if all agree, 0 if spread evenly."""
    resultant = complex(np.average(np.exp(2j * np.pi * times / DAY), weights=weights))
    return math.atan2(resultant.imag, resultant.real) / math.tau * DAY % DAY, abs(resultant)


def around_the_clock(seconds: float) -> float:
    """How far apart two times of day are, given their difference."""
    return abs((seconds + DAY / 2) % DAY - DAY / 2)
