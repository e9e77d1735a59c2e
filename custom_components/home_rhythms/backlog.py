"""The time in which nobody was listening, kept until the recorder has been asked about it."""

from dataclasses import dataclass
from typing import ClassVar

from .engine.model.clock import DAY
from .engine.model.entities import Entity
from .engine.store import Store
from .engine.store.forgotten import forgotten_until


@dataclass(frozen=True, slots=True)
class Unheard:
    """A stretch of one entity's time. It is stored, so that an interrupted import is taken up."""

    SHELF: ClassVar[str] = "unheard"
    FROM_USER: ClassVar[bool] = True

    entities: tuple[int]
    start: float
    end: float


def note_unheard(
    store: Store, entity: Entity, namesake: Entity | None, until: float, retention_days: int
) -> None:
    """Note the time since an entity was last seen.

    The recorder files states by entity id, so what it has from a `namesake`'s time is not ours.
    """
    start = max(
        until - retention_days * DAY,
        forgotten_until(store, entity.entity_id),
        *(store.timeline.last_seen(owner.key, until) or 0 for owner in (entity, namesake) if owner),
    )
    shelf, name = store.shelf(Unheard), str(entity.key)
    if start < until:
        waiting = shelf.get(name)
        shelf[name] = Unheard((entity.key,), min(start, waiting.start if waiting else start), until)
