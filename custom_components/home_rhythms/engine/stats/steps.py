"""Tells a lasting change of level from wobble, and dates it. Nothing assumes a distribution."""

from dataclasses import dataclass

import numpy as np

from ..model.arrays import Floats
from ..model.clock import DAY
from .shifts import binomial_surprise

# Longer than a fortnight's holiday or a bout of flu.
LASTING_SECONDS = 17 * DAY
FEWEST_VALUES = 5
# Every level is looked at every week for years, so chance has many tries.
SURPRISE_NEEDED = 12.0
# Of the values since the change, this share must lie nearer to the new level.
NEW_SHARE = 0.7
# A week of values on each side shows whether the level jumped.
JUMP_VALUES = 7


@dataclass(frozen=True, slots=True)
class Step:
    index: int
    """Of the first value at the new level."""
    abrupt: bool


def recent(times: Floats) -> slice:
    """The last values: as many as a lasting change has at least."""
    first = int(times.searchsorted(times[-1] - LASTING_SECONDS))
    return slice(max(0, min(first, len(times) - FEWEST_VALUES)), None)


def find_step(times: Floats, values: Floats, level: float, tolerance: float) -> Step | None:
    """Where the values left `level` for good, by `tolerance` or more."""
    new = float(np.median(values[recent(times)]))
    gains = np.abs(values - new) - np.abs(values - level)
    index = int(np.append(0, np.cumsum(gains)).argmax())
    after = values[index:]
    if len(after) < FEWEST_VALUES or times[-1] - times[index] < LASTING_SECONDS:
        return None
    new = float(np.median(after))
    nearer = np.abs(values - new) < np.abs(values - level)
    still_going = nearer[-FEWEST_VALUES:].mean() > 0.5 and nearer[index:].mean() >= NEW_SHARE
    if abs(new - level) < tolerance or not still_going:
        return None

    hits = np.array([nearer[:index].sum(), nearer[index:].sum()], float)
    counts = np.array([index, len(after)], float)
    # With nothing left of the old level to compare with, either level is as likely as the other.
    share = nearer.mean() if index >= FEWEST_VALUES else 0.5
    if binomial_surprise(hits, counts, counts * share).sum() < SURPRISE_NEEDED:
        return None
    return Step(index, index >= FEWEST_VALUES and _is_abrupt(times, values, index, tolerance))


def _is_abrupt(times: Floats, values: Floats, index: int, tolerance: float) -> bool:
    """Whether the level jumped there, and a step fits the values better than a slope."""
    before, after = values[:index], values[index:]
    if abs(np.median(after[:JUMP_VALUES]) - np.median(before[-JUMP_VALUES:])) < tolerance:
        return False
    old, new = np.median(before), np.median(after)
    # Outliers would bend the line, and so favour the step.
    margin = abs(new - old)
    tame, days = np.clip(values, min(old, new) - margin, max(old, new) + margin), times / DAY
    line = np.polyval(np.polyfit(days - days[0], tame, 1), days - days[0])
    step = np.where(np.arange(len(values)) < index, old, new)
    return bool(np.abs(tame - step).sum() < np.abs(tame - line).sum())
