"""A day's measures, or why the sensors cannot tell them."""

import math
from collections.abc import Collection
from dataclasses import replace
from typing import Any

import numpy as np

from ...history.absences import TRIP_SECONDS
from ...model.clock import HOUR, MINUTE
from ...model.days import (
    NIGHT_MEASURES,
    OUTING_MEASURES,
    Day,
    Measure,
    SetAside,
    Stretches,
    Unknown,
)
from ...model.spans import Spans
from ...stats.flurries import OCCASION_GAP_SECONDS, firsts
from .evening import Evening
from .mornings import known_up_at, may_rise_from
from .nights import HOURS, Night, best_night
from .plan import DEEP_NIGHT
from .reading import Reading
from .rests import Rest, find_rests
from .sight import UNSEEN_SHARE

# An hour missed hardly changes a day's totals, and a restart is too short to hide a night trip.
DAY_UNSEEN_SECONDS, NIGHT_UNSEEN_SECONDS = HOUR, 20 * MINUTE
# A judgement: a count is too far off once this share of what it counts cannot be seen.
COUNTS_BLIND_SHARE = 0.2
# A rest is taken for bedtime after this long, and as much longer as it is early.
SETTLED_SECONDS = 30 * MINUTE
# By this time no more rest can be added to the night.
MORNING_ENDS = HOURS[1] + HOUR

_AFTER_BEDTIME = Measure.GOT_UP, Measure.NIGHT_TRIPS


def read_day(reading: Reading, day: int) -> Day:
    """One day, as far as it is known by now."""
    scene, out, open_since = reading.scene, reading.absences.spans, reading.absences.open_since
    history, start, end = scene.history, scene.clock.at(day), scene.clock.at(day + 1)
    away = Spans.of(span for span in out if span[1] - span[0] >= TRIP_SECONDS)
    parts, fired = reading.plan.parts, reading.signs.between(start + HOURS[0], end).keys.tolist()
    # A silence tells something too: that of a door, and that of a whole home.
    silent = {*parts.beds, *parts.outer_doors, *history.presence_keys}
    read = silent.union(fired or reading.roles)
    row = Day(
        day,
        absences=_rounded(out.clip(start, end)),
        unseen=_rounded(reading.sight.unseen.clip(start, min(end, scene.now))),
        household=history.residents > 1,
        entities=tuple(sorted(key for key in read if (history.first_seen(key) or 0) < end)),
        period=(start + HOURS[0], end),
        provisional=end > scene.now or open_since < end,
        set_aside=SetAside.AWAY if away.clip(start, end) else None,
    )
    row = _with_daytime(reading, _with_night(reading, row), (start, min(end, scene.now)))
    if Unknown.SENSOR_FAULT in row.unknown.values():
        faulty = reading.sight.faulty(row.period)
        row = replace(row, faulty=faulty, entities=tuple(sorted({*row.entities, *faulty})))
    return row


def _with_night(reading: Reading, row: Day) -> Day:
    parts = reading.plan.parts
    sees_little = len(reading.roles) < 2 or (parts.knows_nights and not parts.sees_indoors)
    if sees_little and not parts.bedroom:
        return _without(row, NIGHT_MEASURES, Unknown.NO_SENSORS)
    evening = reading.evening(row.day)
    rests = find_rests(evening) if parts.knows_nights or parts.bedroom else []
    night = best_night(evening, rests)
    is_over = evening.until > evening.midnight + MORNING_ENDS
    if night is None or (is_over and not night.is_whole(evening)):
        return _without(row, NIGHT_MEASURES, _why_no_night(reading, evening, is_over))
    row = replace(
        row,
        went_to_bed=_second(night.start),
        got_up=_second(night.end),
        night_trips=len(night.trips),
        trips=tuple((_second(start), _second(max(end, start + 2))) for start, end in night.trips),
    )
    row = _as_far_as_known(reading, row, evening, rests, night)
    areas = {reading.scene.entity(key).area or key for key in reading.roles}
    if len(areas) == 1 and not parts.steady_beds and not parts.bedroom:
        row = _without(row, [Measure.NIGHT_TRIPS], Unknown.NO_BEDROOM)
    # A night that is cut short by unseen time would seem to begin or end with one of its trips.
    evening_from = min(night.start - HOUR, reading.usual(Measure.WENT_TO_BED, row.day))
    usually_up = reading.usual(Measure.GOT_UP, row.day)
    morning_until = max(night.end, usually_up) + HOUR
    for measure, period, rooms in (
        (Measure.WENT_TO_BED, (evening_from, night.start + 2 * HOUR), []),
        (Measure.GOT_UP, (may_rise_from(night.end, usually_up), morning_until), []),
        (Measure.NIGHT_TRIPS, (evening_from, morning_until), [parts.bathroom]),
    ):
        if why := _why_night_unseen(reading, period, *rooms):
            row = _without(row, [measure], why)
    return row


def _as_far_as_known(
    reading: Reading, row: Day, evening: Evening, rests: list[Rest], night: Night
) -> Day:
    """The day without what cannot be told yet of a night that may be going on."""
    last = rests[-1]
    if last.end == evening.until and (last is night.rests[-1] or not last.weight):
        early = max(0, reading.usual(Measure.WENT_TO_BED, row.day) - night.start)
        is_settled = evening.until - night.start >= SETTLED_SECONDS + early
        if not (is_settled and any(rest.known for rest in night.rests)):
            return _without(row, NIGHT_MEASURES, Unknown.NOT_OVER)
        if evening.until < reading.scene.now:
            return _without(row, _AFTER_BEDTIME, Unknown.NO_CLEAR_NIGHT)
        why = Unknown.STILL_IN_BED if last.known else Unknown.NOT_OVER
        return _without(row, _AFTER_BEDTIME, why)
    if evening.until > max(evening.midnight + MORNING_ENDS, night.end + HOUR):
        return row
    if not night.is_whole(evening):
        was_bedtime = night.start >= reading.usual(Measure.WENT_TO_BED, row.day)
        return _without(row, _AFTER_BEDTIME if was_bedtime else NIGHT_MEASURES, Unknown.NOT_OVER)
    later = [rest for rest in rests if not rest.weight or rest is last]
    if known_up_at(evening, later, night.end, reading.usual(Measure.GOT_UP, row.day)) is None:
        return _without(row, _AFTER_BEDTIME, Unknown.NOT_OVER)
    return row


def _why_night_unseen(
    reading: Reading, period: tuple[float, float], *rooms: Collection[int]
) -> Unknown | None:
    for keys in (None, reading.indoors, reading.plan.parts.bedroom, *rooms):
        if why := reading.sight.why_blind(keys, UNSEEN_SHARE, period, NIGHT_UNSEEN_SECONDS):
            return why
    return None


def _why_no_night(reading: Reading, evening: Evening, is_over: bool) -> Unknown:
    parts, (early, late) = reading.plan.parts, (evening.midnight + hours for hours in DEEP_NIGHT)
    if evening.absences.clip(early, late).seconds > (min(late, evening.until) - early) / 2 > 0:
        return Unknown.NOBODY_HOME
    if why := _why_night_unseen(reading, (evening.midnight + HOURS[0] / 2, late)):
        return why
    if not parts.knows_nights and not parts.bedroom:
        return Unknown.LEARNING
    if not is_over or reading.absences.open_since < late:
        return Unknown.NOT_OVER
    return Unknown.NO_CLEAR_NIGHT if parts.bedroom else Unknown.NO_BEDROOM


def _with_daytime(reading: Reading, row: Day, period: tuple[float, float]) -> Day:
    out, parts, (start, end) = reading.absences.spans, reading.plan.parts, period
    signs = reading.signs.between(start, np.nextafter(end, np.inf))
    is_moving = ~signs.are_of(parts.beds) & ~out.contains(signs.times)
    if row.went_to_bed:
        in_bed = Spans.of([(row.went_to_bed, row.got_up or end)])
        is_moving &= ~(signs.are_of(parts.bedroom) & in_bed.contains(signs.times))
    slots = int(firsts(signs.times[is_moving] // OCCASION_GAP_SECONDS).sum())
    row = replace(
        row,
        outings=int(((out.starts >= start) & (out.starts < end)).sum()),
        seconds_out=round(out.clip(start, end).seconds),
        active_hours=round(slots * OCCASION_GAP_SECONDS / HOUR, 2),
    )
    is_over = end < reading.scene.now
    is_blank = is_over and not len(signs.times) and not row.absences
    blank = (Unknown.NOT_OVER if row.provisional else Unknown.NO_SIGNS) if is_blank else None
    blind = reading.sight.why_blind(None, COUNTS_BLIND_SHARE, period, _may_miss(period))
    if why := (blind or blank) if reading.roles else Unknown.NO_SENSORS:
        row = _without(row, [Measure.ACTIVE_HOURS], why)
    told = reading.absences.by_phones.clip(start, end).seconds
    if told and end - start - told <= _may_miss(period):
        return row
    is_open = is_over and row.provisional
    if why := _why_doors_fail(reading, period) or (Unknown.NOT_OVER if is_open else blank):
        row = _without(row, OUTING_MEASURES, why)
    return row


def _why_doors_fail(reading: Reading, period: tuple[float, float]) -> Unknown | None:
    parts = reading.plan.parts
    if not parts.outer_doors:
        if reading.absences.phones_suffice:
            return Unknown.UNSEEN
        return Unknown.BUSY_DOOR if parts.busy_doors else Unknown.NO_OUTER_DOOR
    if not reading.indoors or (parts.knows_nights and not parts.sees_indoors):
        return Unknown.NO_SENSORS
    for keys, share in ((reading.indoors, UNSEEN_SHARE), (parts.outer_doors, COUNTS_BLIND_SHARE)):
        if why := reading.sight.why_blind(keys, share, period, _may_miss(period)):
            return why
    return None if parts.knows_nights else Unknown.LEARNING


def _may_miss(period: tuple[float, float]) -> float:
    """The seconds of a day, or of its beginning, that may be unseen."""
    return min(DAY_UNSEEN_SECONDS, (period[1] - period[0]) / 2)


def _rounded(spans: Spans) -> Stretches:
    return tuple((_second(start), _second(end)) for start, end in spans if end - start >= MINUTE)


def _second(moment: float) -> float:
    return float(math.floor(moment))


def _without(row: Day, measures: Collection[Measure], why: Unknown) -> Day:
    """The day with these measures unknown."""
    blank: dict[str, Any] = dict.fromkeys(map(str, measures))
    goes_on = (
        why in (Unknown.NOT_OVER, Unknown.STILL_IN_BED) and Measure.WENT_TO_BED not in measures
    )
    if Measure.NIGHT_TRIPS in measures and not goes_on:
        blank["trips"] = ()
    return replace(row, **blank, unknown={**row.unknown, **dict.fromkeys(measures, why)})
