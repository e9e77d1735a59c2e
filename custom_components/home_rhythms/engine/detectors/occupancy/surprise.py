"""The two measures of surprise: activity that stays away, and activity out of hours."""

import numpy as np

from ...model.arrays import Bools, Floats, Ints
from ...model.clock import HOUR
from ...model.readings import SLOT_SECONDS
from ...stats.daily_profiles import widened
from ...stats.quantiles import quantiles
from .activity import LEVELS, SLOT_HOURS, Activity, slot_hours

# An hour of silence counts for this much even when all are usually asleep, against 1 at an
# average hour, so that little rests on hours at which the home was seldom seen lived in.
NIGHT_WEIGHT = 0.5
# In a longer gap in observed time, someone may well have been about, so the silence starts anew.
BRIDGED_GAP_HOURS = 1.0
# Longer than a trip to the bathroom or a late bedtime, shorter than a night.
ACTIVE_WINDOW_SLOTS = 2 * HOUR // SLOT_SECONDS
# A place's waking rate is the one that the busiest quarter of its hours reach.
WAKING_QUANTILE = 0.75
# The waking rate of a room that is hardly used, so that its use can be a surprise.
LEAST_WAKING_RATE = 0.1
# A few weeks cannot show that an hour is more than this many times quieter than waking hours.
MOST_CONTRAST = 10


def since_last(values: Floats, resets: Bools) -> Floats:
    """The running sum of values that are not negative, from zero again at each reset."""
    total = np.cumsum(values)
    return np.asarray(total - np.maximum.accumulate(np.where(resets, total, 0)))


def last_true(mask: Bools) -> Ints:
    """For each slot, the last one up to it in which the mask was true, or -1."""
    return np.maximum.accumulate(np.where(mask, np.arange(len(mask)), -1))


def lost_sight(seen: Bools) -> Bools:
    """The slots in which a gap has grown too long to count a silence across."""
    return since_last(slot_hours(~seen), seen) > BRIDGED_GAP_HOURS + SLOT_HOURS / 2


def trailing(values: Floats) -> Floats:
    """The sum over the window that ends with each slot."""
    total = np.cumsum(values)
    total[ACTIVE_WINDOW_SLOTS:] -= total[:-ACTIVE_WINDOW_SLOTS].copy()
    return total


def silent_hours(activity: Activity) -> Floats:
    """The observed hours with someone home since the last sign of life."""
    return since_last(slot_hours(activity.home), activity.alive | activity.left)


def missed_hours(activity: Activity, rates: Floats, mean_rate: float, resets: Bools) -> Floats:
    """The length of an area's silence in hours, each weighted by how active it usually is."""
    weights = NIGHT_WEIGHT + (1 - NIGHT_WEIGHT) * rates / max(mean_rate, 1e-6)
    restarts = activity.alive | activity.left | lost_sight(activity.home) | resets
    return since_last(slot_hours(activity.home) * weights, restarts)


def waking_rates(week: Floats) -> Floats:
    """For each of `LEVELS`, how often it is reached while people are up."""
    return quantiles(week.reshape(len(LEVELS), -1), (WAKING_QUANTILE,))[0]


def allowed_rates(by_weekday: Floats, any_day: Floats) -> Floats:
    """The rates to judge by: the highest within half an hour, on this weekday or any day.

    So what is usual a little earlier or later, or on most other days, is no surprise.
    """
    return widened(np.maximum(by_weekday, any_day))


def out_of_hours(levels: Bools, rates: Floats, waking: Floats, judged: Bools) -> Floats:
    """Recent activity, weighted by how much likelier it is in waking hours than at its own.

    Busy and idle afternoons, which differ most, thus count for next to nothing. The unit is one
    slot of full activity at an hour when nothing ever happens.
    """
    lively = np.maximum(waking, LEAST_WAKING_RATE)[:, None]
    # The log-likelihood ratio of "people are up" against "as usual at this time", capped.
    active = np.flatnonzero(levels[0] & judged)
    ratios = lively / np.maximum(rates.take(active, axis=1), 1e-6)
    contrast = np.log(ratios.clip(1, MOST_CONTRAST))
    # How many of the levels this place reaches at all, so that few sensors can still score 1.
    reachable = max(float(np.minimum(waking / LEAST_WAKING_RATE, 1).sum()), 1.0)
    slots = np.zeros(len(judged))
    slots[active] = (contrast * levels.take(active, axis=1)).sum(axis=0)
    return trailing(np.minimum(slots / (reachable * np.log(MOST_CONTRAST)), 1))
