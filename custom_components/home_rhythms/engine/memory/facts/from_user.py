"""Reads and stores the facts that the user records."""

import math
import re
from dataclasses import replace

from ...extract.taxonomy import source_of
from ...model.clock import DAY, HOUR, MINUTE
from ...model.findings import Subject
from ...scene import Scene
from ...stats.usual_times import around_the_clock
from ...text import refusal
from .graph import Graph
from .model import Fact, Predicate, Source, ToldFact, Value

# Room for a paragraph. Facts are never deleted, so their size needs a bound.
MAX_TEXT_LENGTH = 1000
_TIME = r"([01]?\d|2[0-3]):([0-5]\d)"
# By predicate, the pattern of its value and an example for the error.
_FORMS: dict[str, tuple[str, str]] = {
    Predicate.USUAL_TIME: (_TIME, "06:30"),
    Predicate.USUAL_HOURS: (rf"{_TIME}\s*(?:-|to)\s*{_TIME}", "06:30-22:00"),
    Predicate.USUAL_DRAW: (r"(\d{1,9}(?:\.\d+)?)\s*([A-Za-z]*)", "80 W"),
}


def find_subject(scene: Scene, text: str) -> Subject | None:
    """The event type, entity, area or home that the text names; None for any other thing."""
    text = text.strip()
    entity_id, _, word = text.partition(":")
    if entity := scene.history.store.entities.find(entity_id):
        meant = source_of(entity).word_meant_by(word)
        if word and meant is None:
            raise refusal("unknown_event.as_subject", event=text)
        return Subject(entity.key, meant)
    if text.casefold() == "home":
        return Subject()
    area = _find_area(scene, text)
    return Subject(area=area[0]) if area else None


def record(
    scene: Scene,
    graph: Graph,
    edge: tuple[str, str, str],
    valid_from: float | None,
    valid_to: float | None,
    confidence: float,
) -> Fact:
    """Add the user's fact or, if it is on record already, reinforce it."""
    thing, predicate, text = (part.strip() for part in edge)
    start = scene.now if valid_from is None else valid_from
    if not all(0 < len(part) <= MAX_TEXT_LENGTH for part in (thing, predicate, text)):
        raise refusal("bad_fact_text", most=MAX_TEXT_LENGTH)
    if not 0 <= confidence <= 1:
        raise refusal("bad_confidence")
    if not start < (math.inf if valid_to is None else valid_to):
        raise refusal("empty_period")

    subject, predicate = find_subject(scene, thing), predicate.casefold()
    key = subject.key if subject else None
    value = _parsed(scene, key, predicate, Value(scene.now, confidence, text=text))
    fact = ToldFact(
        subject=subject,
        predicate=predicate,
        values=(value,),
        valid_from=start,
        reinforced_at=scene.now,
        entities=() if key is None else (key,),
        thing="" if subject else thing,
        which=_which(graph, subject, predicate, value),
        source=Source.USER,
        valid_to=valid_to,
        end_known_at=None if valid_to is None else scene.now,
    )
    old = graph.believed(fact.slot, start)
    if (
        old is None
        or (old.fact.source, old.fact.valid_to) != (Source.USER, valid_to)
        or (old.value.numbers, old.value.text.casefold()) != (value.numbers, value.text.casefold())
        or valid_from not in (None, old.fact.valid_from)
    ):
        return graph.add(fact)
    values = old.fact.values if confidence == old.value.confidence else (*old.fact.values, value)
    return graph.put(replace(old.fact, values=values, reinforced_at=scene.now))


def _find_area(scene: Scene, text: str) -> tuple[str, str] | None:
    areas = scene.area_names().items()
    return next((area for area in areas if text.casefold() in map(str.casefold, area)), None)


def _parsed(scene: Scene, key: int | None, predicate: str, value: Value) -> Value:
    """A value of a kind that is also learned takes the same form, so that the two compare."""
    if predicate == Predicate.LOCATED_IN and (area := _find_area(scene, value.text)):
        return replace(value, text=area[0], label=area[1])
    if predicate not in _FORMS:
        return value
    form, example = _FORMS[predicate]
    if (match := re.fullmatch(form, value.text)) is None:
        raise refusal("bad_fact_value", predicate=predicate, example=example)
    if predicate == Predicate.USUAL_DRAW:
        unit = match[2] or (None if key is None else scene.entity(key).unit) or "W"
        return replace(value, numbers=(float(match[1]),), text=unit)
    parts = [int(part) for part in match.groups()]
    times = [
        hours * HOUR + minutes * MINUTE
        for hours, minutes in zip(parts[::2], parts[1::2], strict=True)
    ]
    return replace(value, numbers=tuple(times[0] + (at - times[0]) % DAY for at in times), text="")


def _which(graph: Graph, subject: Subject | None, predicate: str, value: Value) -> str:
    """The fact's `which`: each follower has a slot, and a time takes that of the nearest one."""
    if predicate == Predicate.FOLLOWED_BY:
        return value.text.casefold()
    if predicate != Predicate.USUAL_TIME:
        return ""
    routines = [
        (around_the_clock(facts[-1].value.numbers[0] - value.numbers[0]), slot[2])
        for slot, facts in graph.slots.items()
        if slot[:2] == (subject, predicate)
    ]
    return min(routines, default=(0, "0"))[1]
