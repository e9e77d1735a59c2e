"""The daily shape: what a sensor usually reads at each hour of the home's clock."""

from dataclasses import dataclass

import numpy as np

from ...model.arrays import Floats, Ints
from ...model.clock import DAY, HOUR, Clock
from ...model.readings import Slots
from .windows import mean, quantiles

HOURS = 24
# The usual range at an hour holds nine readings in ten.
RANGE_SHARES = (0.05, 0.95)


@dataclass(frozen=True, slots=True, eq=False)
class Shape:
    """By hour of the day. NaN where that hour was never seen."""

    usual: Floats
    low: Floats
    high: Floats


def hours_of(clock: Clock, slots: Slots) -> Ints:
    return (clock.wall(slots.starts) % DAY // HOUR).astype(np.int64)


def shape_of(values: Floats, hours: Ints, *, averaged: bool = False) -> Shape:
    """The usual value is the median or, for what is either on or off, the average."""
    order = np.argsort(hours, kind="stable")
    counts = np.bincount(hours, minlength=HOURS)
    columns = np.arange(len(hours)) - np.repeat(np.cumsum(counts) - counts, counts)
    table = np.full((HOURS, counts.max()), np.nan)
    table[hours[order], columns] = values[order]
    middle, low, high = quantiles(table, (0.5, *RANGE_SHARES))
    return Shape(mean(table) if averaged else middle, low, high)
