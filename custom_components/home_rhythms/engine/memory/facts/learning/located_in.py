"""Facts on the area that each entity is in."""

from dataclasses import replace

from ....model.findings import Subject
from ....scene import Scene
from ..graph import Graph
from ..model import Predicate, Source, ToldFact, Value


def learn_areas(scene: Scene, graph: Graph, reinforce: bool) -> None:
    """Add, reinforce or end each entity's area, as the registry has it now.

    The registry keeps no past, so a move is dated to the first cycle that sees it.
    """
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
