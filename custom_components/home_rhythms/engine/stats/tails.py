"""Tail probabilities for a count, from what the same count comes to at other times."""

import math
from functools import cached_property

import numpy as np

from ..model.arrays import Bools, Floats, Ints

# Any tilt gives a true bound, so a coarse grid costs only a little power.
_TILTS = np.geomspace(0.02, 12, 24)
_LARGEST_EXPONENT = 700  # Just short of overflow.
# The bound is too large by a factor of about 2.5 times the z-score, so by less than e to this.
_LOOSENESS = 4
# The exact tail takes far longer, and beyond this no threshold lies.
_EXACT_BELOW_SURPRISE = 25


class ShiftTail:
    """How unlikely the sum of `own` is, which holds each block's count where it lies.

    `shifted[s, b]` is block b's count at shift s, and the usable shifts include the block's own
    place. Under the null each block could as well lie at any of them. The tail of that sum is
    exact, or far out a Chernoff bound; drawing permutations could reach neither.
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
    """Minus the logarithm of the Chernoff bound on hits this far from expected, either way."""

    def term(seen: Floats, due: Floats) -> Floats:
        return np.asarray(seen * np.log(np.maximum(seen, 1e-9) / np.maximum(due, 1e-9)))

    return term(hits, expected) + term(trials - hits, trials - expected)
