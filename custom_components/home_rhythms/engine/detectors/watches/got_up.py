"""Someone should be up by a time of day.

It is late only while the household is known to be still in bed. So a night that could not be read,
or that was spent elsewhere, raises nothing.
"""

from dataclasses import replace

from ...model.spans import NEVER, Spans
from .. import days
from .by_time import plan_for, round_of
from .rounds import Round
from .watched import Watched


def rounds(watched: Watched, start: float) -> list[Round]:
    """One round for each calendar day, from that of `start` to tomorrow."""
    clock, found = watched.scene.clock, []
    for day in range(clock.day(start), clock.day(watched.scene.now) + 2):
        watched.scene.allow_stop()
        got_up, in_bed = _morning(watched, day)
        wait = round_of(
            watched, day, plan_for(watched, day), got_up, clock.at(day), clock.at(day + 1)
        )
        found.append(replace(wait, only_while=in_bed))
    return found


def _morning(watched: Watched, day: int) -> tuple[float | None, Spans]:
    """When someone got up, if that is known, and the time in which they were known not to have."""
    scene = watched.scene
    if scene.clock.at(day) > scene.now:
        return None, NEVER
    rising, in_bed = days.morning(scene, day)
    return None if rising is None else rising.at, in_bed
