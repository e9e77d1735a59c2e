"""Events that come close together count as one. All series of moments are sorted."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..model.arrays import Bools, Floats
from ..model.clock import HOUR, MINUTE

# Firings closer than this are one occasion, such as one visit to a room.
OCCASION_GAP_SECONDS = 10 * MINUTE
# A sensor that keeps firing for longer than this has seen more than one.
LONGEST_OCCASION_SECONDS = HOUR
# With fewer occasions, their intervals say too little to be called usual.
MIN_OCCASIONS = 5


def firsts(values: NDArray[Any]) -> Bools:
    """A mask of the first value of each run of equal values."""
    new = np.empty(len(values), bool)
    new[:1] = True
    np.not_equal(values[1:], values[:-1], out=new[1:])
    return new


def begins_flurry(times: Floats, gap_seconds: float, longest_seconds: float = np.inf) -> Bools:
    """Which events follow a gap this long. A flurry that outlasts the longest counts again."""
    new = np.ones(len(times), bool)
    new[1:] = times[1:] - times[:-1] >= gap_seconds
    if longest_seconds < np.inf:
        began = np.maximum.accumulate(np.where(new, times, -np.inf))
        new |= firsts(np.floor((times - began) / longest_seconds))
    return new


def flurries(times: Floats, gap_seconds: float, longest_seconds: float = np.inf) -> Floats:
    """When each flurry began."""
    return times[begins_flurry(times, gap_seconds, longest_seconds)]


def flurry_ends(times: Floats, gap_seconds: float) -> Floats:
    """The last event of each flurry."""
    return times[np.diff(times, append=np.inf) >= gap_seconds]


def occasions(times: Floats) -> Floats:
    """When each occasion began."""
    return flurries(times, OCCASION_GAP_SECONDS, LONGEST_OCCASION_SECONDS)
