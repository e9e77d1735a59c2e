"""Reads, stores, corrects and deletes the facts that the user records."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from ...extract.taxonomy import source_of
from ...model.clock import DAY, HOUR, MINUTE
from ...model.findings import Subject
from ...scene import Scene
from ...stats.usual_times import around_the_clock
from ...text import refusal
from .conflicts import withdraw
from .graph import Graph
from .model import Fact, Predicate, Source, ToldFact, Value, agree
from .wording import plain_value

# Room for a paragraph. Facts never expire, so their size needs a bound.
MAX_TEXT_LENGTH = 1000
# The caller's clock may be this far ahead, and still mean now.
_AHEAD_SECONDS = 5 * MINUTE
# Unless the user says which it is, a past tense tells of an occasion: "was cut", "filter changed".
_PAST_PREDICATE = re.compile(r"was|were|got|ha(s|ve) been|wurden?|werd(en)?|(a|ont) été")
_PAST_VALUE = re.compile(r"\w{2,}[^\We]ed\b")
_STATE_PREDICATES = ("is", "are", "state", "status", "mode")
_TIME = r"([01]?\d|2[0-3]):([0-5]\d)"
# By predicate, the pattern of its value and an example for the error.
_FORMS: dict[str, tuple[str, str]] = {
    Predicate.USUAL_TIME: (_TIME, "06:30"),
    Predicate.USUAL_HOURS: (rf"{_TIME}\s*(?:-|to)\s*{_TIME}", "06:30-22:00"),
    Predicate.USUAL_DRAW: (r"(\d{1,9}(?:\.\d+)?)\s*([A-Za-z]*)", "80 W"),
}


@dataclass(frozen=True, slots=True)
class Told:
    """A fact as the user gives it."""

    subject: str
    predicate: str
    value: str
    valid_from: float | None = None
    valid_to: float | None = None
    confidence: float = 1.0
    occasion: bool | None = None
    """It is something that happened, and contradicts nothing. With None, the words decide."""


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


def record(scene: Scene, graph: Graph, told: Told) -> Fact:
    """Add the user's fact or, if it is on record already, reinforce it."""
    thing, predicate, text = told.subject.strip(), told.predicate.strip(), told.value.strip()
    valid_from, valid_to, confidence = told.valid_from, told.valid_to, told.confidence
    if valid_from is not None and valid_from > scene.now + _AHEAD_SECONDS:
        raise refusal("future_fact")
    start = scene.now if valid_from is None else min(valid_from, scene.now)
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
        source=Source.USER,
        valid_to=valid_to,
        end_known_at=None if valid_to is None else scene.now,
    )
    fact = replace(fact, which=_which(graph, fact, told.occasion))
    old = graph.believed(fact.slot, start)
    if (
        old is None
        or (old.fact.source, old.fact.valid_to) != (Source.USER, valid_to)
        or (old.value.numbers, old.value.text.casefold()) != (value.numbers, value.text.casefold())
        or (start != old.fact.valid_from and (valid_from is not None or told.occasion))
    ):
        return graph.add(fact)
    values = old.fact.values if confidence == old.value.confidence else (*old.fact.values, value)
    return graph.put(replace(old.fact, values=values, reinforced_at=scene.now))


def correct(scene: Scene, graph: Graph, fact_id: str, change: Callable[[Told], Told]) -> Fact:
    """Put a changed fact in the place of one of the user's, as if that had never been recorded."""
    old = _take_back(scene, graph, fact_id)
    new = record(scene, graph, change(_as_told(scene, old)))
    _hand_over(graph, old, new)
    return new


def delete(scene: Scene, graph: Graph, fact_id: str) -> None:
    """Delete one of the user's facts. What it had replaced holds again."""
    _hand_over(graph, _take_back(scene, graph, fact_id), None)


def _take_back(scene: Scene, graph: Graph, fact_id: str) -> Fact:
    if (fact := graph.get(fact_id)) is None:
        raise refusal("unknown_fact", id=fact_id)
    if fact.source is not Source.USER:
        raise refusal("not_own_fact")
    withdraw(scene, graph, {fact.id, *(row.id for row in graph if row.contradicts == fact.id)})
    graph.drop_decisions(fact)
    graph.remove(fact)
    return fact


def _hand_over(graph: Graph, old: Fact, new: Fact | None) -> None:
    """What contradicted the old fact contradicts its correction, or else nothing any more."""
    for later in [row for row in graph if row.contradicts == old.id]:
        if (
            new
            and new.slot == later.slot
            and new.valid_from <= later.valid_from
            and not agree(new.predicate, new.value, later.value)
        ):
            graph.put(replace(later, contradicts=new.id))
        else:
            graph.drop_decisions(later)
            graph.put(replace(later, contradicts=None))


def _as_told(scene: Scene, fact: Fact) -> Told:
    subject = scene.subject_id(fact.subject) if fact.subject else fact.thing
    value = str(plain_value(scene, fact, fact.value))
    if fact.predicate == Predicate.USUAL_DRAW:
        value += f" {fact.value.text}"
    period = fact.valid_from, fact.valid_to
    return Told(subject, fact.predicate, value, *period, fact.value.confidence, fact.is_occasion)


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


def _which(graph: Graph, fact: Fact, occasion: bool | None) -> str:
    """Each follower and each kind of occasion has a slot. A time takes that of the nearest one."""
    subject, predicate, value = fact.subject, fact.predicate, fact.value
    text = value.text.casefold()
    if predicate not in tuple(Predicate):
        if occasion is None:
            # What is on record as holding stays so when it is told again.
            held = graph.latest(fact.slot, Source.USER)
            occasion = _is_past(predicate, text) and not (
                held and agree(predicate, held.value, value)
            )
        return text if occasion else ""
    if predicate == Predicate.FOLLOWED_BY:
        return text
    if predicate != Predicate.USUAL_TIME:
        return ""
    routines = [
        (around_the_clock(facts[-1].value.numbers[0] - value.numbers[0]), slot[2])
        for slot, facts in graph.slots.items()
        if slot[:2] == (subject, predicate)
    ]
    return min(routines, default=(0, "0"))[1]


def _is_past(predicate: str, value: str) -> bool:
    if predicate in _STATE_PREDICATES:
        return False
    return bool(_PAST_PREDICATE.fullmatch(predicate.replace("_", " ")) or _PAST_VALUE.match(value))
