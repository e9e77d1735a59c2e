"""Tells someone's coming in from the other uses of an outer door."""

from dataclasses import dataclass

import numpy as np

from .....detectors import days
from .....detectors.comings import visits
from .....history.signs_of_life import merged_times, openings
from .....model.arrays import Floats
from .....model.clock import HOUR, MINUTE
from .....model.entities import EventType
from .....model.spans import Spans
from .record import Record

# Openings this close are one use: the garage and then the door, or fetching the shopping.
USE_SECONDS = 3 * MINUTE
# The hall's sensor may report this much sooner than the door's.
DOORWAY_SECONDS = 10
# A phone notices that it has left or is back up to this far from the door's use.
PHONE_SECONDS = 15 * MINUTE
# A judgement: whoever comes in this soon after a door was used may only have been in the garden.
STEPPING_OUT_SECONDS = 2 * HOUR
# The next use of a door within this time is the visitor's leaving.
LONGEST_VISIT_SECONDS = 8 * HOUR


@dataclass(frozen=True, slots=True)
class Entries:
    """When someone came in, and when a door was used and that cannot be told."""

    moments: list[float]
    doubts: list[float]
    has_doors: bool
    unseen: Spans
    """When any outer door could not see."""


def find_entries(record: Record, spans: Spans, *, while_away: bool) -> Entries:
    """The first use of a door in an empty home is one, and so is one that ends a stillness."""
    scene, history = record.scene, record.scene.history
    start, end = spans.starts[0] - LONGEST_VISIT_SECONDS, spans.ends[-1] + PHONE_SECONDS
    out = record.absences(scene.clock.day(start), scene.clock.day(spans.ends[-1]))
    doors = [key for key in history.outer_doors if key in days.night_sensors(scene)]
    seen = [history.observed(key, max(start, history.kept_since), end) for key in doors]
    unseen = Spans.union(spans - its for its in seen)
    if while_away:
        out |= spans
        is_over = spans.ends < scene.now
        spans = Spans.merged(spans.starts + PHONE_SECONDS, spans.ends - PHONE_SECONDS * is_over)
    empty = Spans.merged(out.starts + PHONE_SECONDS, out.ends)
    people = [key for key in history.presence_keys if scene.entity(key).domain == "person"]
    arrived, left = (
        merged_times(history.times(EventType(key, word), start, end) for key in people)
        for word in ("arrived", "left")
    )
    back = merged_times([out.ends[out.ends < scene.now], arrived])
    gone = merged_times([out.starts, left])
    moved = days.movement(scene, None, start, end)
    signs = moved.signs.times
    opened = merged_times(openings(history, key, start, end) for key in doors)
    found: list[float] = []
    doubts, has_visitor, used_at = [], False, -np.inf
    for at, until in Spans.merged(opened, opened + 1, USE_SECONDS):
        was_still = not _any_in(signs, at - USE_SECONDS, at - DOORWAY_SECONDS)
        stirs = _any_in(signs, until, until + USE_SECONDS) or _any_in(signs, at, until)
        has_visitor = has_visitor and at - found[-1] < LONGEST_VISIT_SECONDS
        if empty.includes(at):
            came_in = not has_visitor or (was_still and stirs) or _is_near(out.ends, at, MINUTE)
            has_visitor = came_in and not _is_near(back, at)
        else:
            is_leaving, has_visitor = _is_near(gone, at), False
            # Each who comes home does so once, though they may go to and fro.
            is_back = _count_near(np.array(found), at) < max(
                _count_near(arrived, at), _is_near(back, at)
            )
            may_have_stepped_out = at - used_at < STEPPING_OUT_SECONDS
            came_in = is_back or (was_still and stirs and not (is_leaving or may_have_stepped_out))
            if not (came_in or is_leaving or _is_near(back, at)) and (stirs or not moved.keys):
                doubts.append(at)
        used_at = until
        if came_in:
            found.append(at)
    # What came through a door that has no sensor, or through a window.
    others = [
        row.started_at or row.detected_at
        for row in visits(scene)
        if record.scope.may_tell(row.entities)
    ]
    if not doors:
        walks = signs[1:][(np.diff(moved.signs.keys) != 0) & (np.diff(signs) < USE_SECONDS)]
        others += walks[empty.contains(walks)].tolist()
    for times, apart in ((back.tolist(), PHONE_SECONDS), (others, LONGEST_VISIT_SECONDS)):
        for at in sorted(times):
            if spans.includes(at) and not _is_near(np.sort(found), at, apart):
                found.append(at)
    moments, doubts = ([at for at in sorted(its) if spans.includes(at)] for its in (found, doubts))
    return Entries(moments, doubts, bool(doors), unseen)


def _any_in(times: Floats, start: float, end: float) -> bool:
    return bool(times.searchsorted(end, "right") > times.searchsorted(start))


def _count_near(times: Floats, moment: float) -> int:
    return int((np.abs(times - moment) <= PHONE_SECONDS).sum())


def _is_near(times: Floats, moment: float, seconds: float = PHONE_SECONDS) -> bool:
    return _any_in(times, moment - seconds, moment + seconds)
