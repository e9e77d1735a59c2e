"""Counting how often one series of moments follows another. All series are sorted."""

import numpy as np

from ..model.arrays import Floats


def waits(moments: Floats, times: Floats) -> Floats:
    """For each moment, the seconds until the next of `times`; infinite if there is none."""
    return np.asarray(np.append(times, np.inf)[times.searchsorted(moments, "right")] - moments)


def count_pairs(first: Floats, second: Floats, lag_seconds: float) -> int:
    """The most pairs within the lag that can be formed with no moment in two of them.

    This is a maximum matching, found greedily: each of `first` takes the earliest free `second`.
    """
    lows = second.searchsorted(first, "right")
    highs = second.searchsorted(first + lag_seconds, "right")
    (followed,) = (highs > lows).nonzero()
    pairs = unclaimed = 0
    for low, high in zip(lows[followed].tolist(), highs[followed].tolist(), strict=True):
        if unclaimed < high:
            unclaimed = low + 1 if low > unclaimed else unclaimed + 1
            pairs += 1
    return pairs
