"""How much surprise is too much, judged by a baseline's own past."""

import math

import numpy as np

from ..model.arrays import Floats
from ..model.settings import Settings
from ..model.situations import Situation
from ..stats.quantiles import quantile

DAYS_PER_MONTH = 30
# The rarest day that a few weeks of history can still measure.
YARDSTICK_ONE_DAY_IN = 10


def yardstick(daily_peaks: Floats, least: float) -> float:
    """The surprise that one normal day in ten reaches, and `least` if that is more.

    Each peak should come from a day that was scored without having been learned. NaN is skipped.
    """
    peaks = daily_peaks[~np.isnan(daily_peaks)]
    return max(quantile(peaks, 1 - 1 / YARDSTICK_ONE_DAY_IN), least) if len(peaks) else least


def threshold(yardstick: float, settings: Settings, share: float) -> float:
    """The surprise that opens an episode, for a baseline with this share of the false alarms.

    The tail is taken to be exponential: twice the yardstick is reached on one day in a hundred.
    """
    one_day_in = DAYS_PER_MONTH / (settings.false_alarms_per_month * share)
    # At least one day in two, so that the threshold stays above zero at any sensitivity.
    return yardstick * math.log(max(one_day_in, 2), YARDSTICK_ONE_DAY_IN)


def strictness(settings: Settings, situation: Situation, things: int = 1) -> float:
    """What a limit that was chosen for one thing, at the default sensitivity, is multiplied by."""
    usual = threshold(1.0, Settings(), situation.share)
    return threshold(1.0, settings, situation.share / max(things, 1)) / usual
