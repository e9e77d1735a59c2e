"""Statistics over the trailing slots. NaN is not observed, and no result looks ahead."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..model.arrays import Bools, Floats, Ints
from ..model.clock import HOUR
from ..model.readings import SLOT_SECONDS
from .quantiles import median

SLOTS_PER_HOUR = HOUR // SLOT_SECONDS
# A window that was seen for less than this could hide half a cycle of whatever it measures.
LEAST_COVERAGE = 0.75


def trailing(values: Floats, hours: int, ends: Ints) -> Floats:
    """For each of `ends`, a row of the values in the hours up to and including it."""
    width = hours * SLOTS_PER_HOUR
    padded = np.concatenate([np.full(width - 1, np.nan), values])
    return np.asarray(sliding_window_view(padded, width)[ends])


def enough(hours: int) -> float:
    """How many slots of so many hours must have been seen."""
    return LEAST_COVERAGE * hours * SLOTS_PER_HOUR


def trailing_mean(values: Floats, hours: int, ends: Ints) -> Floats:
    """The mean of the hours up to each of `ends`, or NaN where too little was seen."""
    # A running sum would be quicker, but one absurd reading would spoil all that follow it.
    unseen, window = np.isnan(values), np.ones(hours * SLOTS_PER_HOUR)
    total, seen = (np.convolve(x, window)[ends] for x in (np.where(unseen, 0, values), ~unseen))
    return np.asarray(total / np.where(seen >= enough(hours), seen, np.nan))


def trailing_median(values: Floats, hours: int, ends: Ints) -> Floats:
    """The median of the hours up to each of `ends`, or NaN where too little was seen."""
    return median(trailing(values, hours, ends), enough(hours))


def streak(holds: Bools, broken: Bools, width: int, ends: Ints) -> Floats:
    """For each of `ends`, the slots that `holds` since the last `broken` one, within `width`.

    A slot that is neither was not seen: it adds nothing, and ends nothing.
    """
    counts = np.append(0, np.cumsum(holds))
    begun = np.maximum.accumulate(np.where(broken, np.arange(1, len(holds) + 1), 0))[ends]
    return np.asarray(counts[ends + 1] - counts[np.maximum(begun, ends + 1 - width)], dtype=float)
