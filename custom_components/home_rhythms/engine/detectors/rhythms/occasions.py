"""One occasion of a daily routine that stops while the others go on, such as an evening dose."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ...model.arrays import Bools, Floats
from ...model.clock import DAY, weekday
from ...model.spans import Spans
from ...scene import Scene
from ...stats.usual_times import UsualTime
from .dormancy import FALSE_DORMANCIES_PER_YEAR, LEEWAY_SECONDS, Lapse, could_see, unlikely_run
from .rhythm import Rhythm
from .timetable import DAILY_WEEKDAYS

# However well it was kept, two evenings out in a row are ordinary.
LEAST_MISSES = 3
# Two weeks of it. A judgement: a younger occasion may have been a phase.
LEAST_HITS = 14


@dataclass(frozen=True, slots=True)
class Occasion:
    """A usual time, and the part of the day in which an event counts for it."""

    usual: UsualTime
    opens: float
    closes: float

    def includes(self, wall: Floats) -> Bools:
        """Which of these wall-clock moments count for it."""
        return is_between(wall, self.opens, self.closes)


def is_between(wall: Floats, opens: float, closes: float) -> Bools:
    """Which wall-clock moments lie between two times of day, which may span midnight."""
    return (wall - opens) % DAY < closes - opens


def occasions_of(rhythm: Rhythm) -> list[Occasion]:
    """The daily occasions that share their days with another."""
    return _occasions(rhythm.shape.usual_times) if rhythm.shape.by_clock else []


def lacking(rhythm: Rhythm, wall: Floats) -> Iterator[Occasion]:
    """The occasions for which none of these wall-clock moments counts."""
    # Each cycle asks this of every rhythm, and numpy is slow over so few values.
    moments = wall.tolist()
    for occasion in occasions_of(rhythm):
        opens, length = occasion.opens, occasion.closes - occasion.opens
        if not any((moment - opens) % DAY < length for moment in moments):
            yield occasion


@lru_cache(maxsize=4096)
def _occasions(times: tuple[UsualTime, ...]) -> list[Occasion]:
    found = []
    for usual in times:
        others = [row for row in times if row is not usual and {*row.weekdays} & {*usual.weekdays}]
        if others and len(usual.weekdays) >= DAILY_WEEKDAYS:
            # It may be early or late, up to halfway to its neighbours.
            before = min((usual.time - row.time) % DAY for row in others) / 2
            after = min((row.time - usual.time) % DAY for row in others) / 2
            opens = max(usual.start - LEEWAY_SECONDS, usual.time - before)
            closes = min(usual.end + LEEWAY_SECONDS, usual.time + after)
            found.append(Occasion(usual, opens, closes))
    return found


def lapse_of(scene: Scene, rhythm: Rhythm, occasion: Occasion, away: Spans) -> Lapse | None:
    """Its run of misses, if that is longer than skipping explains.

    Only days on which the routine happened at another time count as missed.
    """
    history, clock, usual = scene.history, scene.clock, occasion.usual
    times = history.times(rhythm.event, rhythm.first_seen)
    wall = clock.wall(times)
    own = occasion.includes(wall)
    if not own.any():
        return None
    days = np.arange(clock.day(times[own][0]), clock.day(scene.now) + 1)
    days = days[np.isin(weekday(days), usual.weekdays)]
    starts, ends, closes = (
        clock.moments(days * float(DAY) + time)
        for time in (usual.start, usual.end, occasion.closes)
    )
    hit = np.isin(days, (wall[own] - occasion.opens) // DAY)
    middles, others = (starts + ends) / 2, times[~own]
    goes_on = others.searchsorted(middles + DAY) > others.searchsorted(middles - DAY)
    observed = history.observed(rhythm.event.key, rhythm.first_seen) - history.excluded
    missed = ~hit & goes_on & (closes <= scene.now) & could_see(starts, ends, observed, away)
    last_seen = float(times[own][-1])
    earlier, lately = missed & (middles < last_seen), missed & (middles > last_seen)
    hits, skips = int(hit.sum()), int(earlier.sum())
    longest = int(np.bincount(hit.cumsum()[earlier], minlength=1).max())
    needed = max(unlikely_run(hits, skips, FALSE_DORMANCIES_PER_YEAR / 365), longest + 1)
    if hits < LEAST_HITS or lately.sum() < max(needed, LEAST_MISSES):
        return None
    return Lapse(last_seen, middles[lately], hits, skips)
