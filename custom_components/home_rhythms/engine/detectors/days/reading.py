"""Reads days from the history."""

from dataclasses import dataclass

import numpy as np

from ...history.signs_of_life import merged_times, movements
from ...model.clock import DAY, HOUR, MINUTE
from ...model.days import NIGHT_MEASURES, OUTING_MEASURES, Day, Measure, RoomRole, Unknown
from ...model.spans import Spans
from ...scene import Scene
from .rooms import rooms


@dataclass(frozen=True, slots=True)
class Rising:
    """When someone got up, and from when that could be told from a night trip."""

    at: float
    known_at: float


def rising(scene: Scene, day: int) -> Rising | None:
    """The first getting up of a day that is known by now."""
    at = read_days(scene, day, day)[0].got_up
    return None if at is None else Rising(at, at + 10 * MINUTE)


def latest_bedtime(scene: Scene) -> float | None:
    """When the night that is under way began, or else the last one."""
    day = scene.clock.day(scene.now)
    return read_days(scene, day, day)[0].went_to_bed


def read_days(scene: Scene, first: int, last: int) -> list[Day]:
    """These days, as far as they are known by now."""
    history, at = scene.history, scene.clock.at
    moved = movements(history, at(first) - DAY)
    bedrooms = {room.area for room in rooms(scene) if room.role is RoomRole.BEDROOM}
    about = merged_times(t for key, t in moved.items() if scene.entity(key).area not in bedrooms)
    bouts = Spans.merged(about, about + 1, 10 * MINUTE)
    doors = merged_times(moved.get(key, np.empty(0)) for key in history.outer_doors)
    every = merged_times(moved.values())
    left, back = doors[:-1], doors[1:]
    still = every.searchsorted(left + 3 * MINUTE) >= every.searchsorted(back - 3 * MINUTE)
    still &= back - left >= 10 * MINUTE
    out = Spans(left[still], back[still])
    seen = Spans.union(history.observed(key, at(first) - DAY) for key in moved)
    days = []
    for day in range(first, last + 1):
        start, end = at(day), at(day + 1)
        unseen = (~seen).clip(start, min(end, scene.now))
        rests = (~bouts - out).clip(at(day, -3 * HOUR), min(at(day, 10 * HOUR), scene.now))
        night = [(a, b) for a, b in rests if b - a > HOUR]
        unknown: dict[Measure, Unknown] = {}
        if not night or unseen or scene.now < at(day, 10 * HOUR):
            night, unknown = [], dict.fromkeys(NIGHT_MEASURES, Unknown.NO_CLEAR_NIGHT)
        if not (whole := not unseen and end <= scene.now):
            reason = Unknown.UNSEEN if unseen else Unknown.NOT_OVER
            unknown |= dict.fromkeys((*OUTING_MEASURES, Measure.ACTIVE_HOURS), reason)
        trips = bouts.clip(night[0][0], night[-1][1]) if night else Spans.of()
        days.append(
            Day(
                day,
                night[0][0] if night else None,
                night[-1][1] if night else None,
                len(trips) if night else None,
                int(((out.starts >= start) & (out.starts < end)).sum()) if whole else None,
                out.clip(start, end).seconds if whole else None,
                bouts.clip(start, end).seconds / HOUR if whole else None,
                unknown,
                tuple(trips),
                tuple(out.clip(start, end)),
                tuple(unseen),
                len(history.presence_keys) > 1,
                provisional=end > scene.now,
            )
        )
    return days
