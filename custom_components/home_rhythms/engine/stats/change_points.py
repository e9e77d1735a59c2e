"""Slow change: whether a level has moved, whether that lasts, and since when.

A baseline's level is already an average of weeks, so its drift needs only `has_moved`. A fact is
held against single days, and `find_step` tells a lasting change in those from wobble.
"""

from dataclasses import dataclass

import numpy as np

from ..model.arrays import Bools, Floats
from ..model.clock import DAY
from .tails import binomial_surprise

# Longer than a fortnight's holiday or a bout of flu.
LASTING_SECONDS = 17 * DAY
FEWEST_VALUES = 5
# Every level is looked at every week for years, so chance has many tries.
SURPRISE_NEEDED = 12.0
# Of the values since the change, this share must lie nearer to the new level.
NEW_SHARE = 0.7
# A change is abrupt if this share of it came at once, by so many standard errors.
JUMP_SHARE, JUMP_ERRORS = 2 / 3, 5


@dataclass(frozen=True, slots=True)
class Step:
    index: int
    """Of the first value at the new level."""
    abrupt: bool


def present_level(times: Floats, values: Floats) -> Floats:
    """The median of the last values, over as long as a lasting change takes; a row is a time."""
    first = int(times.searchsorted(times[-1] - LASTING_SECONDS))
    return np.asarray(np.median(values[max(0, min(first, len(times) - FEWEST_VALUES)) :], axis=0))


def has_moved(level: Floats | float, anchor: Floats | float, tolerance: float) -> Bools:
    """Whether a level has left the one that was last told, by enough to be told again.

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
    if binomial_surprise(hits, counts, counts * share).sum() < SURPRISE_NEEDED:
        return None
    return Step(index, index >= FEWEST_VALUES and _is_abrupt(times, values, index, tolerance))


def _is_abrupt(times: Floats, values: Floats, index: int, tolerance: float) -> bool:
    """Whether most of the change was a jump, when a steady slope may explain all that it can."""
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
