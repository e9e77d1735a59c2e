"""A usual time that still holds is told as its routine's card tells it.

A fact's own estimate is fixed once it has settled, so that it can record a change.
"""

import math
from dataclasses import replace

from ...detectors.rhythms import rhythm_of
from ...model.clock import DAY, MINUTE
from ...model.entities import EventType
from ...scene import Scene
from ...stats.usual_times import around_the_clock
from .graph import Belief
from .learning.usual_time import NEAR_SECONDS
from .model import Predicate, Source, Value


def as_of_now(scene: Scene, belief: Belief) -> list[Belief]:
    """The belief with its routine's present time: two, if the weekend has its own.

    Any other belief is left as it is, and so is one that no occasion of the routine is near.
    """
    fact, value = belief.fact, belief.value
    is_current = fact.source is Source.LEARNED and belief.end == math.inf and not belief.rejected
    if not (is_current and fact.predicate == Predicate.USUAL_TIME and fact.subject):
        return [belief]
    rhythm = rhythm_of(scene, EventType(fact.subject.key or 0, fact.subject.word or ""))
    occasions = [
        [
            replace(value, numbers=(round(row.time / MINUTE) * MINUTE % DAY,), weekdays=weekdays)
            for row in times
            if (weekdays := tuple(day for day in row.weekdays if day in value.weekdays))
        ]
        for times in (rhythm.shape.present_times if rhythm else ())
    ]

    def apart(values: list[Value]) -> float:
        return around_the_clock(values[0].numbers[0] - value.numbers[0]) if values else math.inf

    values = min(occasions, key=apart, default=[])
    if apart(values) >= NEAR_SECONDS:
        return [belief]
    if len(values) == 1:
        values = [replace(value, numbers=values[0].numbers)]
    return [replace(belief, value=row) for row in values]
