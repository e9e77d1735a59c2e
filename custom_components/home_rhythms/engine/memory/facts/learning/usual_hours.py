"""Facts on the hours in which each area, and the whole home, is usually in use."""

from dataclasses import replace

import numpy as np

from ....detectors.occupancy import LEARNING_WINDOW_DAYS, Baseline, activity_in, read_signs_of_life
from ....model.arrays import Bools, Floats
from ....model.clock import DAY, HOUR
from ....model.findings import Subject
from ....model.spans import Spans
from ....scene import Scene
from ..graph import Graph
from ..model import TIME_TOLERANCE_SECONDS, Fact, Predicate, Source
from .estimates import Days, begin, follow

# Until a place's hours are known, its day begins here, when the fewest people are about.
DAY_BEGINS_SECONDS = 4 * HOUR
# A place with a shorter rest than this is in use around the clock.
SHORTEST_REST_SECONDS = 3 * HOUR
# A day that was seen for less of its time may have hidden its first or last use.
SEEN_SHARE = 0.9


def learn_hours(scene: Scene, graph: Graph, ignored: Spans) -> None:
    """Learn or review each place's hours, from the day's first sign of life to its last."""
    baselines = [row for row in scene.shelf(Baseline).values() if row.ready and not row.too_sparse]
    if not baselines:
        return
    start = min(baseline.learned_from for baseline in baselines)
    signs = read_signs_of_life(scene, max(start, scene.now - LEARNING_WINDOW_DAYS * DAY))
    wall, counted = scene.clock.wall(signs.starts), ~ignored.contains(signs.starts)
    for baseline in baselines:
        scene.allow_stop()
        activity = activity_in(signs, baseline.coverage, whole_home=baseline.area is None)
        blank = Fact(
            Subject(area=baseline.area), Predicate.USUAL_HOURS, (), 0, 0, baseline.entities
        )
        fact = graph.latest(blank.slot, Source.LEARNED)
        # Once the hours are known, the day begins in the middle of the rest between them.
        begins = (sum(fact.value.numbers) - DAY) / 2 if fact else DAY_BEGINS_SECONDS
        days = _days(signs.starts, wall, activity.alive, activity.visible & counted, begins)
        if fact:
            entities = tuple(sorted({*fact.entities, *baseline.entities}))
            follow(scene, graph, replace(fact, entities=entities), days)
        elif len(days.times) and np.median(np.diff(days.values)) <= DAY - SHORTEST_REST_SECONDS:
            begin(scene, graph, blank, days)


def _days(starts: Floats, wall: Floats, alive: Bools, seen: Bools, begins: float) -> Days:
    """The first and the last use on each day that was seen well enough."""
    days = ((wall - begins) // DAY).astype(np.int64)
    times, values = [], []
    # The first and the last day are cut short.
    for slots in np.split(np.arange(len(days)), np.flatnonzero(np.diff(days)) + 1)[1:-1]:
        used = slots[alive[slots]]
        if len(used) and seen[slots].mean() >= SEEN_SHARE:
            times.append(starts[used[0]])
            values.append(wall[used[[0, -1]]] - days[used[0]] * DAY)
    return Days(np.array(times), np.array(values).reshape(-1, 2), TIME_TOLERANCE_SECONDS)
