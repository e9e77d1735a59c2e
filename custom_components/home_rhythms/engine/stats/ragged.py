"""Many short series laid end to end in one array, so that one operation serves them all."""

import numpy as np

from ..model.arrays import Floats, Ints


def ranges(lows: Ints, highs: Ints) -> Ints:
    """The whole numbers from each low up to its high, one range after another."""
    lengths = highs - lows
    numbers: Ints = (highs - lengths.cumsum()).repeat(lengths)
    numbers += np.arange(len(numbers))
    return numbers


def owners(lengths: Ints) -> Ints:
    """For each value of series with these lengths, the number of its series."""
    return np.arange(len(lengths)).repeat(lengths)


def spread(lows: Ints, highs: Ints) -> tuple[Ints, Ints]:
    """The `owners` and the `ranges` together, which is quicker than one after the other."""
    numbers = owners(lengths := highs - lows)
    return numbers, (highs - lengths.cumsum())[numbers] + np.arange(len(numbers))


def medians(values: Floats, lengths: Ints) -> list[float]:
    """The median of each series, or NaN for an empty one."""
    found, start = [], 0
    for length in lengths.tolist():
        ordered = values[start : (start := start + length)].copy()
        ordered.sort()
        middle = ordered.item(length // 2) + ordered.item((length - 1) // 2) if length else np.nan
        found.append(middle / 2)
    return found
