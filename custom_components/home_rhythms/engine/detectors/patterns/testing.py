"""The exact test of "B follows A", for many trials at once.

It is a block permutation test by shifts, against two nulls: the windows slid to nearby times, and
moved to the same time on other days. The larger p-value counts. The stages go from cheap to dear,
and each takes only the trials that are still undecided.
"""

from collections.abc import Sequence

import numpy as np

from ...model.arrays import Bools, Floats
from ...model.clock import DAY
from ...scene import Scene
from ...stats.flurries import firsts
from ...stats.ragged import owners
from .batch import Batch, batches
from .lags import MIN_AFTER_PER_BEFORE, MIN_DAYS, ORDERED_FROM_SECONDS
from .model import Purpose
from .nulls import Null, other_days, slid
from .trial import Trial

# Enough data makes any excess significant. One smaller than this is not worth telling.
MIN_TIMES_CHANCE = 1.5
# Few anchors give round figures, such as one in twenty. One that is just on its limit must pass,
# whichever way it was rounded.
ROUNDING = 1e-6


def run(scene: Scene, trials: Sequence[Trial]) -> None:
    """Fill in each trial's results.

    A re-check passes if it beats chance. The others must also have enough hits, in the right order
    and well above chance, and a discovery must have them on enough different days.
    """
    for batch in batches(scene, trials):
        _count(batch, scene.settings.min_occurrences)
    for batch in batches(scene, filter(_goes_on, trials)):
        null = slid(batch)
        _compare(null, null.expected())
    for batch in batches(scene, filter(_goes_on, trials)):
        null = other_days(batch, scene.now)
        _compare(null, null.expected(), _expected_of_timers(null))


def _goes_on(trial: Trial) -> bool:
    return trial.passed or (trial.in_full and trial.anchors > 0)


def _count(batch: Batch, floor: int) -> None:
    anchors, times = batch.anchors, batch.times
    nexts = batch.nexts(anchors)
    hit = times[nexts] - anchors <= batch.lag
    hits = batch.sums(hit)
    enough = hits >= floor
    if batch.lag >= ORDERED_FROM_SECONDS:
        # A B at the very moment of A is neither before it nor after it.
        lasts = nexts - 1 - (times[nexts - 1] == anchors)
        enough &= hits >= MIN_AFTER_PER_BEFORE * batch.sums(times[lasts] > anchors - batch.lag)
    followed, numbers = np.flatnonzero(hit), owners(hits)
    new_day = firsts(np.floor(batch.clock.wall(anchors[followed]) / DAY)) | firsts(numbers)
    days = np.bincount(numbers[new_day], minlength=len(hits))
    columns = (column.tolist() for column in (batch.lengths, hits, enough, days))
    for trial, count, its_hits, has_enough, its_days in zip(batch.trials, *columns, strict=True):
        trial.anchors, trial.hits = count, its_hits
        trial.expected, trial.surprise = 0.0, np.inf if its_hits else 0.0
        if trial.purpose is Purpose.RECHECK:
            trial.passed = its_hits > 0
        else:
            spread = its_days >= MIN_DAYS or trial.purpose is not Purpose.DISCOVERY
            trial.passed = has_enough and spread


def _compare(null: Null, expected: Floats, of_timers: Floats | float = 0.0) -> None:
    """Note what one null gives, and fail the trials that do not beat it."""
    trials = null.batch.trials
    needed = -np.log([trial.threshold for trial in trials]) - ROUNDING
    in_full: Bools = np.array([trial.in_full for trial in trials])
    surprises = null.tails().surprises(np.where(in_full, -np.inf, needed))
    least_hits = MIN_TIMES_CHANCE * np.maximum(expected, of_timers) - ROUNDING
    columns = (column.tolist() for column in (expected, surprises, surprises >= needed, least_hits))
    for trial, by_chance, surprise, beats, least in zip(trials, *columns, strict=True):
        trial.expected = max(trial.expected, by_chance)
        trial.surprise = min(trial.surprise, surprise)
        trial.passed &= beats and (trial.hits >= least or trial.purpose is Purpose.RECHECK)


def _expected_of_timers(days: Null) -> Floats:
    """The hits that chance gives on the neighbouring days, or on the same weekday.

    Two timers that were set lately, or only for some weekdays, agree on those days too.
    """
    apart = np.arange(days.shifts)
    return np.maximum(days.expected(apart == 1), days.expected((apart > 0) & (apart % 7 == 0)))
