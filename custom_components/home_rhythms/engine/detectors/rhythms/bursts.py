"""How many times in three days are usual, and how many are a burst."""

import math
from bisect import bisect_left

import numpy as np

from ...model.arrays import Floats
from ...model.clock import DAY, MINUTE
from ...model.spans import Spans
from ...stats.flurries import flurries
from ...stats.quantiles import quantile
from .rhythm import UsualCounts

BURST_DAYS = 3
BURST_SECONDS = BURST_DAYS * DAY
# The normal deviate of a tail of 1e-4: tested once a day, a false burst in some thirty years.
BURST_DEVIATE = 3.7
# Those that two weeks hold, so that weekends are among them.
MIN_WINDOWS = 12
# A contact that bounces has not been used twice.
BOUNCE_SECONDS = 1 * MINUTE


def without_bounces(times: Floats) -> Floats:
    return flurries(times, BOUNCE_SECONDS, BOUNCE_SECONDS)


def usual_counts(times: Floats, usable: Spans, start: float, end: float) -> UsualCounts | None:
    """From each three days between `start` and `end` that were almost all usable."""
    if end - start < (MIN_WINDOWS + BURST_DAYS - 1) * DAY:
        return None
    edges = end - np.arange((end - start) // DAY, -1, -1) * DAY
    before, elapsed = without_bounces(times).searchsorted(edges), usable.elapsed(edges)
    whole = elapsed[BURST_DAYS:] - elapsed[:-BURST_DAYS] >= 0.9 * BURST_SECONDS
    counts = (before[BURST_DAYS:] - before[:-BURST_DAYS])[whole].astype(np.float64)
    if len(counts) < MIN_WINDOWS:
        return None
    # One burst must not hide the next. Several are how this event behaves.
    peak = int(counts.argmax())
    others = np.concatenate([counts[: max(peak - BURST_DAYS, 0)], counts[peak + BURST_DAYS + 1 :]])
    if len(others) >= MIN_WINDOWS and counts[peak] >= (usual := _summarise(others)).burst:
        return usual
    return _summarise(counts)


def _summarise(counts: Floats) -> UsualCounts:
    """Chance is a negative binomial, never narrower than Poisson: real events come in clumps."""
    separate = len(counts) / BURST_DAYS
    mean = float(counts.sum()) / len(counts)
    variance = float(counts @ counts) / len(counts) - mean**2
    # Both are estimates, and the fewer the windows the more room they are given.
    rate = mean + 0.5 / separate
    variance = max(variance * (1 + 3 / separate), rate) * (1 + 1 / separate)
    size = rate**2 / (variance - rate)

    def beyond_chance(count: int) -> bool:
        seen = count - 0.5
        deviance = seen * math.log(seen / rate)
        deviance -= (seen + size) * math.log((seen + size) / (rate + size))
        return 2 * deviance >= BURST_DEVIATE**2

    percentile = quantile(counts, 0.9)
    possible = range(int(max(percentile, rate)) + 1, BURST_SECONDS)
    return UsualCounts(
        mean, percentile, possible[0] + bisect_left(possible, True, key=beyond_chance)
    )
