"""Marks that keep what the user forgot from being imported again from the recorder."""

from dataclasses import dataclass
from typing import ClassVar

from ..model.findings import stable_id
from .database import Store


@dataclass(frozen=True, slots=True)
class Forgotten:
    """Kept under a hash of the entity id, so that the mark does not name what was forgotten."""

    SHELF: ClassVar[str] = "forgotten"
    FROM_USER: ClassVar[bool] = True

    until: float


def mark_forgotten(store: Store, entity_id: str | None, until: float) -> None:
    """With no entity id, the mark holds for every entity."""
    mark = Forgotten(max(until, forgotten_until(store, entity_id)))
    store.shelf(Forgotten)[stable_id(entity_id)] = mark


def forgotten_until(store: Store, entity_id: str | None) -> float:
    """The moment before which nothing of this entity may be imported unasked."""
    marks = (store.shelf(Forgotten).get(stable_id(name)) for name in (entity_id, None))
    return max((mark.until for mark in marks if mark), default=0.0)
