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

# A judgement: long enough that one busy day is seldom a burst, and short enough to be news.
BURST_DAYS = 3
BURST_SECONDS = BURST_DAYS * DAY
# The normal deviate of a tail of 1e-4: tested once a day, a false burst in some thirty years.
BURST_DEVIATE = 3.7
# As many three-day windows as two weeks hold, so that weekends are among them.
MIN_WINDOWS = 12
# A contact that bounces has not been used twice.
BOUNCE_SECONDS = 1 * MINUTE


def without_bounces(times: Floats) -> Floats:
    """The events, with those that repeat within `BOUNCE_SECONDS` left out."""
    return flurries(times, BOUNCE_SECONDS, BOUNCE_SECONDS)


def usual_counts(times: Floats, usable: Spans, start: float, end: float) -> UsualCounts | None:
    """The usual count in three days, or None if there are too few windows to tell."""
    if end - start < (MIN_WINDOWS + BURST_DAYS - 1) * DAY:
        return None
    edges = end - np.arange((end - start) // DAY, -1, -1) * DAY
    before, elapsed = without_bounces(times).searchsorted(edges), usable.elapsed(edges)
    # A window counts if nine tenths of it were usable: a restart is fine, and a lost day is not.
    whole = elapsed[BURST_DAYS:] - elapsed[:-BURST_DAYS] >= 0.9 * BURST_SECONDS
    counts = (before[BURST_DAYS:] - before[:-BURST_DAYS])[whole].astype(np.float64)
    if len(counts) < MIN_WINDOWS:
        return None
    # Leave out the busiest window if it is a burst beside the rest, so that it does not hide the
    # next. Only one is left out: several are how this event behaves.
    peak = int(counts.argmax())
    others = np.concatenate([counts[: max(peak - BURST_DAYS, 0)], counts[peak + BURST_DAYS + 1 :]])
    if len(others) >= MIN_WINDOWS and counts[peak] >= (usual := _summarise(others)).burst:
        return usual
    return _summarise(counts)


def _summarise(counts: Floats) -> UsualCounts:
    """Fit a negative binomial by moments, and find the least count that is a burst.

    It is never narrower than a Poisson distribution, since real events come in clumps.
    """
    # The windows overlap, so they are worth only this many independent ones.
    independent = len(counts) / BURST_DAYS
    mean = float(counts.sum()) / len(counts)
    variance = float(counts @ counts) / len(counts) - mean**2
    # Both are estimates, so the fewer the windows the more room they get. The half event is
    # Jeffreys' prior, and 1 + 1/n allows for the error of the mean. The 3 allows for that of the
    # variance, and is a judgement: higher needs larger bursts from a short history.
    rate = mean + 0.5 / independent
    variance = max(variance * (1 + 3 / independent), rate) * (1 + 1 / independent)
    size = rate**2 / (variance - rate)

    def beyond_chance(count: int) -> bool:
        # A likelihood-ratio test by the negative binomial deviance, with a continuity correction.
        seen = count - 0.5
        deviance = seen * math.log(seen / rate)
        deviance -= (seen + size) * math.log((seen + size) / (rate + size))
        return 2 * deviance >= BURST_DEVIATE**2

    percentile = quantile(counts, 0.9)
    possible = range(int(max(percentile, rate)) + 1, BURST_SECONDS)
    return UsualCounts(
        mean, percentile, possible[0] + bisect_left(possible, True, key=beyond_chance)
    )
