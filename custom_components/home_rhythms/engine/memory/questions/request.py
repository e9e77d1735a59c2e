"""From the public fields, which a program or a language model fills in, to a `Query`.

A refusal names the field at fault and lists what it can be, so that the asker can try again.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import Any

from ...extract.taxonomy import COVER, NUMBER, POWER, UPTIME, source_of
from ...model.clock import MINUTE
from ...model.entities import Entity, EventType
from ...model.messages import Message
from ...scene import Scene
from ...text import shortened
from .answer import CannotAnswer, cannot_answer
from .matching.event_words import meanings, unused_words
from .matching.index import without_groups
from .matching.recorded import find_recorded
from .query import (
    OF_FINDINGS,
    DailyLife,
    Events,
    Figure,
    Life,
    Period,
    Place,
    Query,
    Readings,
    Tell,
    What,
    When,
)
from .reading.when import read_when

Fields = Mapping[str, Any]

_THING_FIELDS = ("entity_id", "area", "device_class", "event", "overnight", "each")
_OF_NUMBERS = (Figure.TOTAL, Figure.LOWEST, Figure.HIGHEST, Figure.MEAN)
_OF_MOMENTS = (Figure.WHETHER, Figure.FIRST, Figure.LAST, Figure.ELAPSED)
# Without `event`, the first of these that a thing has is meant. The last are options of enums.
_MAIN_WORDS = (
    "locked", "opened", "occupied", "motion_detected", "detected", "arrived", "playing", "heating",
    "cooling", "started", "on", "armed", "pressed", "activated", "outage", "battery_low",
    "rain_started", "rose", "running", "run", "active", "charging", "washing", "drying",
    "cleaning", "printing", "open",
)  # fmt: skip
# Where a thing lacks the word, the first of these that it has is the same to a household.
_ALIKE = {
    "on": ("started", "heating", "cooling", "playing", "running"),
    "off": ("finished", "idle", "stopped"),
}
_DOORS = ("door", "garage_door", "garage")
# Enough to hold the right one, and few enough to read.
_MOST_CHOICES = 20


def query_from(scene: Scene, fields: Fields, allowed: frozenset[int]) -> Query:
    """The query that the fields describe. Raises `CannotAnswer` where they describe none.

    Moments are timestamps and weekdays are numbers. `figure`, `tell` and `measure` must be values
    of their enums. An empty field is one that was not given.
    """
    fields = {name: value for name, value in fields.items() if value}
    figure = Figure(fields["figure"])
    when = _when(scene, fields, figure) or When()
    versus = _when(scene, fields, figure, "compare_")
    what = _what(scene, fields, allowed, figure, when.period.start if when.period else scene.now)
    tell = Tell(fields.get("tell", Tell.VALUE))
    return Query(what, figure, when, versus, "per_day" in fields, tell)


def _when(scene: Scene, fields: Fields, figure: Figure, prefix: str = "") -> When | None:
    phrase, start, end = (fields.get(prefix + name) for name in ("period", "start", "end"))
    when = None
    if phrase:
        _refuse_with(fields, f"{prefix}period", (f"{prefix}start", f"{prefix}end"))
        when = read_when(shortened(phrase), scene.clock, scene.now)
        if when.usual and not prefix:
            raise cannot_answer("answer.unclear_period.unreadable", said=phrase)
    elif start or end:
        if start and start > scene.now:
            raise cannot_answer("answer.unclear_period.future")
        if start and end and end < start:
            raise cannot_answer("answer.unclear_period.backwards")
        instant = start == end or (figure is Figure.STATE and not end)
        end = start + MINUTE if start and instant else end or math.inf
        when = When(Period(start or -math.inf, min(end, scene.now), instant=instant))
    if weekdays := fields.get(f"{prefix}weekdays"):
        when = replace(when or When(), weekdays=tuple(sorted({*weekdays})))
    return when


def _what(
    scene: Scene, fields: Fields, allowed: frozenset[int], figure: Figure, start: float
) -> What:
    if measure := fields.get("measure"):
        _refuse_with(fields, "measure", ("fact", *_THING_FIELDS))
        return DailyLife(Life(measure))
    if fact := fields.get("fact"):
        _refuse_with(fields, "fact", _THING_FIELDS)
        if recorded := find_recorded(scene, allowed, fact.split(), is_sure=True):
            return recorded
        raise cannot_answer("answer.unknown_thing.no_match", said=shortened(fact))
    things = _things(scene, fields, allowed)
    event, overnight, each = fields.get("event"), "overnight" in fields, "each" in fields
    names_things = "entity_id" in fields or "device_class" in fields
    if not (event or names_things):
        area = things[0].area if "area" in fields else None
        if figure in OF_FINDINGS:
            return Place(area)
        if area is None:
            raise cannot_answer("answer.not_understood.no_subject")
        kinds = [thing.device_class for thing in things if _means_numbers(thing, figure)]
        if figure in _OF_NUMBERS and any(kinds):
            raise _not_one_of("device_class", None, kinds)
        return Events(_presence(things, figure), overnight, each)
    if not (event or overnight or each):
        numeric = tuple(thing.key for thing in things if _means_numbers(thing, figure))
        if figure in OF_FINDINGS and (numeric or figure is not Figure.USUAL):
            return Place(keys=tuple(thing.key for thing in things))
        if numeric and ("entity_id" not in fields or len(numeric) == len(things)):
            return Readings(numeric)
    words = {thing: _word(scene, thing, event, start) for thing in things}
    lacking = [thing for thing in things if not words[thing]]
    # Of a kind or an area, those are meant that have the word. What is named must have it.
    if lacking and ("entity_id" in fields or lacking == things):
        at_fault = lacking[:1] if "entity_id" in fields else lacking
        known = dict.fromkeys(word for thing in at_fault for word in source_of(thing).words)
        if not known:
            raise cannot_answer("answer.unknown_thing.no_events", entity=at_fault[0])
        raise _not_one_of("event", event, known)
    types = tuple(EventType(thing.key, word) for thing, word in words.items() if word)
    return Events(types, overnight, each)


def _things(scene: Scene, fields: Fields, allowed: frozenset[int]) -> list[Entity]:
    """The entities that `area`, `device_class` and `entity_id` leave, each narrowing the last."""
    things = [e for key, e in scene.history.entities_and_context.items() if key in allowed]
    if area := fields.get("area"):
        inside = [e for e in things if _is_among(area, (e.area, e.area_name))]
        if not inside:
            raise _not_one_of("area", area, (e.area_name for e in things))
        things = inside
    if kind := fields.get("device_class"):
        of_kind = [e for e in things if _is_among(kind, _kinds(e))]
        if not of_kind:
            raise _not_one_of("device_class", kind, (e.device_class or e.domain for e in things))
        things = of_kind
    if names := fields.get("entity_id"):
        names = [names] if isinstance(names, str) else names
        things = list(dict.fromkeys(_called(name, things) for name in names))
    else:
        things = [e for e in things if e.entity_id != UPTIME]
        if kind == "power":  # The appliances are meant, and not the whole house.
            things = [e for e in things if not scene.history.has_no_runs(e.key)] or things
    return without_groups(things)


def _kinds(entity: Entity) -> tuple[str | None, ...]:
    if entity.device_class == "light":  # It senses light, and is no lamp.
        return (entity.domain,)
    return (entity.domain, entity.device_class, "door" if entity.device_class in _DOORS else None)


def _called(name: str, things: Sequence[Entity]) -> Entity:
    found = [e for e in things if e.entity_id == name.lower()]
    found = found or [e for e in things if _is_among(name, (e.name, *e.aliases))]
    if len(found) == 1:
        return found[0]
    if ids := sorted(e.entity_id for e in found):
        raise cannot_answer("answer.ambiguous_thing.entities", choices=ids)
    raise _not_one_of("entity_id", name, (f"{e.entity_id} ({e.name})" for e in things))


def _means_numbers(entity: Entity, figure: Figure) -> bool:
    source = source_of(entity)
    if source is POWER:
        return figure in (*_OF_NUMBERS, Figure.STATE, Figure.USUAL)
    return source is NUMBER or (source is COVER and figure in _OF_NUMBERS)


def _presence(things: Sequence[Entity], figure: Figure) -> tuple[EventType, ...]:
    """What shows someone in a room. Its two kinds of sensor would count each visit twice."""
    presence, motion = (
        tuple(EventType(e.key, word) for e in things if word in source_of(e).words)
        for word in ("occupied", "motion_detected")
    )
    if not (presence or motion):
        raise cannot_answer("answer.unknown_thing.no_presence", area=things[0].area)
    return (*presence, *motion) if figure in _OF_MOMENTS else presence or motion


def _word(scene: Scene, entity: Entity, event: str | None, start: float) -> str | None:
    """The entity's word that `event` means, or without one its main word."""
    in_use = meanings(entity, unused_words(scene.history, entity, start))
    by_spelling = {_folded(word): word for word in in_use}
    if not event:
        return next(filter(None, (by_spelling.get(_folded(w)) for w in _MAIN_WORDS)), None)
    said = _folded(event)
    found = (
        by_spelling.get(said),
        *(word for word, meant in in_use.items() if _is_among(said, meant)),
        *map(by_spelling.get, _ALIKE.get(said, ())),
        source_of(entity).word_meant_by(event),
    )
    return next(filter(None, found), None)


def _folded(text: str) -> str:
    return " ".join(text.casefold().replace("_", " ").split())


def _is_among(said: str, names: Iterable[str | None]) -> bool:
    return _folded(said) in {_folded(name) for name in names if name}


def _refuse_with(fields: Fields, field: str, others: Iterable[str]) -> None:
    if other := next((name for name in others if name in fields), None):
        raise cannot_answer("answer.not_understood.either_field", field=field, other=other)


def _not_one_of(field: str, given: str | None, choices: Iterable[str | None]) -> CannotAnswer:
    """The refusal that lists what a field can be, the likest first."""
    said = shortened(given or "")
    if not (known := sorted({*filter(None, choices)})):
        return cannot_answer("answer.unknown_thing.no_match", said=said)

    def likeness(choice: str) -> int:
        blocks = SequenceMatcher(None, _folded(said), _folded(choice)).get_matching_blocks()
        return sum(block.size**2 for block in blocks)

    known.sort(key=likeness, reverse=True)
    listed: list[str | Message] = [*known[:_MOST_CHOICES]]
    if known[_MOST_CHOICES:]:
        listed.append(Message("answer.choice.another"))
    key = "answer.unknown_thing.bad_field" if given else "answer.ambiguous_thing.needs_field"
    return cannot_answer(key, field=field, said=said, choices=listed)
