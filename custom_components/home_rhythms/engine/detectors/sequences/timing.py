"""The hours of the day at which a routine gathers, and its usual times."""

import numpy as np

from ...model.arrays import Floats
from ...model.clock import DAY, HOUR, SATURDAY, weekday
from ...stats.flurries import MIN_OCCASIONS
from ...stats.tails import binomial_surprise
from ...stats.usual_times import UsualTime, daily_occasions, usual_times

# Wide enough for a habit's scatter, with the weekend's lie-in.
BUSY_SECONDS = 3 * HOUR
# What people do at any time is spread over their waking hours, and not around the clock.
WAKING_SECONDS = 16 * HOUR
# Minus the logarithm of about one in a hundred, which allows for having picked the best hours.
SURPRISE_NEEDED = 4.5
# A judgement: a morning and an evening. Hours that hold less than this share are not "usual".
MOST_BUSY_HOURS, LEAST_SHARE = 2, 0.25
# They must also be this many times as busy as the rest of the waking day would make them.
LEAST_CONTRAST = 2


def busy_hours(wall: Floats) -> list[tuple[float, float]]:
    """The start and length of each part of the day that holds more of these moments than chance."""
    found: list[tuple[float, float]] = []
    rest, waking = np.sort(wall % DAY), WAKING_SECONDS
    while len(found) < MOST_BUSY_HOURS and len(rest) >= MIN_OCCASIONS:
        twice = np.concatenate([rest, rest + DAY])
        counts = twice.searchsorted(rest + BUSY_SECONDS) - np.arange(len(rest))
        first = int(counts.argmax())
        count, expected = int(counts[first]), len(rest) * BUSY_SECONDS / waking
        if count < max(MIN_OCCASIONS, LEAST_SHARE * len(wall), LEAST_CONTRAST * expected):
            break
        if binomial_surprise(*np.array([[count], [len(rest)], [expected]]))[0] < SURPRISE_NEEDED:
            break
        # An hour is shared between the two sides, for the early and the late.
        length = BUSY_SECONDS + HOUR
        opens = float(twice[first] + twice[first + count - 1] - length) / 2 // 60 * 60 % DAY
        found.append((opens, length))
        rest, waking = rest[(rest - opens) % DAY >= length], waking - length
    return found


def times_of_day(wall: Floats) -> tuple[UsualTime, ...]:
    """The usual times of these sorted moments, the main one first."""
    found: list[UsualTime] = []
    for opens, length in busy_hours(wall):
        days, began, _, _ = daily_occasions(wall, opens, length)
        if len(days) >= MIN_OCCASIONS:
            # An occasion belongs to the day on which its usual time falls.
            days = days + int(np.median(began) // DAY)
            found += usual_times(days, began, began, _weekdays(weekday(days).tolist()))
    return tuple(found)


def _weekdays(seen: list[int]) -> tuple[int, ...]:
    """All days, unless it keeps to weekdays, to weekends, or to a few days that each recur."""
    days = sorted(set(seen))
    weekend = sum(day >= SATURDAY for day in seen)
    if len(days) <= 3 and len(seen) >= 3 * len(days):
        return tuple(days)
    # It is less than half as common on each of the two days as on each of the five.
    if len(seen) >= 2 * MIN_OCCASIONS and weekend / 2 < (len(seen) - weekend) / 5 / 2:
        return tuple(range(SATURDAY))
    return tuple(range(7))
