"""The time in which nobody was listening, kept until the recorder has been asked about it."""

from dataclasses import dataclass
from typing import ClassVar

from ..configuration.watch_schema import watched_entities
from ..engine.model.clock import DAY
from ..engine.model.entities import Entity, Rows
from ..engine.pipeline import Engine
from ..engine.store import Store
from ..engine.store.forgotten import forgotten_until

# What was found late, after a restart or a night's downtime, is still announced. After a longer
# downtime, as after a first import, a burst of old findings would only mislead automations.
MAX_ANNOUNCE_DELAY_SECONDS = 1 * DAY


@dataclass(frozen=True, slots=True)
class PendingImport:
    """A stretch of one entity's time. It is stored, so that an interrupted import resumes."""

    # The shelf and the fields are stored under these names.
    SHELF: ClassVar[str] = "unheard"
    FROM_USER: ClassVar[bool] = True
    """It cannot be worked out again, so it must outlive learning everything anew."""

    entities: tuple[int]
    start: float
    end: float


@dataclass(frozen=True, slots=True)
class ImportRange:
    """One entity's states from `start` up to, but not including, `end`."""

    entity: Entity
    start: float
    end: float

    @property
    def extent(self) -> tuple[int, float, float]:
        """All that tells one range from another. Its entity's description may change meanwhile."""
        return self.entity.key, self.start, self.end


type RowsRead = list[tuple[ImportRange, list[Rows]]]


def pending_ranges(store: Store, kind: type[PendingImport] = PendingImport) -> list[ImportRange]:
    """The stretches that wait on a shelf, without what has been forgotten."""
    return [
        ImportRange(entity, max(row.start, forgotten_until(store, entity.entity_id)), row.end)
        for row in store.shelf(kind).values()
        if (entity := store.entities.get(row.entities[0]))
    ]


def add_pending_import(
    engine: Engine, entity: Entity, previous: Entity | None, until: float
) -> None:
    """Note the time from when an entity was last heard `until` listening began, for importing.

    `previous` is the stored entity that had this entity id so far: the same one, or another. The
    recorder files states by entity id, so another's time must not be imported as this one's.
    """
    store, progress = engine.store, engine.progress
    start = max(
        until - engine.settings.retention_days * DAY,
        forgotten_until(store, entity.entity_id),
        *(store.timeline.last_seen(owner.key, until) or 0 for owner in (entity, previous) if owner),
        # One that has been unavailable for months was still being listened to at the last check.
        progress.furthest if progress and previous and previous.followed else 0,
    )
    shelf, name = store.shelf(PendingImport), str(entity.key)
    if start < until:
        waiting = shelf.get(name)
        shelf[name] = PendingImport(
            (entity.key,), min(start, waiting.start if waiting else start), until
        )


def reopen_deadlines(engine: Engine, now: float) -> None:
    """Have the watches judge again the time that is pending, in which they could not tell."""
    store, watched = engine.store, watched_entities(engine.settings)
    starts = [
        row.start
        for row in store.shelf(PendingImport).values()
        if (entity := store.entities.get(row.entities[0])) and entity.entity_id in watched
    ]
    if starts:
        engine.reopen_deadlines(max(min(starts), now - MAX_ANNOUNCE_DELAY_SECONDS))
