"""From what time of day an event counts towards a deadline."""

import numpy as np

from ...model.arrays import Floats
from ...model.clock import DAY, HOUR
from ...stats.daily_profiles import HALF_HOUR, HALF_HOURS, active_half_hours, profile

# With events on fewer days, a lull may be chance, so the default time is used.
MIN_DAYS = 4
# A half hour is quiet if it has events on less than this share of the days of the busiest one.
QUIET_SHARE = 0.25
# By day, a quiet stretch must be this long to part two routines, such as two doses. A judgement.
MIN_LULL_SECONDS = 3 * HOUR
# A household's day begins after this, so a deadline before it belongs to the evening before.
NIGHT_SECONDS = 4 * HOUR
# How early a routine may be and still count: generously, or less where nights are restless.
EARLY_SECONDS, RESTLESS_EARLY_SECONDS = 4 * HOUR, 2 * HOUR
# Each pair of neighbouring half hours from 03:00 to 07:00.
_SMALL_HOURS = np.arange(3 * HOUR // HALF_HOUR, 7 * HOUR // HALF_HOUR - 1)[:, None] + [0, 1]


def opening(wall: Floats, deadline: float | None) -> float:
    """The time of day from which events count, which lies in the lull before the routine.

    It is negative where that is on the evening before.
    """
    default = 0.0 if deadline is None or deadline >= NIGHT_SECONDS else deadline - DAY / 2
    days = len(np.unique(wall // DAY))
    half_hours = active_half_hours(wall) % HALF_HOURS
    times, counts = half_hours * HALF_HOUR, profile(half_hours)
    quiet = counts < QUIET_SHARE * counts.max()
    # Between a night owl and an early riser, the night may be no more than a dip of an hour.
    dip = _SMALL_HOURS[counts[_SMALL_HOURS].sum(axis=1).argmin()]
    quiet[dip] |= counts[dip].max() < 2 * QUIET_SHARE * counts.max()
    busy = np.flatnonzero(~quiet) * float(HALF_HOUR)
    before = np.diff(busy, prepend=busy[-1] - DAY) - HALF_HOUR
    # A lull of only an hour will do if it touches the two hours after `NIGHT_SECONDS`.
    nightly = ((busy - NIGHT_SECONDS) % DAY <= before + 2 * HOUR) & (before >= HOUR)
    lull = nightly | (before >= MIN_LULL_SECONDS)
    ends, lengths, at_night = busy[lull], before[lull], nightly[lull]
    if days < MIN_DAYS or not len(ends):
        return default
    if deadline is None:
        # The night, though a day at work may be the longer lull.
        chosen = int((lengths + at_night * DAY).argmax())
    else:
        # The last before the deadline, so that a morning dose does not count for the evening.
        ends = deadline + HOUR - (deadline + HOUR - ends) % DAY
        chosen = int(ends.argmax())
    end, length = float(ends[chosen]), float(lengths[chosen])
    if end < default - RESTLESS_EARLY_SECONDS:
        return default
    ahead = (end - times) % DAY
    # Getting up in the night must not pass for the morning. Nights are restless if that happens
    # more than once in four days, which is a judgement.
    restless = np.count_nonzero((ahead > RESTLESS_EARLY_SECONDS) & (ahead <= length)) > days / 4
    early = end - RESTLESS_EARLY_SECONDS if restless else min(end - EARLY_SECONDS, 0)
    return max(end - length / 2, early)
