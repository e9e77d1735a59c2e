"""Tail probabilities for a count, from what the same count comes to at other times."""

import math
from functools import cached_property

import numpy as np

from ..model.arrays import Bools, Floats, Ints

# The values of t over which the Chernoff bound, E[exp(tX)], is minimised (exponential tilting). Any
# t gives a true bound, so a coarse grid costs only a little power.
_TILTS = np.geomspace(0.02, 12, 24)
_LARGEST_EXPONENT = 700  # Just short of overflow.
# The bound overstates the p-value by about 2.5 times the z-score, which is less than e to this
# power. A bound that misses a threshold by more needs no exact tail.
_LOOSENESS = 4
# The exact tail takes far longer, so below a p-value of about 1e-11 the bound stands in for it.
_EXACT_BELOW_SURPRISE = 25


class ShiftTail:
    """The p-value of a block permutation test by shifts, for the sum of `own`.

    `own[b]` is block b's real count, and `shifted[s, b]` its count at shift s. The usable shifts
    include no shift at all. Under the null each block could as well lie at any of them. The tail of
    the sum is exact, by convolution, or far out a Chernoff bound. Drawing random permutations could
    not reach p-values so small.
    """

    def __init__(self, own: Ints, shifted: Ints, usable: Bools) -> None:
        blocks, gains = usable.nonzero()[1], (shifted - own)[usable]
        values = np.arange(gains.min(), gains.max() + 1)
        self._no_gain = -int(values[0])
        cells = blocks * len(values) + gains + self._no_gain
        counts = np.bincount(cells, minlength=len(own) * len(values)).reshape(len(own), -1)
        self._shares = counts / counts.sum(axis=1, keepdims=True)
        moments = self._shares @ np.exp(np.minimum(np.outer(values, _TILTS), _LARGEST_EXPONENT))
        self._bound = -float(np.log(moments).sum(axis=0).min())

    def is_below(self, p_value: float) -> bool:
        """Whether the p-value is at most this. The bound alone settles most cases."""
        needed = -math.log(p_value)
        return self._bound >= needed or (
            self._bound > needed - _LOOSENESS and self.surprise >= needed
        )

    @cached_property
    def surprise(self) -> float:
        """Minus the logarithm of the p-value."""
        if self._bound >= _EXACT_BELOW_SURPRISE:
            return self._bound
        varying = self._shares[self._shares[:, self._no_gain] < 1]
        total: Floats = np.ones(1)
        for block in varying:
            total = np.convolve(total, block)
        return max(0.0, -math.log(total[self._no_gain * len(varying) :].sum()))


def binomial_surprise(hits: Floats, trials: Floats, expected: Floats) -> Floats:
    """Minus the logarithm of the Chernoff bound on hits this far from expected, either way.

    It equals half the binomial deviance, which is the log of the likelihood ratio.
    """

    def term(seen: Floats, due: Floats) -> Floats:
        return np.asarray(seen * np.log(np.maximum(seen, 1e-9) / np.maximum(due, 1e-9)))

    return term(hits, expected) + term(trials - hits, trials - expected)
