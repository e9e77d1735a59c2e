"""Finds the rests among an evening's stillnesses: those in which someone was, or may be, in bed."""

from dataclasses import dataclass

import numpy as np

from ...history.signs_of_life import Role
from ...model.arrays import Floats
from ...model.clock import HOUR, MINUTE
from ...model.spans import Spans
from .evening import BOUT_GAP_SECONDS, WALK_SECONDS, Evening
from .plan import DEEP_NIGHT

# A door is shut, and a sensor fires again, this soon after someone has left the bedroom.
LEAVING_SECONDS = 20
# Moving about the bedroom this steadily is undressing or dressing, for this long at most.
DRESSING_GAP_SECONDS, DRESSING_SECONDS = 4 * MINUTE, 30 * MINUTE
# A stillness that began on the way to bed is likely rest: if this long, and begun in these hours.
LIKELY_SECONDS, LIKELY_HOURS, LIKELY_WEIGHT = 45 * MINUTE, (-4 * HOUR, 8 * HOUR), 0.5
# So is one after a bout as brief and as early as this, wherever that ended.
BRIEF_SECONDS, BRIEF_HOURS = 10 * MINUTE, (0, 6 * HOUR)
# An unusually long stillness is rest if it reaches into these hours; see `_is_long_rest`.
LONG_HOURS, SMALL_HOURS = (0, 6 * HOUR), (2 * HOUR, 4 * HOUR)


@dataclass(frozen=True, slots=True)
class Rest:
    """A time in which someone was, or may have been, in bed."""

    start: float
    end: float
    weight: float
    """How sure that is, from 0 to 1."""
    known: tuple[float, float] | None
    """The time in which that could be told without hindsight, if it could."""
    can_begin: bool = True
    """Whether a night can begin with it, and not only go on."""


@dataclass(frozen=True, slots=True)
class _Stillness:
    """The time from one bout of being up to the next, and how it began."""

    start: float
    end: float
    entered_at: float
    """When someone was then first seen in the bedroom, or infinity."""
    is_on_the_way: bool
    follows_door: bool
    follows_trip: bool


def find_rests(evening: Evening) -> list[Rest]:
    """The rests, in order. The last may reach to the present."""
    about, parts, rests = evening.about, evening.plan.parts, list[Rest]()
    entries = evening.bedroom.times[evening.bedroom.arrives]
    ends = np.append(about.times, evening.until)[1:]
    first = 0
    for last in np.flatnonzero(ends - about.times >= BOUT_GAP_SECONDS).tolist():
        bout, first = about.part(slice(first, last + 1)), last + 1
        began, start, end = bout.times.item(0), bout.times.item(-1), ends.item(last)
        if evening.absences.clip(start, end).seconds > BOUT_GAP_SECONDS / 2:
            continue
        walk = bout.part(bout.arrives) if bout.arrives.any() else bout
        is_on_the_way = walk.keys.item(-1) in (*parts.way_to_bed, *parts.bathroom, *parts.bedroom)
        since = walk.times.item(-1) - (WALK_SECONDS if is_on_the_way else LEAVING_SECONDS)
        if had_rested := bool(rests) and rests[-1].weight > 0 and began - rests[-1].end < HOUR:
            since = max(since, began + LEAVING_SECONDS)
        entered_at = entries[(entries >= since) & (entries < end - WALK_SECONDS)].min(
            initial=np.inf
        )
        follows_door = walk.between(start - WALK_SECONDS, end).are_of(parts.outer_doors).any()
        is_brief = start - began < BRIEF_SECONDS and evening.is_within(start, BRIEF_HOURS)
        still = _Stillness(
            start,
            end,
            float(entered_at),
            is_on_the_way,
            bool(follows_door),
            had_rested and is_brief,
        )
        rests += _rests_in(evening, still)
    return rests


def _rests_in(evening: Evening, still: _Stillness) -> list[Rest]:
    start, end, plan = still.start, still.end, evening.plan
    if (in_bed := evening.steadily_in_bed.clip(start, end)).seconds >= BOUT_GAP_SECONDS:
        return _stays_in_bed(in_bed)
    if still.entered_at > end and evening.sittings.clip(start, end).seconds > (end - start) / 2:
        return []
    # A bed that is in use and stays empty overrules all but a night's worth of stillness.
    may_rest = not evening.steadily_in_bed
    has_entered = may_rest and end - still.entered_at >= BOUT_GAP_SECONDS
    is_likely = (
        may_rest
        and (still.is_on_the_way or still.follows_trip)
        and end - start >= LIKELY_SECONDS
        and evening.is_within(start, LIKELY_HOURS)
        and (has_entered or not plan.parts.sees_bedtime or start > evening.midnight)
    )
    is_long = _is_long_rest(evening, still)
    # After an outer door's use, only the bedroom shows that the stillness is not an outing.
    waits = (
        (is_likely, LIKELY_SECONDS),
        (is_long, max(plan.long_stillness, evening.midnight - start)),
    )
    told = [start + wait for holds, wait in waits if holds and not still.follows_door]
    told += [still.entered_at + BOUT_GAP_SECONDS] * has_entered
    known = (min(told), end) if told else None
    if is_long or (has_entered and still.entered_at < start + BOUT_GAP_SECONDS):
        return [Rest(*_without_dressing(evening, start, end), 1, known)]
    if is_likely:
        can_begin = has_entered or not plan.parts.sees_bedtime
        return [Rest(start, end, 1 if has_entered else LIKELY_WEIGHT, known, can_begin)]
    if has_entered:
        return [Rest(*_without_dressing(evening, still.entered_at, end), 1, known)]
    if evening.is_within((start + end) / 2, DEEP_NIGHT):
        return [Rest(start, end, 0, None, can_begin=False)]
    return []


def _is_long_rest(evening: Evening, still: _Stillness) -> bool:
    """Whether it is too long for someone up, and has a sign of the bedroom where one is due."""
    start, end = still.start - evening.midnight, still.end - evening.midnight
    if end - start < evening.plan.long_stillness or end < LONG_HOURS[0] or start > LONG_HOURS[1]:
        return False
    if start < SMALL_HOURS[0] and end > SMALL_HOURS[1]:
        return True
    if not evening.plan.parts.sees_bedtime:
        return end > DEEP_NIGHT[0]
    return not evening.steadily_in_bed and bool(
        len(evening.bedroom.between(still.start, still.end + 1).times)
    )


def _stays_in_bed(in_bed: Spans) -> list[Rest]:
    """A rest for each stay, so that a trip to a toilet with no sensor is seen too."""
    gaps = in_bed.starts[1:] - in_bed.ends[:-1]
    # After longer than a trip takes, with no sign elsewhere, the sensor had lost its sleeper.
    cuts = np.flatnonzero((gaps >= WALK_SECONDS) & (gaps <= BOUT_GAP_SECONDS))
    starts, ends = in_bed.starts[np.append(0, cuts + 1)], in_bed.ends[np.append(cuts, -1)]
    return [
        Rest(start, end, 1, (start + BOUT_GAP_SECONDS, end))
        for start, end in Spans(starts, ends)
        if end - start >= BOUT_GAP_SECONDS
    ]


def _without_dressing(evening: Evening, start: float, end: float) -> tuple[float, float]:
    """A stillness less the moving about the bedroom with which it begins and ends."""
    within = evening.bedroom.between(start, end)
    times = within.times[within.are_of(evening.sensors(Role.MOTION))]
    most = min(DRESSING_SECONDS, (end - start) / 3)
    settled = start + _run_seconds(times - start, most)
    return settled, end if end == evening.until else end - _run_seconds(end - times[::-1], most)


def _run_seconds(offsets: Floats, most: float) -> float:
    """How long signs keep coming from an edge, given each one's distance from it."""
    reached = 0.0
    for offset in offsets[offsets <= most].tolist():
        if offset - reached > DRESSING_GAP_SECONDS:
            break
        reached = offset
    return reached
