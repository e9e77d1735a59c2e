"""Facts as messages. The entries are in `text/en/facts.toml`."""

from collections.abc import Sequence
from dataclasses import replace

from ...detectors import trends
from ...model.clock import DAY, WEEK, hhmm
from ...model.days import Measure
from ...model.messages import Message
from ...scene import Scene
from .model import CLOCK_PREDICATES, Fact, Predicate, Source, Value


def subject_name(scene: Scene, fact: Fact) -> str:
    """What the fact's subject is called today."""
    return scene.text.say("fact.name", **_subject(fact))


def plain_value(scene: Scene, fact: Fact, value: Value) -> str | float:
    """The value for a program to read, the same in every language and on either clock."""
    if value.event:
        return scene.subject_id(value.event)
    if fact.is_of_trend:
        return trends.plain_value(Measure(fact.which), value.numbers[0])
    if fact.predicate in CLOCK_PREDICATES:
        return "-".join(map(hhmm, value.numbers))
    return value.numbers[0] if value.numbers else value.text


def value_message(fact: Fact, value: Value) -> Message:
    """The value for a person to read: "06:30 to 22:00", "80 W"."""
    if value.event:
        return Message.of("finding.fact_value.event", entity=value.event.key, word=value.event.word)
    if fact.is_of_trend:
        return trends.value_message(Measure(fact.which), value.numbers[0])
    if fact.predicate == Predicate.USUAL_TIME:
        return Message.of("finding.fact_value.time", time=value.numbers[0])
    if fact.predicate == Predicate.USUAL_HOURS:
        return Message.of("finding.fact_value.hours", start=value.numbers[0], end=value.numbers[1])
    if fact.predicate == Predicate.USUAL_DRAW:
        return Message.of("finding.fact_value.draw", number=value.numbers[0], unit=value.text)
    if fact.predicate == Predicate.LOCATED_IN:
        return Message.of("finding.fact_value.area", area=(value.text, value.label))
    return Message.of("finding.fact_value.text", text=value.text)


def statement(fact: Fact, value: Value, weekend: Value | None = None) -> Message:
    """The fact as a sentence: "Kettle: usually turns on at 06:30 on weekdays."."""
    if weekend:
        also = further_time(fact, weekend)
        return _message("fact.with_weekend", fact, value).with_values(weekend=also)
    return _message("fact.statement", fact, value)


def moving_statement(fact: Fact, value: Value, lately: Value) -> Message:
    """A usual time that its routine has left, for too short a time to make a new fact."""
    return _message("fact.moving", fact, value).with_values(lately=further_time(fact, lately))


def clause(fact: Fact, value: Value) -> Message:
    """The fact inside a sentence: "the kettle usually turns on at 06:30 on weekdays"."""
    return _message("fact.clause", fact, value)


def further_time(fact: Fact, value: Value) -> Message:
    """A usual time of a routine that has been named already: "at 17:30 on weekdays"."""
    return Message.of("fact.further_time", value=value_message(fact, value), **_days(value))


def conflict_message(scene: Scene, pairs: Sequence[tuple[Fact, Fact]]) -> Message:
    """Tells the first pair of an old and a new fact, and counts the rest.

    It is stored, and relearning may drop the facts, so it holds their values and not their ids.
    """
    old, new = pairs[0]
    return _message("finding.fact_conflict", new, new.value).with_values(
        day=scene.clock.day(new.valid_from),
        before=value_message(old, old.value),
        others=len(pairs) - 1,
    )


def _message(table: str, fact: Fact, value: Value) -> Message:
    # The user's text may end in a full stop, and the entry brings its own.
    value = replace(value, text=value.text.rstrip("."))
    return Message.of(
        f"{table}.{_form(fact)}",
        **_subject(fact),
        **_days(value),
        word=fact.subject and fact.subject.word,
        predicate=fact.predicate.replace("_", " "),
        value=value_message(fact, value),
    )


def _form(fact: Fact) -> str:
    """Which of a table's entries says this fact. `recorded` keeps to the user's own words."""
    has_own_entry = {
        Predicate.USUAL_TIME.value: bool(fact.subject and fact.subject.word),
        Predicate.USUAL_DAY.value: fact.is_of_trend,
        Predicate.FOLLOWED_BY.value: fact.source is Source.LEARNED,
    }.get(fact.predicate, fact.predicate in tuple(Predicate))
    return fact.predicate if has_own_entry else "recorded"


def _subject(fact: Fact) -> dict[str, object]:
    if fact.is_of_trend:
        return {"about": "measure", "measure": fact.which}
    if fact.subject is None:
        return {"about": "thing", "thing": fact.thing}
    if fact.subject.key is not None:
        return {"about": "entity", "entity": fact.subject.key}
    return {"about": "area" if fact.subject.area else "home", "area": fact.subject.area}


def _days(value: Value) -> dict[str, object]:
    days_off = [day for day in range(WEEK // DAY) if day not in value.weekdays]
    if not (value.weekdays and days_off):
        return {"on": "every_day"}
    if len(days_off) == 1:
        return {"on": "all_days_but", "days": days_off}
    return {"on": "some_days", "days": value.weekdays}
