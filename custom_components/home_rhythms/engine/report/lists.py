"""What every list of findings shares: paging, and searching by words."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from ..model.entities import Entity

T = TypeVar("T")

# What a search has between its words if it was copied from a card, or typed to look like one.
_BETWEEN_WORDS = ",.→->"


def page(rows: Sequence[T], offset: int, limit: int | None) -> Sequence[T]:
    """The rows from `offset` on: `limit` of them, or all."""
    return rows[offset : None if limit is None else offset + limit]


def mentions(search: str, entities: Iterable[Entity], *more: str) -> bool:
    """Whether each word of a search is in an entity's id, name, alias or area, or in `more`."""
    parts = list(more)
    for entity in entities:
        parts += [entity.entity_id, entity.name, entity.area_name or "", *entity.aliases]
    known = " ".join(parts).casefold()
    return all(word.strip(_BETWEEN_WORDS) in known for word in search.casefold().split())
