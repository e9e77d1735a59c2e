"""The entities that may be asked about, and the terms by which each can be called."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from ....model.entities import Entity
from ....model.messages import Message
from ....text import PLAIN
from ..reading.names import goes_with, kind_terms, measure_terms, stands_for, terms_of
from ..reading.tokens import name_tokens, stems

# More choices than this are too many to listen to.
_MOST_CHOICES = 3


@dataclass(frozen=True, slots=True)
class IndexEntry:
    """An entity, and the terms by which it can be called."""

    entity: Entity
    spellings: tuple[frozenset[str], ...]
    """The stems of its name and of each alias, as written."""
    names: tuple[frozenset[str], ...]
    """The same with synonyms made one, as in all the fields below."""
    area: frozenset[str]
    kind: frozenset[str]
    id: frozenset[str]
    measure: frozenset[str]
    """What asks for its reading."""
    nicknames: frozenset[str]
    """What can stand for its name."""
    terms: frozenset[str]
    """All that can be said of it, but for its id and its `measure`."""


@lru_cache(maxsize=4096)
def entry_of(entity: Entity) -> IndexEntry:
    """An entity's entry."""
    written = (entity.name, *entity.aliases)
    names, kind = tuple(map(terms_of, written)), kind_terms(entity)
    area, named = terms_of(entity.area_name or ""), kind.union(*names)
    nicknames = stands_for(named)
    return IndexEntry(
        entity,
        tuple(frozenset(stems(name_tokens(name))) for name in written),
        names,
        area,
        kind,
        terms_of(entity.entity_id),
        measure_terms(entity),
        nicknames,
        named | area | nicknames | goes_with(named) | terms_of("sensor contact"),
    )


def names_of(entities: Iterable[Entity]) -> set[str]:
    """Every name and alias of the entities, their areas' names, and their own phrases."""
    names: set[str] = set()
    for entity in entities:
        names.update((entity.name, *entity.aliases, entity.area_name or ""))
        # A single word, such as "night", must still be free to name a time.
        names.update(word for word in entity.options if len(name_tokens(word)) > 1)
    return names - {""}


def without_groups(entities: Sequence[Entity]) -> list[Entity]:
    """The entities but for any group of others among them, which would repeat their events."""
    ids = {entity.entity_id for entity in entities}
    return [entity for entity in entities if ids.isdisjoint(entity.members)] or list(entities)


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
