"""Rhythms that go by the time since the last occasion: steady, or at random."""

import math

import numpy as np

from ...model.arrays import Floats
from ...model.clock import DAY, HOUR, weekday
from ...model.spans import Spans
from ...stats.flurries import MIN_OCCASIONS, OCCASION_GAP_SECONDS, begins_flurry
from ...stats.quantiles import quantile
from ...stats.usual_times import UsualTime, circular_mean, usual_time
from .rhythm import IRREGULAR, MAX_SKIP_SHARE, Shape
from .sample import Sample

# The named periods, with the month and the quarter at their mean lengths.
PERIOD_DAYS = {"daily": 1, "weekly": 7, "monthly": 30.44, "quarterly": 91.31, "annual": 365.25}
# An interval takes the name of a period that it is within this factor of.
PERIOD_TOLERANCE = 4 / 3
# What recurs more seldom than this, and fits no named period, is not listed. A judgement.
IRREGULAR_MAX_SECONDS = 45 * DAY
# Allowing for skips and flurries also makes random events look steady, so a fit that needs either
# must beat "at random" by this log-likelihood ratio, about 400 to 1. A judgement: lower finds more
# rhythms, false ones too.
EVIDENCE_NEEDED = 6.0
# Times of day are usual if they agree about as well as those spread evenly over ten hours.
MIN_TIME_AGREEMENT = 0.75


def find_steady(sample: Sample, max_variation: float) -> Shape | None:
    """The shape of a steady interval, or None. A skipped occasion counts as a multiple of it."""
    gaps = np.sort(sample.times[1:] - sample.times[:-1])
    # The length-weighted median of the gaps, which a sensor's chatter hardly changes.
    typical = float(gaps[gaps.cumsum().searchsorted(sample.seconds / 2)])
    # Events within a fifth of that gap are one occasion. A judgement: more merges real occasions,
    # and less splits one that comes in several parts.
    new = begins_flurry(sample.times, max(typical / 5, OCCASION_GAP_SECONDS))
    onsets = sample.times[new]
    # What recurs within half a day is too frequent for the shortest named period.
    if len(onsets) < MIN_OCCASIONS or typical < 12 * HOUR:
        return None
    intervals = onsets[1:] - onsets[:-1]
    # Plain means that merging did not make the regularity: a gap four times shorter gives the same
    # occasions. Such a fit needs no test against chance.
    plain = np.count_nonzero(begins_flurry(sample.times, typical / 20)) == len(onsets)
    period, spread = float(intervals.mean()), float(intervals.std(ddof=1))
    multiples = np.maximum(np.rint(intervals / np.sort(intervals)[(len(intervals) - 1) // 2]), 1)
    if plain and spread < max_variation * period and multiples.max() == 1:
        return _shape(period, spread, sample.wall[new])
    fit = _with_skips(sample, onsets, multiples)
    if fit and fit[1] < max_variation * fit[0]:
        return _shape(*fit, sample.wall[new])
    if plain and spread < max_variation * period:
        return _shape(period, spread, sample.wall[new])
    return None


def find_irregular(occasions: Floats, usable: Spans) -> Shape | None:
    """The shape of what recurs without a period, or None. Intervals count usable time only."""
    if len(occasions) < MIN_OCCASIONS:
        return None
    intervals = np.diff(usable.elapsed(occasions))
    mean = float(intervals.mean())
    if not 0 < mean < IRREGULAR_MAX_SECONDS:
        return None
    return Shape(IRREGULAR, mean, float(intervals.std(ddof=1)), len(occasions), steady=False)


def _with_skips(sample: Sample, onsets: Floats, multiples: Floats) -> tuple[float, float] | None:
    """The period and the spread around its multiples, if they explain the onsets beyond chance."""
    intervals = onsets[1:] - onsets[:-1]
    period = float(intervals.sum() / multiples.sum())
    count = len(intervals)
    # Far from the last occasion a free-running rhythm has lost its phase, so a pause says nothing.
    near = multiples <= 3
    residuals = (intervals - multiples * period)[near]
    spread = math.sqrt(float(residuals @ residuals) / max(len(residuals) - 1, 1))
    fair_share = np.diff(sample.fair.elapsed(onsets)) / intervals
    skips = float(np.maximum(multiples * fair_share - 1, 0).sum())
    skip_share = skips / (skips + count)
    lengths = sample.times[np.append(sample.times.searchsorted(onsets[1:]) - 1, -1)] - onsets
    # Not steady if it is skipped too often, or if one occasion in four lasts over a quarter of the
    # period: those are busy spells.
    if skip_share > MAX_SKIP_SHARE or quantile(lengths, 0.75) > period / 4:
        return None
    # A likelihood-ratio test. Steady means normal residuals and a fixed chance of a skip. The
    # floors of a hundredth of the period keep a perfect fit from giving infinite evidence.
    steady = -len(residuals) * math.log(max(spread, period / 100) * math.sqrt(2 * math.pi * math.e))
    steady += count * math.log(1 - skip_share) + skips * math.log(skip_share or 1)
    # At random, each interval is the shortest one that merging leaves plus an exponential wait.
    wait = max(float(intervals[near].mean()) - period / 5, period / 100)
    at_random = -len(residuals) * (math.log(wait) + 1)
    return (period, spread) if steady - at_random >= EVIDENCE_NEEDED else None


def _shape(period: float, spread: float, wall: Floats) -> Shape | None:
    """The shape, named after the period that it is near, or None if it is too long for any."""
    for name, days in PERIOD_DAYS.items():
        if 1 / PERIOD_TOLERANCE <= period / (days * DAY) <= PERIOD_TOLERANCE:
            return Shape(name, period, spread, len(wall), _usual_times(wall, period))
    if period < IRREGULAR_MAX_SECONDS:  # Such as a fortnight, which has no type of its own.
        return Shape(IRREGULAR, period, spread, len(wall), _usual_times(wall, period))
    return None


def _usual_times(wall: Floats, period: float) -> tuple[UsualTime, ...]:
    """The usual time of day and weekdays, if the occasions agree on a time."""
    centre, agreement = circular_mean(wall)
    if agreement < MIN_TIME_AGREEMENT:
        return ()
    days = np.rint((wall - centre) / DAY).astype(np.int64)
    times = wall - days * DAY
    counts = np.bincount(weekday(days), minlength=7)
    # A rhythm of about a week or more keeps to some weekdays if two of them hold nine occasions in
    # ten. Its weekdays are then those with over a tenth. Both shares are judgements.
    keeps_to_some = period > 5 * DAY and np.sort(counts)[-2:].sum() >= 0.9 * len(days)
    weekdays = np.flatnonzero(counts > 0.1 * len(days)).tolist() if keeps_to_some else range(7)
    return (usual_time(times, times, tuple(weekdays)),)
