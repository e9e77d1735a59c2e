"""Removes an entity, a period or everything, with all that was derived from it."""

from collections.abc import Sequence

import numpy as np

from ..extract.extractor import Seen
from ..extract.taxonomy import MONITORS, UPTIME, source_of
from ..model.clock import DAY
from ..model.entities import Entity
from ..model.readings import SLOT_SECONDS, SLOTS_PER_DAY
from ..model.spans import Spans
from ..store import Store
from ..store.forgotten import mark_forgotten
from ..store.schema import HISTORY_TABLES
from ..store.timeline import millis
from .relearn import drop_observations_of, relearn


def forget_everything(store: Store, now: float) -> None:
    """Delete all history, entities and documents, and leave no trace in the file."""
    with store.transaction():
        for table in (*HISTORY_TABLES, "entities", "documents"):
            store.connection.execute(f"DELETE FROM {table}")
        store.reload()
        mark_forgotten(store, None, now)
    store.scrub()


def forget_entities(store: Store, entities: Sequence[Entity], now: float) -> None:
    """Delete these entities, their history and all that was learned from them."""
    with store.transaction():
        for entity in entities:
            mark_forgotten(store, entity.entity_id, now)
            drop_entity(store, entity.key)
            if source_of(entity) in MONITORS and (uptime := store.entities.find(UPTIME)):
                drop_entity(store, uptime.key)
    store.scrub()


def forget_period(
    store: Store, start: float, end: float, entities: Sequence[Entity] | None = None
) -> None:
    """Delete a period's history, for these entities or for all, and learn anew.

    The period becomes time that was not observed.
    """
    with store.transaction():
        for key in store.entities if entities is None else [entity.key for entity in entities]:
            _cut_timeline(store, key, start, end)
            _cut_readings(store, key, start, end)
        for entity_id in [None] if entities is None else [entity.entity_id for entity in entities]:
            mark_forgotten(store, entity_id, end)
        relearn(store, Spans.of([(start, end)]))
    store.scrub()


def drop_entity(store: Store, key: int) -> None:
    """Delete an entity, its history, and every document that rests on it."""
    drop_observations_of(store, key)
    store.write_shelves()
    for table in HISTORY_TABLES:
        store.connection.execute(f"DELETE FROM {table} WHERE entity = ?", (key,))
    store.connection.execute("DELETE FROM entities WHERE key = ?", (key,))
    store.connection.execute(
        "DELETE FROM documents WHERE ? IN (SELECT value FROM json_each(entities))", (key,)
    )
    store.reload()


def _cut_timeline(store: Store, key: int, start: float, end: float) -> None:
    word_after = store.timeline.last_word(key, end)
    for stretch, level in store.timeline.seen(key, start, end):
        store.connection.execute(
            "DELETE FROM seen WHERE entity = ? AND start = ?", (key, millis(stretch.start))
        )
        rest = stretch._replace(end=start), Seen(end, stretch.end, word_after)
        store.timeline.add_seen(key, [part for part in rest if part.end > part.start], level)
    store.timeline.delete_events(key, start, end)
    # An archived row stands for the rest of its day.
    store.connection.execute(
        "DELETE FROM archive WHERE entity = ? AND at BETWEEN ? AND ?",
        (key, millis(start // DAY * DAY), millis(end)),
    )


def _cut_readings(store: Store, key: int, start: float, end: float) -> None:
    for day in store.readings.days(key):
        if start < (day + 1) * DAY and day * DAY < end:
            slots = store.readings.slots(key, day * SLOTS_PER_DAY, SLOTS_PER_DAY)
            touched = (slots.starts < end) & (slots.starts + SLOT_SECONDS > start)
            for column, blank in zip(slots.columns, (np.nan, np.nan, np.nan, 0), strict=True):
                column[touched] = blank
            store.readings.put_day(key, slots)
