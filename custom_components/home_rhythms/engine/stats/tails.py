"""Tail probabilities for a count, from what the same count comes to at other times."""

from itertools import pairwise

import numpy as np

from ..model.arrays import Bools, Floats, Ints
from .flurries import firsts

# The values of t over which the Chernoff bound, E[exp(tX)], is minimised (exponential tilting). Any
# t gives a true bound, so a coarse grid costs only a little power.
_TILTS = np.geomspace(0.02, 12, 24)
# Just short of overflow, in double and in single precision.
_LARGEST_EXPONENT, _LARGEST_SINGLE_EXPONENT = 700, 80
# Adds nothing to a block's moment, which is at least its share of no gain, and would be slow to
# multiply in single precision.
_NEGLIGIBLE = 1e-20
# A test that seems to miss its threshold by more than e to this power gets no exact tail. It keeps
# its bound, so too small a value here could lose a pattern but never admit a false one.
_SLACK_ERROR = 1.0
# The exact tail takes far longer, so below a p-value of about 1e-11 the bound stands in for it.
_EXACT_BELOW_SURPRISE = 25
# A Fourier transform wraps round, so it reaches this many standard deviations beyond a sum's mean,
# and some counts more for a sum that is too lumpy to be bell-shaped.
_DEVIATIONS, _MARGIN = 6, 8


class ShiftTails:
    """The p-values of many block permutation tests by shifts.

    Under the null, each block could as well lie at any of its shifts, which include no shift at
    all. `tallies[g, b]` is the number of shifts at which block b counts `gains[g]` more than it
    really does, and `tests[b]` numbers the block's test, in order from 0 with none left out. The
    p-value is the chance that a test's gains add up to nothing or more. It is exact, or far out a
    Chernoff bound. Drawing random permutations could not reach p-values so small.
    """

    def __init__(self, tallies: Ints, gains: Ints, tests: Ints) -> None:
        self._gains, self._tests = gains, tests
        starts = np.flatnonzero(firsts(tests))
        shares = tallies / tallies.sum(axis=0)
        exponents = np.outer(gains, _TILTS)
        # Single precision is several times as quick, and good enough to choose the tilt.
        rough = np.exp(np.minimum(exponents.T, _LARGEST_SINGLE_EXPONENT)).astype(np.float32)
        rough = np.where(rough < _NEGLIGIBLE, 0, rough) @ shares.astype(np.float32)
        self._tilts = np.add.reduceat(np.log(rough, out=rough), starts, axis=1).argmin(axis=0)

        shares *= np.exp(np.minimum(exponents, _LARGEST_EXPONENT)).take(self._tilts[tests], axis=1)
        moments = shares.sum(axis=0)
        self._tilted, self._bounds = shares / moments, -np.add.reduceat(np.log(moments), starts)
        means = gains @ self._tilted
        variances = np.maximum(gains**2 @ self._tilted - means**2, 0)
        self._means = np.add.reduceat(means, starts)
        self._deviations = np.sqrt(np.add.reduceat(variances, starts))

    def surprises(self, least: Floats) -> Floats:
        """Minus the logarithm of each p-value. Where that is below `least`, it may be too low."""
        surprises: Floats = self._bounds.copy()
        # By how much the bound overstates the p-value, roughly (Bahadur and Rao, 1960).
        slack = np.log1p(-np.expm1(-_TILTS[self._tilts]) * self._deviations * np.sqrt(2 * np.pi))
        exact = (surprises + slack + _SLACK_ERROR > least) & (surprises < _EXACT_BELOW_SURPRISE)
        if exact.any():
            surprises[exact] -= np.log(self._corrections(exact))
        return surprises.clip(0)

    def _corrections(self, chosen: Bools) -> Floats:
        """The exact tails of the chosen tests, as shares of their bounds.

        The blocks are convolved by Fourier transform. Rounding would swamp a far tail, so they are
        tilted first, which moves the part that is needed to the middle (Keich, 2005).
        """
        blocks = np.flatnonzero(chosen[self._tests])
        starts = np.flatnonzero(firsts(self._tests[blocks]))
        reaches = np.abs(self._means) + _DEVIATIONS * self._deviations
        half = int(reaches[chosen].max()) + _MARGIN
        waves = np.exp(np.outer(self._gains, np.arange(half + 1) * (-1j * np.pi / half)))
        spectra = (self._tilted.T[blocks] @ waves.view(np.float64)).view(np.complex128)
        products = [spectra[a:b].prod(axis=0) for a, b in pairwise([*starts.tolist(), len(blocks)])]
        sums = np.fft.irfft(products)[:, :half]
        untilted = sums * np.exp(-np.outer(_TILTS[self._tilts[chosen]], np.arange(half)))
        return np.asarray(untilted.sum(axis=1))


def binomial_surprise(hits: Floats, trials: Floats, expected: Floats) -> Floats:
    """Minus the logarithm of the Chernoff bound on hits this far from expected, either way.

    It equals half the binomial deviance, which is the log of the likelihood ratio.
    """

    def term(seen: Floats, due: Floats) -> Floats:
        return np.asarray(seen * np.log(np.maximum(seen, 1e-9) / np.maximum(due, 1e-9)))

    return term(hits, expected) + term(trials - hits, trials - expected)
