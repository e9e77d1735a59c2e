"""Estimates a measured fact from daily values, and finds the change point at which it moves."""

from dataclasses import dataclass, replace

import numpy as np

from ....model.arrays import Floats
from ....model.clock import DAY, MINUTE, is_weekend, weekday
from ....scene import Scene
from ....stats.change_points import FEWEST_VALUES, Step, find_step, has_moved, present_level
from ....stats.quantiles import column_medians
from ..graph import Graph
from ..model import CLOCK_PREDICATES, Fact, Value

# A judgement: an estimate that is less sure than this is too scattered to be called usual.
LEAST_CONFIDENCE = 0.3
# An estimate is refined for this long. Then it is fixed, or it would follow a slow drift unnoticed.
SETTLING_SECONDS = 56 * DAY
# Each refinement is stored for good, so this bounds a fact's size.
MAX_REFINEMENTS = 12
# Two weekends, since one may be odd.
FEWEST_WEEKEND_DAYS = 4
# A refinement is worth storing if it moves the estimate by this share of the tolerance (five
# minutes, for a time of day), or its confidence by this much.
REFINEMENT_SHARE, REFINEMENT_CONFIDENCE = 1 / 6, 0.1
# A change point is dated only to within a few days, so a clock change this near may be its cause.
CLOCK_CHANGE_SECONDS = 3.0 * DAY


@dataclass(frozen=True, slots=True)
class Days:
    """What was measured, on the days on which it could be."""

    times: Floats
    values: Floats
    """A row for each day, and a column for each of the fact's numbers."""
    tolerance: float
    unit: str = ""
    weekdays: tuple[int, ...] = ()

    def part(self, chosen: slice) -> "Days":
        """Only these of the days."""
        return replace(self, times=self.times[chosen], values=self.values[chosen])

    def since(self, moment: float) -> "Days":
        """Only the days from this moment on."""
        return self.part(slice(self.times.searchsorted(moment), None))


def begin(scene: Scene, graph: Graph, blank: Fact, days: Days, *, expected: bool = False) -> None:
    """Add the fact that these days show, if they show one. `blank` says what it is about."""
    if len(days.times) < FEWEST_VALUES:
        return
    value = _estimate(scene, blank, _as_weekdays(scene, days))
    if value.confidence < LEAST_CONFIDENCE:
        return
    fact = replace(
        blank,
        values=(value,),
        valid_from=float(days.times[0]),
        reinforced_at=float(days.times[-1]),
        contradicts=None,
    )
    graph.add(fact, expected=expected)


def follow(scene: Scene, graph: Graph, fact: Fact, days: Days) -> bool:
    """Reinforce the fact, or add its successor. Returns whether it is seen to hold."""
    days = _as_weekdays(scene, days).since(fact.valid_from)
    if len(days.times) < FEWEST_VALUES or days.times[-1] <= fact.reinforced_at:
        return False
    level = np.array(fact.value.numbers)
    off = has_moved(present_level(days.times, days.values), level, days.tolerance)
    if not off.any():
        graph.put(replace(_refined(scene, fact, days), reinforced_at=float(days.times[-1])))
        return True
    found = (
        find_step(days.times, days.values[:, i], level[i], days.tolerance) for i in off.nonzero()[0]
    )
    if step := max(filter(None, found), key=lambda step: step.abrupt, default=None):
        if not step.index and days.times[0] <= fact.valid_from:
            step = Step(1, abrupt=False)  # The old fact keeps the day that it was learned from.
        by_the_sun = fact.predicate in CLOCK_PREDICATES and _clock_changed(scene, days, step, level)
        after = days.part(slice(step.index, None))
        begin(scene, graph, fact, after, expected=by_the_sun or not step.abrupt)
    return False


def _as_weekdays(scene: Scene, days: Days) -> Days:
    """Subtract the weekends' usual offset, which would hide a change of the same size."""
    weekend = is_weekend(weekday(scene.clock.days(days.times)))
    if min(weekend.sum(), (~weekend).sum()) < FEWEST_WEEKEND_DAYS:
        return days
    values = days.values.copy()
    for column in values.T:
        around = np.interp(days.times[weekend], days.times[~weekend], column[~weekend])
        column[weekend] -= column_medians(column[weekend] - around)
    return replace(days, values=values)


def _estimate(scene: Scene, fact: Fact, days: Days) -> Value:
    """The median. Its confidence is the share of days near it, shrunk while the days are few.

    It is of all the days that the fact has held, and not of the recent ones as a routine's usual
    time is: a fact that followed a drifting habit would never record that the habit had moved.
    """
    level, count = column_medians(days.values), len(days.times)
    near = float((np.abs(days.values - level) <= 2 * days.tolerance).mean())
    if fact.predicate in CLOCK_PREDICATES:
        numbers = (level // MINUTE * MINUTE - level[0] // DAY * DAY).tolist()
    else:
        numbers = [float(f"{number:.3g}") for number in level]
    confidence = round(near * count / (count + 2), 2)
    return Value(scene.now, confidence, tuple(numbers), days.unit, weekdays=days.weekdays)


def _refined(scene: Scene, fact: Fact, days: Days) -> Fact:
    """The fact with a further estimate, if that differs enough from the last to be stored."""
    old = fact.value
    settling = scene.now - fact.recorded_at <= SETTLING_SECONDS
    if len(fact.values) > MAX_REFINEMENTS or (not settling and days.weekdays == old.weekdays):
        return fact
    new = _estimate(scene, fact, days)
    moved = np.abs(np.subtract(new.numbers, old.numbers)).max()
    if not settling or moved >= days.tolerance:
        new, moved = replace(new, numbers=old.numbers), 0
    worth_it = (
        moved >= REFINEMENT_SHARE * days.tolerance
        or abs(new.confidence - old.confidence) >= REFINEMENT_CONFIDENCE
        or new.weekdays != old.weekdays
    )
    return replace(fact, values=(*fact.values, new)) if worth_it else fact


def _clock_changed(scene: Scene, days: Days, step: Step, level: Floats) -> bool:
    """Whether the step is a clock change: what follows the sun jumps then, with no new habit."""
    near = days.times[step.index] + np.array([-CLOCK_CHANGE_SECONDS, CLOCK_CHANGE_SECONDS])
    before, after = scene.clock.wall(near) - near
    moved = np.median(days.values[step.index :][:FEWEST_VALUES], axis=0) - level
    return bool(before != after and (np.abs(moved - (after - before)) < 1.5 * days.tolerance).any())
