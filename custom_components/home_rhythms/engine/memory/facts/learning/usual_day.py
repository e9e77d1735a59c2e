"""Facts on daily life: the levels before and after each trend."""

from collections.abc import Iterator
from dataclasses import replace

from ....detectors import trends
from ....model.findings import Observation, Subject
from ....scene import Scene
from ..graph import Graph
from ..model import Fact, Predicate, Value
from .estimates import MAX_REFINEMENTS

# A trend is told only once it is far beyond chance.
CONFIDENCE = 0.95


def learn_days(scene: Scene, graph: Graph, reinforce: bool) -> None:
    """Make these facts agree with the trends. One that is dismissed or forgotten leaves none."""
    wanted: dict[str, Fact] = {}
    for trend in scene.ledger.shown(trends.on_record(scene)):
        for fact in _facts_of(scene, trend, wanted):
            wanted[fact.id] = fact
    for fact in list(graph):
        if fact.is_of_trend and fact.id not in wanted:
            graph.remove(fact)
    latest = {fact.slot: name for name, fact in wanted.items()}
    for name, fact in wanted.items():
        known = replace(graph.get(name) or fact, gradual=fact.gradual)
        if known.value.numbers != fact.value.numbers:
            refined = replace(fact.value, known_at=scene.now)
            known = replace(known, values=(*known.values[:MAX_REFINEMENTS], refined))
        if reinforce and latest[fact.slot] == name:
            known = replace(known, reinforced_at=scene.now)
        graph.put(known)


def _facts_of(scene: Scene, trend: Observation, earlier: dict[str, Fact]) -> Iterator[Fact]:
    """The levels of a trend's main measure. The old one is needed only for its first trend."""
    change, at = trends.changes_of(trend)[0], trend.detected_at
    levels = [(change.since, change.new, at)]
    if all(fact.which != change.measure for fact in earlier.values()):
        levels.insert(0, (change.usual_since, change.old, at))
    if change.until is not None:
        levels.append((change.until, change.old, trend.closed_at or at))
    for day, level, known_at in levels:
        yield Fact(
            Subject(),
            Predicate.USUAL_DAY,
            (Value(known_at, CONFIDENCE, (level,)),),
            valid_from=scene.clock.at(day),
            reinforced_at=known_at,
            entities=trend.entities,
            which=change.measure.value,
            gradual=change.gradual and day == change.since,
        )
