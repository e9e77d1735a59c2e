"""How long the whole home may be still, or left empty, before that is worth an alert.

Lengths are in *waking hours*: time runs at full pace when the home is usually lively, and hardly
at all when it is usually asleep.
"""

from collections.abc import Mapping

import numpy as np

from ... import scoring
from ...model.arrays import Bools, Floats
from ...model.clock import HOUR, SATURDAY, weekday
from ...model.settings import Settings
from ...model.situations import Situation
from ...stats.daily_profiles import HALF_HOUR
from ...stats.quantiles import quantile
from .activity import Calendar, slot_hours
from .baseline import SilenceLimits
from .signs_of_life import SignsOfLife
from .silences import Silences
from .surprise import WAKING_QUANTILE, since_last
from .thresholds import caution, daily_peaks, declared_normal
from .weekly_profile import learn_profile

# The constants down to `RECENT_FACTOR` were tuned on real homes, with benchmarks/alerts.py.
# Time never quite stops, so that a silence is reported whatever was learned.
LEAST_PACE = 0.05
# The limit is this many times the longest silence of the median day, and never under a long nap.
LIMIT_FACTOR = 1.8
LEAST_HOURS = 2.0
# It is night while the home has been still for this long on this share of its days. Then, and
# for the length of a lie-in, the limit is higher: an early night and a late morning add up.
ASLEEP_HOURS, ASLEEP_SHARE = 2.0, 0.4
LIE_IN_HALF_HOURS = 2 * HOUR // HALF_HOUR
NIGHT_FACTOR = 1.5
# False alarms come in runs, from a cold or a failing sensor. So the limit rises to a little over
# the last week's longest silence, but only so far.
RECENT_DAYS = 7
RECENT_MARGIN = 1.1
RECENT_FACTOR = 1.5
# What came on so many of those days, or was declared normal, raises it further, up to this
# factor. These and the constants below are judgements.
HABIT_DAYS = 3
MOST_FACTOR = 2.25
# Where all sensors are in one room, an afternoon in another room is no alarm.
ONE_ROOM_LEAST_HOURS = 4.0
# A room in which nobody stayed still for this long, in so many visits over so many days, is no
# place to rest. A silence there has the least limit, whatever happens elsewhere.
BRIEF_HOURS = 1.0
BRIEF_VISITS, BRIEF_DAYS = 40, 14
# Someone may sit at a presence sensor a little longer than on nine days in ten.
SITTING_QUANTILE, SITTING_MARGIN = 0.9, 1.25
# Someone who stirs but does not get up is given longer: this many times the limit, and a margin
# over their longest time in bed.
IN_BED_FACTOR, IN_BED_MARGIN = 2.0, 1.25
# An outing is long at this many times the longest so far: a day out at least, a weekend at most.
OUTING_FACTOR = 3.0
OUTING_HOURS = (9.0, 36.0)
# A home is often left empty if, within these hours, it is still for so long on this share of its
# days. That is longer than a nap, and about as often as a part-time job.
DAYTIME_HOURS = (7, 20)
LEFT_HOURS, LEFT_SHARE = 5.0, 0.2


def learn_limits(
    signs: SignsOfLife,
    calendar: Calendar,
    silences: Silences,
    usable: Bools,
    accepted: Bools,
    rooms: Mapping[int, str],
) -> SilenceLimits | None:
    """Learn from the usable slots, or return None if there are none.

    Silences that were reported count like any other, so a home's false alarms raise its limit.
    `rooms` gives the room of each sensor that is known to have one, by key.
    """
    # What is still going on must not raise its own limit.
    ended = np.arange(len(usable)) <= silences.last_sign[-1]
    indoors = silences.indoors & usable & ended
    still = silences.hours(silences.indoors)
    series = np.array([silences.moving, still >= ASLEEP_HOURS])
    profile = learn_profile(series, indoors, calendar).week
    lively = max(quantile(profile[0].ravel(), WAKING_QUANTILE), 1e-6)
    week = LEAST_PACE + (1 - LEAST_PACE) * np.minimum(profile[0] / lively, 1)
    asleep = profile[1] >= ASLEEP_SHARE
    # Any day may be a day off, and begin as late as the weekend does.
    sleeps_in = profile[1, SATURDAY:].mean(axis=0) >= ASLEEP_SHARE
    week = np.where(sleeps_in, np.minimum(week, week[SATURDAY:].mean(axis=0)), week)
    asleep |= sleeps_in
    night = np.any([np.roll(asleep, late) for late in range(LIE_IN_HALF_HOURS + 1)], axis=0)

    pace = week[weekday(calendar.days), calendar.half_hours]
    lengths = silences.hours(silences.indoors, pace / silences.doubt)
    peaks = daily_peaks(lengths, indoors, calendar)
    if not len(peaks):
        return None
    least = LEAST_HOURS if len(set(rooms.values())) > 1 else ONE_ROOM_LEAST_HOURS
    usual = max(LIMIT_FACTOR * quantile(peaks, 0.5), least)
    most = MOST_FACTOR * usual
    recent = RECENT_MARGIN * np.sort(peaks[-RECENT_DAYS:])
    hours = max(usual, min(recent[-1], RECENT_FACTOR * usual), min(recent[-HABIT_DAYS:][0], most))
    by_time = np.where(night, max(hours, NIGHT_FACTOR * usual), hours) * caution(len(peaks))
    outings = silences.hours(silences.judged & silences.out, pace)
    in_bed = silences.hours_in_bed(pace / silences.doubt) * indoors
    by_day = daily_peaks(
        since_last(slot_hours(indoors), silences.restarts | ~_is_daytime(calendar)),
        indoors,
        calendar,
    )
    return SilenceLimits(
        week.astype(np.float16),
        by_time.astype(np.float16),
        np.minimum(declared_normal(lengths, accepted & indoors, calendar), most),
        _brief(signs, silences, still * indoors, rooms) if len(peaks) >= BRIEF_DAYS else (),
        _seats(signs, calendar, indoors, pace, most),
        float(np.clip(OUTING_FACTOR * outings[ended].max(initial=0), *OUTING_HOURS)),
        float(max(IN_BED_FACTOR * hours, IN_BED_MARGIN * in_bed.max())),
        bool(np.mean(by_day >= LEFT_HOURS) >= LEFT_SHARE),
    )


def is_likely_outing(
    calendar: Calendar, silences: Silences, limits: SilenceLimits, slot: int
) -> bool:
    """Whether a silence began by day, in a home that is often left with nothing to show it."""
    began_by_day = _is_daytime(calendar)[silences.last_sign[slot]]
    return bool(limits.often_left and silences.untold[slot] and began_by_day)


def silence_scores(
    signs: SignsOfLife,
    calendar: Calendar,
    silences: Silences,
    limits: SilenceLimits,
    settings: Settings,
) -> Floats:
    """Each slot's silence or outing as a share of its limit, so that 1 opens an episode."""
    cells = weekday(calendar.days), calendar.half_hours
    pace = limits.pace[cells].astype(np.float64)
    hours = limits.hours[cells].astype(np.float64)
    hours[np.isin(silences.last_sensor, signs.rows_of(limits.brief))] = LEAST_HOURS
    if len(limits.accepted):
        hours = np.maximum(hours, limits.accepted[calendar.half_hours])
    for key, sitting in limits.seats:
        if key in signs.rows:
            hours = np.maximum(hours, sitting * signs.held[signs.rows[key]])
    still = silences.hours(silences.indoors, pace / silences.doubt) / hours
    in_bed = silences.hours_in_bed(pace / silences.doubt) / np.maximum(hours, limits.in_bed_hours)
    outing_hours = limits.outing_hours * scoring.strictness(settings, Situation.LONG_OUTING)
    return np.where(
        silences.out,
        silences.hours(silences.judged, pace) / outing_hours,
        np.maximum(still, in_bed) / scoring.strictness(settings, Situation.NO_MOVEMENT),
    )


def _is_daytime(calendar: Calendar) -> Bools:
    hours = calendar.half_hours * HALF_HOUR / HOUR
    return (hours >= DAYTIME_HOURS[0]) & (hours < DAYTIME_HOURS[1])


def _brief(
    signs: SignsOfLife, silences: Silences, still: Floats, rooms: Mapping[int, str]
) -> tuple[int, ...]:
    _, room_of = np.unique([rooms.get(key, "") for key in signs.keys], return_inverse=True)
    known = silences.last_sensor >= 0
    room, still, count = room_of[silences.last_sensor[known]], still[known], len(room_of)
    visits = np.bincount(room[still == 0], minlength=count)
    rests = np.bincount(room[still > BRIEF_HOURS], minlength=count)
    is_brief = ((visits >= BRIEF_VISITS) & (rests == 0))[room_of]
    return tuple(
        key for key, brief in zip(signs.keys, is_brief, strict=True) if brief and key in rooms
    )


def _seats(
    signs: SignsOfLife, calendar: Calendar, usable: Bools, pace: Floats, most: float
) -> tuple[tuple[int, float], ...]:
    seats = []
    for row in np.flatnonzero(signs.held.any(axis=1)):
        held = signs.held[row]
        spells = daily_peaks(since_last(slot_hours(held) * pace, ~held), usable, calendar)
        if (hours := SITTING_MARGIN * quantile(spells, SITTING_QUANTILE)) > LEAST_HOURS:
            seats.append((signs.keys[row], round(min(hours, most), 2)))
    return tuple(seats)
