"""Whether later values run higher or lower than earlier ones: the Wilcoxon rank-sum test.

Ranks assume nothing of how the values are spread, and one wild value counts no more than any high
one. Values are ranked within their stratum, such as weekdays or weekends (van Elteren's test).
"""

import numpy as np

from ..model.arrays import Bools, Floats, Ints


def rank_sum_scores(values: Floats, strata: Bools) -> Floats:
    """For each index, the z-score of the values from there on against those before.

    It is positive if the later ones are higher, and 0 where nothing can be compared. Watching the
    largest as values arrive is the Mann-Whitney change point model (G. J. Ross, Journal of
    Statistical Software 66(3), 2015).
    """
    sums, variances = np.zeros(len(values)), np.zeros(len(values))
    for inside in (strata, ~strata):
        if (count := int(inside.sum())) < 2:
            continue
        ordered = np.sort(values[inside])
        # Equal values share the middle of their ranks. These are centred, and scaled to about ±1.
        twice = ordered.searchsorted(values, "left") + ordered.searchsorted(values, "right")
        ranks = inside * (twice - count) / (count + 1)
        before: Ints = np.cumsum(inside) - inside
        sums -= np.cumsum(ranks) - ranks
        variances += before * (count - before) / (count * (count - 1)) * (ranks @ ranks)
    return np.asarray(sums / np.sqrt(np.where(variances > 0, variances, np.inf)))
