"""Daily profiles: how often something happens in each half hour, or what it reads in each hour."""

from dataclasses import dataclass

import numpy as np

from ..model.arrays import Floats, Ints
from ..model.clock import DAY, HOUR
from .flurries import firsts
from .quantiles import mean, quantiles

HOURS = 24
# Fine enough to tell breakfast from leaving, and coarse enough to fill in a few weeks.
HALF_HOUR = HOUR // 2
HALF_HOURS = DAY // HALF_HOUR
# The usual range at an hour holds nine readings in ten.
RANGE_SHARES = (0.05, 0.95)


@dataclass(frozen=True, slots=True, eq=False)
class DailyShape:
    """A reading's usual value and usual range.

    By hour of the day. NaN where that hour was never seen.
    """

    usual: Floats
    low: Floats
    high: Floats


def hours_of(wall: Floats) -> Ints:
    """The hour of the day of each wall-clock moment."""
    return np.floor(wall / HOUR).astype(np.int64) % HOURS


def half_hours_of(wall: Floats) -> Ints:
    """The half hour of the day of each wall-clock moment."""
    return np.floor(wall / HALF_HOUR).astype(np.int64) % HALF_HOURS


def active_half_hours(wall: Floats) -> Ints:
    """Each half hour since 1970 that holds one of these sorted moments, once however many."""
    numbers = np.floor(wall / HALF_HOUR).astype(np.int64)
    return numbers[firsts(numbers)]


def profile(half_hours: Ints, weights: Floats | None = None) -> Floats:
    """A histogram over the half hours of the day."""
    return np.bincount(half_hours, weights, HALF_HOURS).astype(np.float64)


def profiles(rows: Ints, half_hours: Ints, count: int, weights: Floats | None = None) -> Floats:
    """`count` such histograms at once, such as one for each day or event type."""
    totals = np.bincount(rows * HALF_HOURS + half_hours, weights, count * HALF_HOURS)
    return totals.astype(np.float64).reshape(count, HALF_HOURS)


def smoothing_kernel(sigma_seconds: float) -> Floats:
    """A Gaussian kernel that wraps round midnight. Multiply a profile by it."""
    apart = np.abs(np.arange(HALF_HOURS) - np.arange(HALF_HOURS)[:, None])
    seconds = np.minimum(apart, HALF_HOURS - apart) * HALF_HOUR
    return np.asarray(np.exp(-0.5 * (seconds / sigma_seconds) ** 2))


def widened(table: Floats, reach: int = 1) -> Floats:
    """The highest value within some half hours either way, for things a little early or late."""
    wrapped = np.concatenate([table[..., -reach:], table, table[..., :reach]], axis=-1)
    highest: Floats = np.max(
        [wrapped[..., i : i + HALF_HOURS] for i in range(2 * reach + 1)], axis=0
    )
    return highest


def shape_of(values: Floats, hours: Ints, *, averaged: bool = False) -> DailyShape:
    """The usual value and range of the readings in each hour of the day.

    The usual value is the median or, with `averaged`, the mean, which suits what is on or off.
    """
    order = np.argsort(hours, kind="stable")
    counts = np.bincount(hours, minlength=HOURS)
    columns = np.arange(len(hours)) - np.repeat(np.cumsum(counts) - counts, counts)
    table = np.full((HOURS, counts.max()), np.nan)
    table[hours[order], columns] = values[order]
    middle, low, high = quantiles(table, (0.5, *RANGE_SHARES))
    return DailyShape(mean(table) if averaged else middle, low, high)
