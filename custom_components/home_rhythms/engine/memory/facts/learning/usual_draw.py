"""Facts on what appliances usually draw."""

import numpy as np

from ....detectors.signatures import Behaviour, Classification, learned
from ....model.clock import DAY
from ....model.entities import Entity
from ....model.findings import Subject
from ....model.spans import Spans
from ....scene import Scene
from ..graph import Graph
from ..model import DRAW_TOLERANCE_SHARE, Fact, Predicate, Source
from .estimates import Days, begin, follow

# Nine weeks, which is within the time for which readings are kept in detail.
LOOK_BACK_SECONDS = 63 * DAY


def learn_draws(scene: Scene, graph: Graph, ignored: Spans) -> None:
    """Learn or review the usual draw of each power sensor that has a signature."""
    for entity, signature in learned(scene):
        if entity.device_class != "power":
            continue
        scene.allow_stop()
        blank = Fact(Subject(entity.key), Predicate.USUAL_DRAW, (), 0, 0, (entity.key,))
        fact = graph.latest(blank.slot, Source.LEARNED)
        days = _days(scene, entity, signature.classification, ignored, fact)
        if fact and fact.value.text == days.unit:
            follow(scene, graph, fact, days)
        else:
            begin(scene, graph, blank, days, expected=fact is not None)


def _days(
    scene: Scene, entity: Entity, classification: Classification, ignored: Spans, fact: Fact | None
) -> Days:
    """Each day's median draw while it ran, or throughout if it never rests."""
    slots = scene.history.slots(entity.key, scene.now - LOOK_BACK_SECONDS)
    usual = fact.value.numbers[0] if fact else np.inf
    draws, running = slots.mean, ~np.isnan(slots.mean)
    if classification.behaviour is not Behaviour.CONTINUOUS:
        # The signature's threshold rises with the draw. Earlier days must still count as running.
        cut = min(classification.cut, (classification.rest + usual) / 2)
        draws, running = (
            (slots.high, slots.high > cut) if classification.brief else (draws, slots.low > cut)
        )
    running &= ~ignored.contains(slots.starts)
    times, draws = slots.starts[running], draws[running]
    firsts = np.flatnonzero(np.diff(scene.clock.days(times), prepend=-1))
    medians = np.array([np.median(day) for day in np.split(draws, firsts)[1:]])
    level = usual if fact else float(np.median(medians)) if len(medians) else 0.0
    tolerance = max(DRAW_TOLERANCE_SHARE * abs(level), classification.small)
    return Days(times[firsts], medians[:, None], tolerance, entity.unit or "W")
