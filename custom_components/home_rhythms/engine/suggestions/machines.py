"""Whether something is a machine's doing already: an automation's, a timer's or the device's."""

from collections.abc import Iterable

import numpy as np

from ..model.arrays import Floats
from ..model.clock import DAY, MINUTE, WEEK
from ..model.entities import EventType, Origin
from .past import Past

# People also operate what is automated, so a minority of its changes is enough. A judgement.
_MACHINE_SHARE = 0.3
# An automation that was switched on lately shows in this many of the last changes.
_LATEST_CHANGES = 6
# Nobody reacts this soon, and nobody takes the same time to within this on half of all occasions.
_REACTION_SECONDS, _STEADY_SHARE = 1.0, 0.5
# Nobody is this punctual from day to day.
TIMER_SPREAD_SECONDS = 20
# What chance gives is counted this far from the time that a timer would keep.
_CHANCE_SHIFT_SECONDS = 3 * MINUTE


def is_automated(past: Past, effect: EventType) -> bool:
    """Whether the recorded origins say that an automation does it."""
    origins = past.scene.history.events(*effect, past.start).origins
    automated = origins[origins != Origin.UNKNOWN.value] == Origin.AUTOMATION.value
    if len(automated) < _LATEST_CHANGES:
        return False
    return bool(automated.mean() >= _MACHINE_SHARE or automated[-_LATEST_CHANGES:].mean() > 0.5)


def is_on_a_timer(past: Past, deeds: Floats) -> bool:
    """Whether deeds keep to the clock, or to the sun, more closely than people do."""
    clock = past.scene.clock
    scales = [clock.wall(deeds)]
    if past.sun_key is not None:
        midnights = clock.days(deeds) * DAY
        suns = (EventType(past.sun_key, word) for word in ("rose", "set"))
        scales += (midnights + past.since_sun(sun, deeds) for sun in suns)
    for times in map(np.sort, scales):
        for period in (DAY, WEEK):
            punctual = _share_repeated(times, period)
            if punctual >= _MACHINE_SHARE:
                chance = _share_repeated(times, period + _CHANCE_SHIFT_SECONDS)
                if punctual - chance >= _MACHINE_SHARE:
                    return True
    return False


def follows_like_a_machine(past: Past, deeds: Floats, causes: Iterable[EventType]) -> bool:
    """Whether deeds come at once after these events, or always equally long after one of them."""
    after_any = np.zeros(len(deeds), bool)
    steady = int(_STEADY_SHARE * len(deeds))
    for cause in causes:
        lags = lags_after(past.times(cause), deeds)
        at_once = lags <= _REACTION_SECONDS
        after_any |= at_once
        lags.sort()
        is_steady = lags[steady:] <= lags[: len(lags) - steady] + _REACTION_SECONDS
        if at_once.mean() >= _MACHINE_SHARE or (is_steady & np.isfinite(lags[steady:])).any():
            return True
    return bool(after_any.mean() >= _STEADY_SHARE)


def lags_after(causes: Floats, deeds: Floats) -> Floats:
    """For each deed, the seconds since the last of the causes; infinite if there was none."""
    return np.asarray(deeds - np.append(-np.inf, causes)[causes.searchsorted(deeds, "right")])


def _share_repeated(times: Floats, period: float) -> float:
    earlier = lags_after(times, times - period + TIMER_SPREAD_SECONDS)
    return float((earlier <= 2 * TIMER_SPREAD_SECONDS).mean())
