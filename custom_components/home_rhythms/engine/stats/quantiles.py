"""Quantiles by linear interpolation, as numpy's default, and averages that skip what was not seen.

numpy's own `quantile` and `nanquantile` take up to a hundred times as long over a few values.
"""

import math

import numpy as np

from ..model.arrays import Floats


def quantile(values: Floats, share: float) -> float:
    """The value that this share of the values lie below. None of them may be NaN."""
    ordered, rank = np.sort(values), share * (len(values) - 1)
    low, high = float(ordered[int(rank)]), float(ordered[math.ceil(rank)])
    return low + (high - low) * (rank % 1)


def weighted_quantile(values: Floats, weights: Floats, share: float) -> float:
    """The least of the values up to which the weights come to this share of their sum."""
    order = np.argsort(values, kind="stable")
    totals = np.cumsum(weights[order])
    return float(values[order][totals.searchsorted(share * totals[-1])])


def quantiles(rows: Floats, shares: tuple[float, ...], least: float = 1) -> list[Floats]:
    """Quantiles along the last axis, or NaN where fewer than `least` values were seen."""
    ordered = np.sort(rows, axis=-1).reshape(-1)
    seen = (~np.isnan(rows)).sum(axis=-1)
    firsts = np.arange(seen.size).reshape(seen.shape) * rows.shape[-1]
    found = []
    for share in shares:
        rank = np.maximum(seen - 1, 0) * share
        below, above = (ordered[firsts + edge(rank).astype(int)] for edge in (np.floor, np.ceil))
        found.append(np.where(seen >= least, below + (above - below) * (rank % 1), np.nan))
    return found


def median(rows: Floats, least: float = 1) -> Floats:
    """The median along the last axis, or NaN where fewer than `least` values were seen."""
    return quantiles(rows, (0.5,), least)[0]


def majority(rows: Floats) -> Floats:
    """The low median along the last axis: the highest value that over half reach.

    It is NaN where fewer than two values were seen.
    """
    seen = (~np.isnan(rows)).sum(axis=-1)
    middle = np.maximum(seen - 1, 0)[..., None] // 2
    return np.where(seen >= 2, np.take_along_axis(np.sort(rows), middle, -1)[..., 0], np.nan)


def mean(rows: Floats) -> Floats:
    """The mean along the last axis, or NaN where no value was seen."""
    seen = (~np.isnan(rows)).sum(axis=-1)
    return np.asarray(np.nansum(rows, axis=-1) / np.where(seen, seen, np.nan))


def column_medians(values: Floats) -> Floats:
    """The median along the first axis. None of the values may be NaN."""
    ordered = np.sort(values, axis=0)
    return np.asarray((ordered[(len(values) - 1) // 2] + ordered[len(values) // 2]) / 2)


def nearest(choices: Floats, values: Floats) -> Floats:
    """For each value, the nearest of the choices that are not NaN. NaN stays NaN."""
    apart = np.nan_to_num(np.abs(values[:, None] - choices), nan=np.inf)
    return np.where(np.isnan(values), np.nan, choices[apart.argmin(axis=1)])
