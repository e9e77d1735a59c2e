"""Slow change: whether a level has moved, whether that lasts, and since when.

A baseline's level is already an average of weeks, so its drift needs only `has_moved`. A fact is
held against single days, and `find_step` tells a lasting change in those from wobble.
"""

from dataclasses import dataclass

import numpy as np

from ..model.arrays import Bools, Floats, Ints
from ..model.clock import DAY
from .quantiles import column_medians, quantile
from .tails import binomial_surprise

# Longer than a fortnight's holiday or a bout of flu.
LASTING_SECONDS = 17 * DAY
# A level is a median, and one of five values still holds with two odd ones among them.
FEWEST_VALUES = 5
# Minus the logarithm of a p-value, here about 6 in a million. It is strict because every level is
# looked at every week for years, so chance has many tries.
SURPRISE_NEEDED = 12.0
# Of the values since the change, this share must lie nearer to the new level. A judgement: lower
# lets a level that wavers between the two pass as changed.
NEW_SHARE = 0.7
# A change is abrupt if this share of it came at once, by so many standard errors. Both are
# judgements: lower calls more gradual changes abrupt.
JUMP_SHARE, JUMP_ERRORS = 2 / 3, 5
# A judgement: a change that takes fewer days than this is as well told as a step.
SHORTEST_SLOPE_DAYS = 35
# Values beyond this share at either end are moved in, so that an odd day cannot bend a fit.
WINSORISED_SHARE = 0.05


@dataclass(frozen=True, slots=True)
class Step:
    """A lasting change of level."""

    index: int
    """Of the first value at the new level."""
    abrupt: bool


def present_level(times: Floats, values: Floats) -> Floats:
    """The median of the last `LASTING_SECONDS`, or of `FEWEST_VALUES` if that is more.

    `values` has one row for each of `times`.
    """
    first = int(times.searchsorted(times[-1] - LASTING_SECONDS))
    return column_medians(values[max(0, min(first, len(times) - FEWEST_VALUES)) :])


def has_moved(level: Floats | float, anchor: Floats | float, tolerance: float) -> Bools:
    """Whether a level is at least `tolerance` from the anchor, the level last reported.

    The anchor stays until then, so that a change cannot hide by being slow.
    """
    distance = np.abs(np.subtract(level, anchor))
    return np.asarray((distance >= tolerance) & (distance > 0))


def find_step(times: Floats, values: Floats, level: float, tolerance: float) -> Step | None:
    """Where the values left `level` for good: one change point, by least absolute deviations."""
    new = float(present_level(times, values))
    gains = np.abs(values - new) - np.abs(values - level)
    index = int(np.append(0, np.cumsum(gains)).argmax())
    after = values[index:]
    if len(after) < FEWEST_VALUES or times[-1] - times[index] < LASTING_SECONDS:
        return None
    new = float(np.median(after))
    nearer = np.abs(values - new) < np.abs(values - level)
    still_going = nearer[-FEWEST_VALUES:].mean() > 0.5 and nearer[index:].mean() >= NEW_SHARE
    if not has_moved(new, level, tolerance) or not still_going:
        return None

    hits = np.array([nearer[:index].sum(), nearer[index:].sum()], float)
    counts = np.array([index, len(after)], float)
    # With nothing left of the old level to compare with, either level is as likely as the other.
    share = nearer.mean() if index >= FEWEST_VALUES else 0.5
    # A likelihood-ratio test of whether values near the new level are commoner since the change.
    if binomial_surprise(hits, counts, counts * share).sum() < SURPRISE_NEEDED:
        return None
    return Step(index, index >= FEWEST_VALUES and _is_abrupt(times, values, index, tolerance))


def date_rise(days: Ints, values: Floats, earliest: int) -> Step:
    """Where the values began to rise, from index `earliest` on.

    It is the step, or else the start of a steady slope (a broken-stick regression), that fits
    them best by least squares.
    """
    steps = np.arange(earliest, len(days))
    slopes = steps[days[-1] - days[steps] >= SHORTEST_SLOPE_DAYS]
    shapes = np.vstack([days >= days[steps, None], np.maximum(days - days[slopes, None], 0.0)])
    shapes -= shapes.mean(axis=1, keepdims=True)
    limits = quantile(values, WINSORISED_SHARE), quantile(values, 1 - WINSORISED_SHARE)
    best = int((shapes @ values.clip(*limits) / np.linalg.norm(shapes, axis=1)).argmax())
    return Step(int(np.append(steps, slopes)[best]), abrupt=best < len(steps))


def _is_abrupt(times: Floats, values: Floats, index: int, tolerance: float) -> bool:
    """Whether most of the change was a jump, by a least-squares fit of a slope and a step."""
    old, new = float(np.median(values[:index])), float(np.median(values[index:]))
    since, size = times >= times[index], abs(new - old)
    # A few odd days would bend the fit, and swamp its error.
    usual = np.abs(values - np.where(since, new, old)) <= size
    terms = np.array([np.ones(len(times)), (times - times[0]) / DAY, since])[:, usual]
    inverse = np.linalg.pinv(terms @ terms.T)
    fit = inverse @ terms @ values[usual]
    error = np.sqrt(
        ((values[usual] - fit @ terms) ** 2).sum() / max(usual.sum(), 1) * inverse[2, 2]
    )
    return bool(abs(fit[2]) >= max(tolerance, JUMP_SHARE * size, JUMP_ERRORS * error))
