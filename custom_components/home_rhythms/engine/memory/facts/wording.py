"""Facts in plain English."""

from ...detectors.patterns.digest import clause
from ...model.clock import hhmm
from ...model.entities import EventType
from ...model.findings import Subject
from ...phrases import WEEKDAYS, actor, does, listed, the
from ...scene import Scene
from .model import CLOCK_PREDICATES, Fact, Predicate, Source, Value

_NAMED_DAYS = {(0, 1, 2, 3, 4): " on weekdays", (5, 6): " at weekends"}


def subject_name(scene: Scene, fact: Fact) -> str:
    subject = fact.subject
    if subject is None:
        return fact.thing
    if subject.key is not None:
        return scene.entity(subject.key).name
    if subject.area is None:
        return "Home"
    entities = scene.history.store.entities.values()
    names = (entity.area_name for entity in entities if entity.area == subject.area)
    return next(filter(None, names), subject.area)


def plain_value(scene: Scene, fact: Fact, value: Value) -> str | float:
    """For a program to read."""
    if value.event:
        return scene.subject_id(value.event)
    if fact.predicate in CLOCK_PREDICATES:
        return "-".join(map(hhmm, value.numbers))
    return value.numbers[0] if value.numbers else value.text


def value_text(scene: Scene, fact: Fact, value: Value) -> str:
    if value.event:
        return _subject_phrase(scene, value.event)
    if fact.predicate in CLOCK_PREDICATES:
        return " to ".join(map(hhmm, value.numbers))
    return f"{value.numbers[0]:g} {value.text}" if value.numbers else value.label or value.text


def statement(scene: Scene, fact: Fact, value: Value) -> str:
    """The fact as a clause: "the kettle usually turns on at 06:30 on weekdays"."""
    subject, shown = fact.subject, value_text(scene, fact, value)
    if subject is not None and subject.key is not None:
        name = the(scene.entity(subject.key))
        if fact.predicate == Predicate.USUAL_TIME and subject.word:
            doer = actor(scene.entity(subject.key))
            return f"{doer} usually {does(subject.word)} at {shown}{_on_days(value.weekdays)}"
        if fact.predicate == Predicate.FOLLOWED_BY and fact.source is Source.LEARNED:
            return f"after {_subject_phrase(scene, subject)}, {shown}"
    else:
        name = "the home" if subject == Subject() else subject_name(scene, fact)
    verbs: dict[str, str] = {
        Predicate.USUAL_HOURS: "is usually in use from",
        Predicate.USUAL_DRAW: "usually draws",
        Predicate.LOCATED_IN: "is in the area",
    }
    return f"{name} {verbs.get(fact.predicate, fact.predicate.replace('_', ' '))} {shown}"


def _subject_phrase(scene: Scene, subject: Subject) -> str:
    if subject.key is None or subject.word is None:
        return scene.subject_id(subject)
    return clause(scene, EventType(subject.key, subject.word))


def _on_days(weekdays: tuple[int, ...]) -> str:
    if len(weekdays) in (0, len(WEEKDAYS)):
        return ""
    if len(off := [name for day, name in enumerate(WEEKDAYS) if day not in weekdays]) == 1:
        return f", except on {off[0]}s"
    return _NAMED_DAYS.get(weekdays) or f" on {listed([f'{WEEKDAYS[day]}s' for day in weekdays])}"
