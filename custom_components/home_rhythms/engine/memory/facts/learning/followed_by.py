"""Facts on which event follows which."""

from dataclasses import replace

from ....detectors.patterns import Ranked, Status, ranked
from ....model.findings import Subject
from ....scene import Scene
from ..graph import Graph
from ..model import Fact, Predicate, Value


def learn_followers(scene: Scene, graph: Graph) -> None:
    """Keep a fact for each confirmed pattern while it holds. The detector announces its end."""
    latest = {
        fact.entities: fact
        for fact in sorted(scene.shelf(Fact).values(), key=lambda fact: fact.recorded_at)
        if fact.predicate == Predicate.FOLLOWED_BY
    }
    for row in ranked(scene):
        scene.allow_stop()
        fact = latest.get(row.pattern.entities)
        if fact and fact.valid_to is None:
            # When the past is learned anew, a fact that was kept may lie ahead of this cycle.
            if fact.reinforced_at < scene.now:
                _follow(graph, fact, row)
        elif row.status is Status.CONFIRMED and row.trivia is None:
            variant = row.totals.variant
            a, b = (Subject(*event_type) for event_type in row.pattern.event_types(variant))
            value = Value(scene.now, round(row.totals.follow_rate, 2), event=b)
            since = max(variant.discovery.start, fact.valid_to or 0 if fact else 0)
            new = Fact(a, Predicate.FOLLOWED_BY, (value,), since, scene.now, row.pattern.entities)
            graph.add(replace(new, which=row.pattern.id), expected=True)


def _follow(graph: Graph, fact: Fact, row: Ranked) -> None:
    if row.status is Status.CONFIRMED:
        # A confirmed variant's last window is one that it passed.
        confirmed = (one for one in row.pattern.variants if one.status is Status.CONFIRMED)
        if (held := max(one.windows[-1].end for one in confirmed)) > fact.reinforced_at:
            graph.put(replace(fact, reinforced_at=held))
    else:
        graph.end(fact, fact.reinforced_at)
