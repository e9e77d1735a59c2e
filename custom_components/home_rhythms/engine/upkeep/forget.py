"""Removes an entity, a period or everything, with all that was derived from it.

Each function returns what keeps the deleted data's traces on the disk for now, if anything does.
"""

import json
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from ..detectors.days import forget_days
from ..extract.extractor import Seen
from ..extract.taxonomy import MONITORS, UPTIME, source_of
from ..model.appliances import Appliance, Pause
from ..model.clock import DAY
from ..model.entities import Entity
from ..model.errors import InterruptedWork
from ..model.findings import stable_id
from ..model.readings import SLOT_SECONDS, SLOTS_PER_DAY
from ..model.spans import Spans
from ..store import Store
from ..store.forgotten import mark_forgotten
from ..store.schema import HISTORY_TABLES
from ..store.timeline import millis
from ..text import refusal
from .pieces import commit_each
from .relearn import drop_observations_of, relearn
from .traces import Obstacle, Traces, erase_traces, note_traces


@dataclass(frozen=True, slots=True)
class Forgetting:
    """A request that is not yet carried out whole. It is stored first, so that it can resume."""

    SHELF: ClassVar[str] = "forgetting"
    FROM_USER: ClassVar[bool] = True

    keys: tuple[int, ...]
    period: tuple[float, float] | None = None
    """None to forget the entities themselves."""


def forget_everything(store: Store, now: float) -> Obstacle | None:
    """Delete all history, entities and documents."""
    with store.transaction():
        for table in (*HISTORY_TABLES, "entities", "documents"):
            store.connection.execute(f"DELETE FROM {table}")
        store.reload()
        mark_forgotten(store, None, now)
        note_traces(store)
    return erase_traces(store)


def forget_entities(
    store: Store,
    entities: Sequence[Entity],
    now: float,
    allow_stop: Callable[[], None] = lambda: None,
) -> Obstacle | None:
    """Delete these entities, their history and all that was learned from them."""
    keys = [entity.key for entity in entities]
    uptime = store.entities.find(UPTIME)
    if uptime and any(source_of(entity) in MONITORS for entity in entities):
        keys.append(uptime.key)
    with store.transaction():
        for entity in entities:
            mark_forgotten(store, entity.entity_id, now)
        _request(store, Forgetting(tuple(keys)))
    return finish_forgetting(store, allow_stop)


def forget_period(
    store: Store,
    start: float,
    end: float,
    entities: Sequence[Entity] | None = None,
    allow_stop: Callable[[], None] = lambda: None,
) -> Obstacle | None:
    """Delete a period's history, for these entities or for all, and learn anew.

    The period becomes time that was not observed.
    """
    keys = store.entities if entities is None else [entity.key for entity in entities]
    with store.transaction():
        for entity_id in [None] if entities is None else [entity.entity_id for entity in entities]:
            mark_forgotten(store, entity_id, end)
        _request(store, Forgetting(tuple(keys), (start, end)))
    return finish_forgetting(store, allow_stop)


def is_forgetting(store: Store) -> bool:
    """Whether `finish_forgetting` has anything to do."""
    return bool(store.shelf(Forgetting) or store.shelf(Traces))


def finish_forgetting(
    store: Store, allow_stop: Callable[[], None] = lambda: None
) -> Obstacle | None:
    """Carry out every stored request, one entity at a time, and erase the traces."""
    try:
        commit_each(store, _delete_in_pieces(store), allow_stop)
    except (InterruptedWork, sqlite3.OperationalError) as error:
        raise refusal("forget_unfinished") from error
    return erase_traces(store)


def _request(store: Store, request: Forgetting) -> None:
    store.shelf(Forgetting)[stable_id(request.keys, request.period)] = request


def _delete_in_pieces(store: Store) -> Iterator[int]:
    for name, request in list(store.shelf(Forgetting).items()):
        for key in request.keys:
            if request.period:
                _cut_timeline(store, key, *request.period)
                _cut_readings(store, key, *request.period)
                _cut_appliance(store, key, *request.period)
            else:
                _delete_history(store, key)
            yield 0
        if request.period:
            forget_days(store, *request.period, {*request.keys})
            relearn(store, Spans.of([request.period]))
        else:
            drop_entities(store, request.keys)
        del store.shelf(Forgetting)[name]
        note_traces(store)
        yield 0


def drop_entities(store: Store, keys: Sequence[int]) -> None:
    """Delete entities, their history, and every document that rests on one of them."""
    for key in keys:
        drop_observations_of(store, key)
        _delete_history(store, key)
        store.connection.execute("DELETE FROM entities WHERE key = ?", (key,))
    store.write_shelves()
    store.connection.execute(
        """DELETE FROM documents WHERE EXISTS (
            SELECT 1 FROM json_each(entities) WHERE value IN (SELECT value FROM json_each(?)))""",
        (json.dumps(keys),),
    )
    store.reload()


def _delete_history(store: Store, key: int) -> None:
    for table in HISTORY_TABLES:
        store.connection.execute(f"DELETE FROM {table} WHERE entity = ?", (key,))


def _cut_timeline(store: Store, key: int, start: float, end: float) -> None:
    word_after = store.timeline.last_word(key, end)
    for stretch, level in store.timeline.seen(key, start, end):
        store.connection.execute(
            "DELETE FROM seen WHERE entity = ? AND start = ?", (key, millis(stretch.start))
        )
        rest = stretch._replace(end=start), Seen(end, stretch.end, word_after)
        store.timeline.add_seen(key, [part for part in rest if part.end > part.start], level)
    store.timeline.delete_events(key, start, end)
    store.details.delete(key, start, end)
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


def _cut_appliance(store: Store, key: int, start: float, end: float) -> None:
    """Blank the draw that was kept to learn from. The rules stay, but not when they changed."""
    if (pause := store.shelf(Pause).get(str(key))) and start <= pause.at <= end:
        del store.shelf(Pause)[str(key)]
    if (record := store.shelf(Appliance).get(str(key))) is None:
        return
    ends = record.learned_at - (np.cumsum(record.seconds[::-1], dtype=float)[::-1] - record.seconds)
    seconds, watts = record.seconds, record.watts
    if len(touched := np.flatnonzero((ends >= start) & (ends - seconds <= end))):
        before, after = slice(touched[0]), slice(touched[-1] + 1, None)
        seconds = np.concatenate([seconds[before], [seconds[touched].sum()], seconds[after]])
        watts = np.concatenate([watts[before], [np.nan], watts[after]])
    changed_at = tuple(start if start <= at <= end else at for at in record.changed_at)
    store.shelf(Appliance)[str(key)] = replace(
        record, seconds=seconds, watts=watts, changed_at=changed_at
    )
