"""The time in which nobody was listening, kept until the recorder has been asked about it."""

from dataclasses import dataclass
from typing import ClassVar

from ..engine.model.clock import DAY
from ..engine.model.entities import Entity
from ..engine.pipeline import Engine
from ..engine.store.forgotten import forgotten_until


@dataclass(frozen=True, slots=True)
class Unheard:
    """A stretch of one entity's time. It is stored, so that an interrupted import is taken up."""

    SHELF: ClassVar[str] = "unheard"
    FROM_USER: ClassVar[bool] = True

    entities: tuple[int]
    start: float
    end: float


def note_unheard(engine: Engine, entity: Entity, namesake: Entity | None, until: float) -> None:
    """Note the time since an entity was last heard. `namesake` had its entity id until now.

    The recorder files states by entity id, so what it has from another owner's time is not ours.
    """
    store, progress = engine.store, engine.progress
    start = max(
        until - engine.settings.retention_days * DAY,
        forgotten_until(store, entity.entity_id),
        *(store.timeline.last_seen(owner.key, until) or 0 for owner in (entity, namesake) if owner),
        # One that has been unavailable for months was still being listened to at the last check.
        progress.checked_until if progress and namesake and namesake.followed else 0,
    )
    shelf, name = store.shelf(Unheard), str(entity.key)
    if start < until:
        waiting = shelf.get(name)
        shelf[name] = Unheard((entity.key,), min(start, waiting.start if waiting else start), until)
