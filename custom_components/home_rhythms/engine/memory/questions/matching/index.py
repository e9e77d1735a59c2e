"""Which event types a clause can be about: those that account for every one of its words."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from ....extract.taxonomy import UPTIME
from ....model.entities import Entity, EventType
from ....model.messages import Message
from ....text import PLAIN
from ..answer import CannotAnswer, cannot_answer
from ..reading.grammar import Clause
from ..reading.lexicon import GENERIC, MAIN_WORDS, PRESENCE_WORDS, VERBS, canonical, kind_words
from ..reading.tokens import name_tokens, stem, stems
from .bm25 import rank
from .event_words import NO_FIT, fits, is_secondary, meanings, stems_of

# More choices than this are too many to listen to.
_MOST_CHOICES = 3


@dataclass(frozen=True, slots=True)
class IndexEntry:
    """An entity, and the stems by which it can be called."""

    entity: Entity
    spellings: tuple[frozenset[str], ...]
    """Its name and each alias, as written."""
    names: tuple[frozenset[str], ...]
    """The same with synonyms made one, as in all the fields below."""
    area: frozenset[str]
    kind: frozenset[str]
    id: frozenset[str]
    text: tuple[str, ...]
    """Its document for BM25."""
    words: Mapping[str, frozenset[str]]
    """Its event words, each with the taxonomy's words that it answers to."""

    def document(self, word: str) -> tuple[str, ...]:
        """The BM25 document of one of its words, or for an empty one of the entity itself."""
        own = stems_of(word) if word in self.entity.options else ()
        meant = (f":{its}" for its in sorted(self.words.get(word, {word})))
        return (*self.text, *meant, *sorted(own))


@dataclass(frozen=True, slots=True)
class Candidate:
    """An event type that fits a clause, with its BM25 score."""

    entry: IndexEntry
    word: str
    """Empty where the question is about the entity and none of its events."""
    score: float
    said: frozenset[str]
    """The clause's stems that name the thing."""

    @property
    def event_type(self) -> EventType:
        return EventType(self.entry.entity.key, self.word)


@lru_cache(maxsize=4096)
def _entry(entity: Entity, unused: frozenset[str]) -> IndexEntry:
    written = [stems(name_tokens(name)) for name in (entity.name, *entity.aliases)]
    names = tuple(frozenset(canonical(name)) for name in written)
    area = frozenset(canonical(stems(name_tokens(entity.area_name or ""))))
    kind = frozenset(canonical(kind_words(entity)))
    entity_id = frozenset(canonical(stems(name_tokens(entity.entity_id))))
    text = (*sorted(frozenset().union(*names)), *sorted(area), *sorted(kind))
    spellings, words = tuple(map(frozenset, written)), meanings(entity, unused)
    return IndexEntry(entity, spellings, names, area, kind, entity_id, text, words)


class EntityIndex:
    """The entities that may be asked about.

    It ranks event types and not events, whatever the period. Otherwise an entity that was silent
    in the period would be mistaken for one with a similar name.
    """

    def __init__(
        self,
        entities: Iterable[Entity],
        unused: Callable[[Entity], frozenset[str]] = lambda _: frozenset(),
    ) -> None:
        self.entries = [_entry(entity, unused(entity)) for entity in entities]

    def candidates(self, clause: Clause, *, events_only: bool = True) -> list[Candidate]:
        """The best of the ranking that fit the whole clause. There is at least one."""
        nouns = canonical(stems(clause.nouns))
        meant = [word for verb in clause.verbs for word in VERBS[verb]]
        if not (nouns or meant):
            raise cannot_answer("answer.not_understood.names_nothing")
        rows = [
            (entry, word)
            for entry in self.entries
            for word in (*entry.words, *(() if events_only else ("",)))
        ]
        query = [*nouns, *stems(clause.verbs), *(f":{word}" for word in meant)]
        ranked = rank(query, [entry.document(word) for entry, word in rows])
        found = []
        for place, score in ranked:
            entry, word = rows[place]
            said = _naming(entry, word, clause, nouns, events_only)
            if said is not None:
                found.append(Candidate(entry, word, score, said))
        if not found:
            raise self._no_match(clause, nouns)
        return _primary(found) if events_only else found

    def every(self, clause: Clause, candidates: list[Candidate]) -> list[Candidate] | None:
        """All that fit, ranked or not, if the clause is about a kind of thing: "any door"."""
        nouns = canonical(stems(clause.nouns))
        if not nouns and (uptime := [c for c in candidates if c.entry.entity.entity_id == UPTIME]):
            return uptime  # "The last outage" is that of any monitor.
        written = {word for c in candidates for word in name_tokens(c.entry.entity.name)}
        plural = any(w.endswith("s") and w[-2:] != "ss" for w in {*clause.nouns[-1:]} - written)
        # "Motion in the hall" and "did anyone come home" name no one thing.
        nameless = all({*nouns} <= c.entry.area for c in candidates) and (
            clause.person == "anyone" or all(c.word in PRESENCE_WORDS for c in candidates)
        )
        if not (clause.any_one or plural or nameless):
            return None
        if any(name <= {*nouns} for c in candidates for name in c.entry.names) and not plural:
            return None  # The "any" was of the events: "any front door openings".
        found = [
            Candidate(entry, word, 0.0, said)
            for entry in self.entries
            for word in entry.words
            if (said := _naming(entry, word, clause, nouns, True)) is not None
        ]
        # A group repeats its members' events.
        ids = {row.entry.entity.entity_id for row in found}
        found = [row for row in _primary(found) if not ids & {*row.entry.entity.members}]
        return [row for row in found if row.entry.entity.entity_id != UPTIME] or found

    def _no_match(self, clause: Clause, nouns: tuple[str, ...]) -> CannotAnswer:
        near = [
            self.entries[at] for at, score in rank(nouns, [t.text for t in self.entries]) if score
        ]
        named = [entry for entry in near if any(name == {*nouns} for name in entry.names)]
        if named or not nouns:
            entity = named[0].entity if named else None
            if not clause.verbs:
                return cannot_answer("answer.unknown_thing.no_events", entity=entity)
            verbs = " ".join(clause.verbs)
            return cannot_answer("answer.unknown_thing.no_such_verb", said=verbs, entity=entity)
        said = " ".join((*clause.nouns, *clause.verbs))
        if not near:
            return cannot_answer("answer.unknown_thing.no_match", said=said)
        nearest = choices(entry.entity for entry in near)
        return cannot_answer("answer.unknown_thing.nearest", said=said, choices=nearest)


def names_of(entities: Iterable[Entity]) -> set[str]:
    """Every name and alias of the entities, their areas' names, and their own phrases."""
    names: set[str] = set()
    for entity in entities:
        names.update((entity.name, *entity.aliases, entity.area_name or ""))
        # A single word, such as "night", must still be free to name a time.
        names.update(word for word in entity.options if len(name_tokens(word)) > 1)
    return names - {""}


def _primary(found: list[Candidate]) -> list[Candidate]:
    return [row for row in found if not is_secondary(row.entry.entity, row.word)] or found


def choices(entities: Iterable[Entity]) -> list[Message]:
    """A few entities to choose from. Those with the same name get their area, or else their id."""
    rows = list(dict.fromkeys(entities))
    names = [PLAIN.show(entity, "the").lower() for entity in rows]
    places = [(name, entity.area_name) for name, entity in zip(names, rows, strict=True)]
    said = []
    for entity, place in zip(rows[:_MOST_CHOICES], places, strict=False):
        detail = entity.area_name if place[1] and places.count(place) == 1 else entity.entity_id
        key = "answer.choice.told_apart" if names.count(place[0]) > 1 else "answer.choice.entity"
        said.append(Message.of(key, entity=entity, detail=detail))
    return [*said, Message("answer.choice.another")] if rows[_MOST_CHOICES:] else said


def _naming(
    entry: IndexEntry, word: str, clause: Clause, nouns: tuple[str, ...], events_only: bool
) -> frozenset[str] | None:
    """The stems that name the thing, or None unless every word of the clause is accounted for."""
    by_word = fits(entry.entity, entry.words, clause.verbs, frozenset(nouns))
    fit = by_word.get(word, NO_FIT)
    fitting = fit.verbs
    # A verb that does not fit may be part of the name: "the lock", "the left bed".
    said = frozenset((*nouns, *stems(verb for verb in clause.verbs if verb not in fitting)))
    said -= fit.nouns
    if not (said <= entry.id <= said | entry.kind or _is_called(entry, said, clause)):
        return None
    best = max((other.rank for other in by_word.values()), default=NO_FIT.rank)
    if fit.rank < best if word else best[0]:
        return None
    if not fit.rank[0] and (MAIN_WORDS.isdisjoint(entry.words[word]) if events_only else word):
        return None
    if said <= entry.area and not any(name <= said for name in entry.names):
        # Nothing but a place, or not even that: the verb must tell what kind of thing it is.
        specific = any(VERBS[verb] & {"on", "off"} == set() for verb in fitting)
        present = bool(clause.person and said) and word in PRESENCE_WORDS
        specific &= not is_secondary(entry.entity, word)
        if events_only and not (present or (specific and word not in ("opened", "closed"))):
            return None
    return said


def _is_called(entry: IndexEntry, said: frozenset[str], clause: Clause) -> bool:
    """Whether all these stems are in one of its names, its area or its kind."""
    door = stem("door")
    for name in entry.names:
        if said <= name | entry.area | entry.kind:
            # The "kitchen door" is not the fridge door, though that is a door in the kitchen.
            other_door = door in name and name - said - GENERIC and said & name == {door}
            if not (other_door and said & entry.area and not clause.located):
                return True
    return False
