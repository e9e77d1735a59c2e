"""The brightness that people give a light, and which automations have changed an entity."""

from collections import Counter

import numpy as np

from ..model.arrays import Floats
from ..model.entities import DIMMING_SECONDS
from .view import History

# Judgements. A level is usual if this share of the last so many lie within so many points of it.
_LATEST_LEVELS, _MIN_LEVELS, _USUAL_SHARE, _SAME_PERCENT = 20, 5, 0.6, 10
# Stored times are rounded to this.
_TICK_SECONDS = 0.001


def usual_brightness(history: History, key: int, moments: Floats) -> int | None:
    """The percentage at which people have lately left a light, on switching it on at these moments.

    None if it is not known, or if they choose no one level.
    """
    if not len(moments):
        return None
    details = history.store.details.between(key, moments.min() - _TICK_SECONDS, history.now)
    given = np.array([(row.at, row.brightness) for row in details if row.brightness]).reshape(-1, 2)
    moments = np.sort(moments)
    first = given[:, 0].searchsorted(moments - _TICK_SECONDS)
    stop = given[:, 0].searchsorted(moments + DIMMING_SECONDS, "right")
    levels = given[stop[stop > first] - 1, 1][-_LATEST_LEVELS:]
    if len(levels) < _MIN_LEVELS:
        return None
    usual = np.quantile(levels, 0.5, method="lower")
    return int(usual) if np.mean(abs(levels - usual) <= _SAME_PERCENT) >= _USUAL_SHARE else None


def automations_behind(history: History, key: int, moments: Floats) -> Counter[str]:
    """How many of an entity's changes at these moments each automation is known to have made."""
    if not len(moments):
        return Counter()
    wanted = set(np.round(moments / _TICK_SECONDS).tolist())
    details = history.store.details.between(key, moments.min(), min(moments.max(), history.now))
    return Counter(
        row.automation
        for row in details
        if row.automation and round(row.at / _TICK_SECONDS) in wanted
    )
