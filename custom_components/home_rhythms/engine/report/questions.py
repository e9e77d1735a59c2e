"""What can be asked about this home without typing, as fields of the action `query`."""

from collections.abc import Iterator

from ..detectors.signatures.device_classes import is_meter
from ..extract.taxonomy import NUMBER, POWER, UPTIME, source_of
from ..memory.facts.graph import Graph
from ..memory.facts.wording import statement, subject_name
from ..memory.questions.answer import CannotAnswer
from ..memory.questions.answering.away import absences
from ..memory.questions.matching.event_words import meanings, unused_words
from ..memory.questions.query import Figure, Life
from ..model.clock import DAY
from ..model.entities import Entity
from ..model.findings import Json
from ..scene import Scene

# The figures that are offered for each sort of subject. The first is chosen to begin with.
_OF_A_PLACE = (Figure.SUMMARY, Figure.UNUSUAL, Figure.CHANGES)
_OF_AN_EVENT = (Figure.LAST, Figure.FIRST, Figure.COUNT, Figure.USUAL)
_OF_A_STATE = (*_OF_AN_EVENT, Figure.DURATION, Figure.STATE)
_OF_A_READING = (Figure.STATE, Figure.LOWEST, Figure.HIGHEST, Figure.MEAN)
_OF_A_METER = (Figure.TOTAL, Figure.STATE)
_OF_AN_OCCASION = (Figure.LAST, Figure.FIRST, Figure.COUNT)
_OF_LIFE = {
    Life.GOT_UP: (Figure.LAST, Figure.USUAL),
    Life.WENT_TO_BED: (Figure.LAST, Figure.USUAL),
    Life.SLEEP: (Figure.DURATION, Figure.USUAL),
    Life.NIGHT_TRIPS: (Figure.COUNT, Figure.LAST),
    Life.OUTINGS: (Figure.LAST, Figure.COUNT, Figure.DURATION),
    Life.ACTIVITY: (Figure.LAST, Figure.FIRST),
    Life.ENTRIES: (Figure.LAST, Figure.COUNT),
}


def question_examples(scene: Scene) -> Json:
    """`rows` of a `text` and its `query`: only those that this home has the sensors for."""
    rows = [{"text": text, "query": query} for text, query in _examples(scene)]
    return {"rows": rows, "total": len(rows)}


def question_subjects(scene: Scene) -> Json:
    """`rows` of a `group`, a `name`, the fields of its `query`, and the `figures` that it has.

    `has_absence` is whether "while we were away" means any time in this home.
    """
    rows = [
        {"group": group, "name": name, "query": query, "figures": [*map(str, figures)]}
        for group, name, query, figures in _subjects(scene)
    ]
    return {"rows": rows, "total": len(rows), "has_absence": _has_absence(scene)}


def _has_absence(scene: Scene) -> bool:
    try:
        return bool(absences(scene, frozenset(scene.history.entities_and_context)))
    except CannotAnswer:
        return False


def _followed(scene: Scene) -> list[Entity]:
    entities = (row for row in scene.history.entities.values() if row.entity_id != UPTIME)
    return sorted(entities, key=lambda entity: entity.name.casefold())


def _examples(scene: Scene) -> Iterator[tuple[str, Json]]:
    history, say, entities = scene.history, scene.text.sentence, _followed(scene)
    if not entities:
        return
    yield say("example.summary"), {"figure": "summary", "period": "yesterday"}
    yield say("example.unusual"), {"figure": "unusual", "period": "this week"}
    if history.life_sensors:
        yield say("example.got_up"), {"measure": "got_up", "figure": "first", "period": "today"}
        weeks = {"period": "last week", "compare_period": "usual", "per_day": True}
        yield say("example.sleep"), {"measure": "sleep", "figure": "duration", **weeks}
    which = {"figure": "state", "tell": "which"}
    if sum(row.device_class == "window" for row in entities) > 1:
        yield say("example.windows"), {"device_class": "window", **which}
    elif sum(row.domain == "light" for row in entities) > 1:
        yield say("example.lights"), {"device_class": "light", **which}
    doors = [row for row in entities if row.key in history.outer_doors]
    if doors := [row for row in doors if "opened" in source_of(row).words]:
        door = max(doors, key=lambda row: _openings(scene, row))
        query = {"entity_id": door.entity_id, "event": "opened", "figure": "last"}
        yield say("example.door", entity=door), query
    numbers = [row for row in entities if source_of(row) is NUMBER]
    if meter := next(filter(is_meter, numbers), None):
        query = {"entity_id": meter.entity_id, "figure": "total", "period": "last week"}
        yield say("example.meter", entity=meter), query
    elif sensor := next((row for row in numbers if row.device_class == "temperature"), None):
        query = {"entity_id": sensor.entity_id, "figure": "lowest", "period": "last night"}
        yield say("example.lowest", entity=sensor), query


def _openings(scene: Scene, door: Entity) -> int:
    return len(scene.history.events(door.key, "opened", scene.now - 7 * DAY).times)


def _subjects(scene: Scene) -> Iterator[tuple[str, str, Json, tuple[Figure, ...]]]:
    text = scene.text
    yield "places", text.sentence("fact.name_of.home", area=None), {}, _OF_A_PLACE
    for area, name in sorted(scene.area_names().items(), key=lambda row: row[1].casefold()):
        yield "places", name, {"area": area}, _OF_A_PLACE
    for life, figures in _OF_LIFE.items() if scene.history.life_sensors else ():
        yield (
            "life",
            text.sentence("example.life", life=life.value),
            {"measure": life.value},
            figures,
        )
    for entity in _followed(scene):
        source, query = source_of(entity), {"entity_id": entity.entity_id}
        if source is POWER:
            yield "readings", entity.name, query, (*_OF_A_READING, Figure.TOTAL)
        elif source is NUMBER:
            yield "readings", entity.name, query, _OF_A_METER if is_meter(entity) else _OF_A_READING
        for word in meanings(entity, unused_words(scene.history, entity, scene.now)):
            name = text.sentence("event.does", entity=entity, word=word)
            lasts = _OF_A_STATE if source.lasts else _OF_AN_EVENT
            yield "events", name, query | {"event": word}, lasts
    for *_, fact in Graph(scene).slots.values():
        if fact.is_occasion:
            words = f"{subject_name(scene, fact)} {fact.predicate} {fact.value.text}"
            name = text.tell(statement(fact, fact.value))
            yield "recorded", name, {"fact": words}, _OF_AN_OCCASION
