"""Facts on places: the hours in which each is used, and the area that each sensor is in."""

from dataclasses import replace

import numpy as np

from ...detectors.occupancy.baseline import Baseline
from ...detectors.occupancy.series import fuse
from ...detectors.occupancy.signs import LEARNING_WINDOW_DAYS, read_signs
from ...model.arrays import Bools, Floats
from ...model.clock import DAY, HOUR
from ...model.findings import Subject
from ...model.spans import Spans
from ...scene import Scene
from .graph import Graph
from .levels import Days, begin, follow
from .model import TIME_TOLERANCE_SECONDS, Fact, Predicate, Source, ToldFact, Value

# A place's day is first counted from here, when the fewest people are about.
DAY_BEGINS_SECONDS = 4 * HOUR
# A place with a shorter rest than this is in use around the clock.
SHORTEST_REST_SECONDS = 3 * HOUR
# A day that was seen for less of its time may have hidden its first or last use.
SEEN_SHARE = 0.9


def learn_hours(scene: Scene, graph: Graph, ignored: Spans) -> None:
    """A place's hours run from the day's first sign of life to its last."""
    baselines = [row for row in scene.shelf(Baseline).values() if row.ready and not row.too_sparse]
    if not baselines:
        return
    start = min(baseline.learned_from for baseline in baselines)
    signs = read_signs(scene, max(start, scene.now - LEARNING_WINDOW_DAYS * DAY))
    wall, counted = scene.clock.wall(signs.starts), ~ignored.contains(signs.starts)
    for baseline in baselines:
        scene.allow_stop()
        series = fuse(signs, baseline.sight, whole_home=baseline.area is None)
        blank = Fact(
            Subject(area=baseline.area), Predicate.USUAL_HOURS, (), 0, 0, baseline.entities
        )
        fact = graph.latest(blank.slot, Source.LEARNED)
        # Once the hours are known, the day begins in the middle of the rest between them.
        begins = (sum(fact.value.numbers) - DAY) / 2 if fact else DAY_BEGINS_SECONDS
        days = _days(signs.starts, wall, series.alive, series.visible & counted, begins)
        if fact:
            entities = tuple(sorted({*fact.entities, *baseline.entities}))
            follow(scene, graph, replace(fact, entities=entities), days)
        elif len(days.times) and np.median(np.diff(days.values)) <= DAY - SHORTEST_REST_SECONDS:
            begin(scene, graph, blank, days)


def learn_areas(scene: Scene, graph: Graph, reinforce: bool) -> None:
    """The registry keeps no past, so a move is dated to the first cycle that sees it."""
    for key, entity in scene.history.entities.items():
        subject = Subject(key)
        fact = graph.latest((subject, Predicate.LOCATED_IN, ""), Source.REGISTRY)
        # When the past is learned anew, what is on record may lie ahead of this cycle.
        if fact and max(fact.reinforced_at, fact.valid_to or 0) >= scene.now:
            continue
        held = fact if fact and fact.valid_to is None else None
        if held and held.value.text == entity.area:
            if reinforce:
                graph.put(replace(held, reinforced_at=scene.now))
        elif entity.area:
            value = Value(scene.now, 1.0, text=entity.area, label=entity.area_name or "")
            since = scene.now if fact else scene.history.first_seen(key) or scene.now
            told = ToldFact(subject, Predicate.LOCATED_IN, (value,), since, scene.now, (key,))
            graph.add(replace(told, source=Source.REGISTRY))
        elif held:
            graph.end(held, scene.now)


def _days(starts: Floats, wall: Floats, alive: Bools, seen: Bools, begins: float) -> Days:
    days = ((wall - begins) // DAY).astype(np.int64)
    times, values = [], []
    # The first and the last day are cut short.
    for slots in np.split(np.arange(len(days)), np.flatnonzero(np.diff(days)) + 1)[1:-1]:
        used = slots[alive[slots]]
        if len(used) and seen[slots].mean() >= SEEN_SHARE:
            times.append(starts[used[0]])
            values.append(wall[used[[0, -1]]] - days[used[0]] * DAY)
    return Days(np.array(times), np.array(values).reshape(-1, 2), TIME_TOLERANCE_SECONDS)
