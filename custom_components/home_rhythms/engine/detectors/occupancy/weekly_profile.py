"""How often something happens at each time of the week, with weekdays shrunk towards each other."""

from dataclasses import dataclass

import numpy as np

from ...model.arrays import Bools, Floats
from ...model.clock import MINUTE, is_weekend, weekday
from ...model.readings import SLOT_SECONDS
from ...stats.daily_profiles import HALF_HOUR, HALF_HOURS, profiles, smoothing_kernel
from .activity import Calendar

# Habits wander by about this much from day to day.
SMOOTHING_SECONDS = 35 * MINUTE
# Follows the seasons, and still gives each weekday several days' weight.
HALF_LIFE_DAYS = 28
# Shrinkage: a weekday's rate is pulled towards that of the workdays or the weekend, and that
# towards the rate of all days. The pull is worth one of these numbers of days, chosen by
# leave-one-day-out cross-validation. So weekdays differ only as far as the home's own days show.
BORROWED_DAYS = (64, 8, 1)

_KERNEL = smoothing_kernel(SMOOTHING_SECONDS)
_SLOTS_IN_KERNEL = float(_KERNEL[0].sum()) * HALF_HOUR / SLOT_SECONDS


@dataclass(frozen=True, slots=True)
class WeeklyProfile:
    week: Floats
    """The share of slots, by series, weekday and half hour."""
    held_out: Floats
    """By series, past day and half hour: the share to be expected had that day not been seen."""
    any_day_held_out: Floats
    """The same, with no regard to weekdays."""
    days: Floats
    """By weekday and half hour: how many days of that weekday were seen."""


def learn_profile(series: Bools, usable: Bools, calendar: Calendar) -> WeeklyProfile:
    """Learn each row of `series` from the usable slots."""
    rows = calendar.days - calendar.days[0]
    count = int(rows.max()) + 1
    if not usable.any():
        nothing = np.zeros((len(series), count, HALF_HOURS))
        return WeeklyProfile(
            np.zeros((len(series), 7, HALF_HOURS)), nothing, nothing, np.zeros((7, HALF_HOURS))
        )
    chosen = [*(np.flatnonzero(usable & row) for row in series), np.flatnonzero(usable)]
    table = np.array([profiles(rows[slots], calendar.half_hours[slots], count) for slots in chosen])
    weekdays = weekday(calendar.days[0] + np.arange(count, dtype=np.int64))
    recency = 0.5 ** (np.arange(count)[::-1] / HALF_LIFE_DAYS)

    # The targets are the seven weekdays, and then each past day without itself.
    targets = np.append(np.arange(7), weekdays)
    others = np.vstack([np.ones((7, count)), 1 - np.eye(count)]) * recency
    smooth = table @ _KERNEL
    sums = others @ smooth
    mean = (table[:-1].sum(axis=(1, 2)) / max(table[-1].sum(), 1))[:, None, None]
    rates = any_day = (sums[:-1] + mean) / (sums[-1] + 1)
    borrowed = np.array(BORROWED_DAYS)[:, None, None, None] * _SLOTS_IN_KERNEL
    for kind in (is_weekend, np.asarray):
        sums = (others * (kind(targets)[:, None] == kind(weekdays))) @ smooth
        choices = (sums[:-1] + borrowed * rates) / (sums[-1] + borrowed)
        guesses = choices[:, :, 7:]
        # The Brier score of the held-out days, less a term that is the same for every choice.
        errors = (guesses * (guesses * table[-1] - 2 * table[:-1])).sum(axis=(1, 2, 3))
        rates = choices[errors.argmin()]
    days = (np.arange(7)[:, None] == weekdays) @ table[-1] * SLOT_SECONDS / HALF_HOUR
    return WeeklyProfile(rates[:, :7], rates[:, 7:], any_day[:, 7:], days)
