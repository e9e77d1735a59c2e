"""Which event types a clause can be about: those that account for every one of its words."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from ....extract.taxonomy import UPTIME, source_of
from ....model.entities import Entity, EventType
from ....phrases import the
from ..answer import CannotAnswer, Reason
from ..reading.grammar import Clause
from ..reading.lexicon import GENERIC, VERBS, canonical, kind_words
from .bm25 import rank
from ..reading.tokens import name_tokens, stem, stems

# What a question means when it has no verb, or only "used".
_MAIN_WORDS = frozenset(
    {"opened", "motion_detected", "occupied", "detected", "on", "playing", "started"}
    | {"pressed", "battery_low"}
)
_PRESENCE_WORDS = frozenset({"motion_detected", "occupied"})
_SUGGESTIONS = 3


@dataclass(frozen=True, slots=True)
class Thing:
    """An entity, and the stems by which it can be called."""

    entity: Entity
    spellings: tuple[frozenset[str], ...]
    """Its name and each alias, as written."""
    names: tuple[frozenset[str], ...]
    """The same, without regard to synonyms, as are the rest."""
    area: frozenset[str]
    kind: frozenset[str]
    id: frozenset[str]
    text: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Candidate:
    thing: Thing
    word: str
    """Empty where the question is about the entity and none of its events."""
    score: float
    said: frozenset[str]
    """The clause's stems that name the thing."""

    @property
    def event_type(self) -> EventType:
        return EventType(self.thing.entity.key, self.word)


@lru_cache(maxsize=4096)
def _thing(entity: Entity) -> Thing:
    written = [stems(name_tokens(name)) for name in (entity.name, *entity.aliases)]
    names = tuple(frozenset(canonical(name)) for name in written)
    area = frozenset(canonical(stems(name_tokens(entity.area_name or ""))))
    kind = frozenset(canonical(kind_words(entity)))
    entity_id = frozenset(canonical(stems(name_tokens(entity.entity_id))))
    text = (*sorted(frozenset().union(*names)), *sorted(area), *sorted(kind))
    return Thing(entity, tuple(map(frozenset, written)), names, area, kind, entity_id, text)


class Catalogue:
    """The entities that may be asked about.

    Events of one type share their words, so they are ranked together. A type stays in the ranking
    when it has no event in the period, or a silent thing would be mistaken for its neighbour.
    """

    def __init__(self, entities: Iterable[Entity]) -> None:
        self.things = [_thing(entity) for entity in entities]

    @property
    def names(self) -> set[str]:
        entities = (thing.entity for thing in self.things)
        return {name for e in entities for name in (e.name, *e.aliases, e.area_name or "") if name}

    def candidates(self, clause: Clause, *, events_only: bool = True) -> list[Candidate]:
        """The best of the ranking that fit the whole clause. There is at least one."""
        nouns = canonical(stems(clause.nouns))
        meant = [word for verb in clause.verbs for word in VERBS[verb]]
        if not (nouns or meant):
            raise CannotAnswer(Reason.NOT_UNDERSTOOD, "the question names nothing to look for")
        rows = [
            (thing, word)
            for thing in self.things
            for word in (*source_of(thing.entity).words, *(() if events_only else ("",)))
        ]
        query = [*nouns, *stems(clause.verbs), *(f":{word}" for word in meant)]
        ranked = rank(query, [(*thing.text, f":{word}") for thing, word in rows])
        found = []
        for place, score in ranked:
            thing, word = rows[place]
            said = _naming(thing, word, clause, nouns, events_only)
            if said is not None:
                found.append(Candidate(thing, word, score, said))
        if not found:
            raise self._no_such_thing(clause, nouns)
        return found

    def every(self, clause: Clause, candidates: list[Candidate]) -> list[Candidate] | None:
        """All that fit, ranked or not, if the clause is about a kind of thing: "any door"."""
        nouns = canonical(stems(clause.nouns))
        if not nouns and (uptime := [c for c in candidates if c.thing.entity.entity_id == UPTIME]):
            return uptime  # "The last outage" is that of any monitor.
        written = {word for c in candidates for word in name_tokens(c.thing.entity.name)}
        plural = any(w.endswith("s") and w[-2:] != "ss" for w in {*clause.nouns[-1:]} - written)
        # "Motion in the hall" and "did anyone come home" name no one thing.
        nameless = all({*nouns} <= c.thing.area for c in candidates) and (
            clause.person == "anyone" or all(c.word in _PRESENCE_WORDS for c in candidates)
        )
        if not (clause.any_one or plural or nameless):
            return None
        if any(name <= {*nouns} for c in candidates for name in c.thing.names) and not plural:
            return None  # The "any" was of the events: "any front door openings".
        found = [
            Candidate(thing, word, 0.0, said)
            for thing in self.things
            for word in source_of(thing.entity).words
            if (said := _naming(thing, word, clause, nouns, True)) is not None
        ]
        # A group repeats its members' events.
        ids = {row.thing.entity.entity_id for row in found}
        found = [row for row in found if not ids & {*row.thing.entity.members}]
        return [row for row in found if row.thing.entity.entity_id != UPTIME] or found

    def _no_such_thing(self, clause: Clause, nouns: tuple[str, ...]) -> CannotAnswer:
        near = [
            self.things[at] for at, score in rank(nouns, [t.text for t in self.things]) if score
        ]
        named = [thing for thing in near if any(name == {*nouns} for name in thing.names)]
        if named or not nouns:
            subject = the(named[0].entity) if named else "anything"
            what = f'"{" ".join(clause.verbs)}"' if clause.verbs else "such events"
            return CannotAnswer(Reason.UNKNOWN_THING, f"I keep no record of {what} for {subject}")
        why = f'nothing that I can look at matches "{" ".join((*clause.nouns, *clause.verbs))}"'
        if near:
            why += f"; the nearest: {choices(thing.entity for thing in near)}"
        return CannotAnswer(Reason.UNKNOWN_THING, why)


def choices(entities: Iterable[Entity]) -> str:
    """A few entities to choose from, with their areas where their names are the same."""
    rows = list(dict.fromkeys(entities))
    names = [the(entity).lower() for entity in rows]
    places = [(name, entity.area_name) for name, entity in zip(names, rows, strict=True)]
    said = []
    for entity, place in zip(rows[:_SUGGESTIONS], places, strict=False):
        detail = entity.area_name if place[1] and places.count(place) == 1 else entity.entity_id
        said.append(f"{the(entity)} ({detail})" if names.count(place[0]) > 1 else the(entity))
    said += ["another"] if rows[_SUGGESTIONS:] else []
    return " or ".join(filter(None, (", ".join(said[:-1]), said[-1])))


def _naming(
    thing: Thing, word: str, clause: Clause, nouns: tuple[str, ...], events_only: bool
) -> frozenset[str] | None:
    """The stems that name the thing, or None unless every word of the clause is accounted for."""
    fitting = [verb for verb in clause.verbs if word in VERBS[verb]]
    # A verb that does not fit may be part of the name: "the lock", "the left bed".
    said = frozenset((*nouns, *stems(verb for verb in clause.verbs if verb not in fitting)))
    if not (said <= thing.id <= said | thing.kind or _is_called(thing, said, clause)):
        return None
    words = source_of(thing.entity).words
    fits = {other: sum(other in VERBS[verb] for verb in clause.verbs) for other in words}
    if len(fitting) < max(fits.values(), default=0):
        return None
    if not fitting and (word not in _MAIN_WORDS if events_only else word):
        return None
    if said <= thing.area and not any(name <= said for name in thing.names):
        # Nothing but a place, or not even that: the verb must tell what kind of thing it is.
        specific = any(VERBS[verb] & {"on", "off"} == set() for verb in fitting)
        present = bool(clause.person and said) and word in _PRESENCE_WORDS
        if events_only and not (present or (specific and word not in ("opened", "closed"))):
            return None
    return said


def _is_called(thing: Thing, said: frozenset[str], clause: Clause) -> bool:
    door = stem("door")
    for name in thing.names:
        if said <= name | thing.area | thing.kind:
            # The "kitchen door" is not the fridge door, though that is a door in the kitchen.
            other_door = door in name and name - said - GENERIC and said & name == {door}
            if not (other_door and said & thing.area and not clause.located):
                return True
    return False
