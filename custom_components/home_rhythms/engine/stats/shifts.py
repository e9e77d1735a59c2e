"""Tail probabilities for a count, from what the same count comes to at other times."""

import math

import numpy as np

from ..model.arrays import Bools, Floats, Ints

# Any tilt gives a true bound, so a coarse grid costs only a little power.
_TILTS = np.geomspace(0.02, 12, 24)
_LARGEST_EXPONENT = 700  # Just short of overflow.
# The bound is several times too large, which matters only where a threshold could lie.
_EXACT_BELOW_SURPRISE = 25


def shift_surprise(own: Ints, shifted: Ints, usable: Bools) -> float:
    """Minus the logarithm of a p-value for the sum of `own`, each block's count where it lies.

    `shifted[s, b]` is block b's count at shift s, and the usable shifts include the block's own
    place. Under the null each block could as well lie at any of them. The tail of that sum is
    exact, or far out a Chernoff bound; drawing permutations could reach neither.
    """
    blocks = usable.nonzero()[1]
    gains = (shifted - own)[usable]
    if not len(gains):
        return 0.0
    values = np.arange(gains.min(), gains.max() + 1)
    cells = blocks * len(values) + gains - values[0]
    counts = np.bincount(cells, minlength=len(own) * len(values)).reshape(len(own), -1)
    shares = counts / counts.sum(axis=1, keepdims=True)
    moments = shares @ np.exp(np.minimum(np.outer(values, _TILTS), _LARGEST_EXPONENT))
    bound = -float(np.log(moments).sum(axis=0).min())
    if bound >= _EXACT_BELOW_SURPRISE:
        return bound
    varying = shares[counts[:, -values[0]] < counts.sum(axis=1)]
    total: Floats = np.ones(1)
    for block in varying:
        total = np.convolve(total, block)
    return max(0.0, -math.log(total[-values[0] * len(varying) :].sum()))


def binomial_surprise(hits: Floats, trials: Floats, expected: Floats) -> Floats:
    """Minus the logarithm of the Chernoff bound on hits this far from expected, either way."""

    def term(seen: Floats, due: Floats) -> Floats:
        return np.asarray(seen * np.log(np.maximum(seen, 1e-9) / np.maximum(due, 1e-9)))

    return term(hits, expected) + term(trials - hits, trials - expected)
