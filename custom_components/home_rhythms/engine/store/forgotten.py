"""Marks that keep what the user forgot from being imported again from the recorder."""

from dataclasses import dataclass
from typing import ClassVar

from ..model.findings import stable_id
from .database import Store


@dataclass(frozen=True, slots=True)
class Forgotten:
    """A mark that history was forgotten up to a moment.

    It is kept under a hash of the entity id, so that it does not name what was forgotten.
    """

    SHELF: ClassVar[str] = "forgotten"
    FROM_USER: ClassVar[bool] = True

    until: float


def mark_forgotten(store: Store, entity_id: str | None, until: float) -> None:
    """Mark an entity's history as forgotten up to `until`; with no id, every entity's."""
    mark = Forgotten(max(until, forgotten_until(store, entity_id)))
    store.shelf(Forgotten)[stable_id(entity_id)] = mark


def forgotten_until(store: Store, entity_id: str | None) -> float:
    """The moment before which nothing of this entity may be imported unasked."""
    marks = (store.shelf(Forgotten).get(stable_id(name)) for name in (entity_id, None))
    return max((mark.until for mark in marks if mark), default=0.0)
