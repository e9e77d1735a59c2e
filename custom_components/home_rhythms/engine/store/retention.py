"""Keeps the file's size bounded: recent detail, older summaries."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from ..model.clock import DAY, HOUR
from ..model.spans import Spans
from .database import Store
from .folding import fold, pieces, recent_extent
from .timeline import millis

# Baselines rest on the last weeks, so older readings are needed only by the hour.
DETAILED_READING_DAYS = 70
# Only suggestions read the details of events, and they look back less far than this.
DETAIL_DAYS = 100
# Enough occasions to recognise a rhythm of any period, and the same cost for every event type.
ARCHIVED_DAYS_PER_EVENT_TYPE = 48
# The archive knows days only, so shorter holes in observed time mean nothing to it.
ARCHIVE_BRIDGE_SECONDS = 20 * HOUR
# How much one transaction takes on: some tens of milliseconds' worth, which holds up no deadline.
_DAYS_PER_PIECE = 100
_ENTITIES_PER_PIECE = 25
_DELETE_READINGS = "DELETE FROM readings WHERE day < ?"


@dataclass(frozen=True, slots=True)
class Retained:
    """Events before `since` have been summarised."""

    SHELF: ClassVar[str] = "retained"
    FROM_USER: ClassVar[bool] = True

    since: float


def kept_since(store: Store) -> float:
    """The moment before which events were summarised, or minus infinity if none were."""
    retained = store.shelf(Retained).get("events")
    return -np.inf if retained is None else retained.since


def prune(store: Store, now: float, retention_days: int, allow_stop: Callable[[], None]) -> None:
    """Summarise old readings and events, and delete what is past the retention.

    It commits piece by piece. What an interruption leaves undone, the next call does.
    """
    today = int(now // DAY)
    cutoff = float((today - retention_days) * DAY)
    detailed_from = today - DETAILED_READING_DAYS
    # Only after a long downtime is anything this old still unfolded.
    if (recent := recent_extent(store)) and recent[0] < max(cutoff, detailed_from * DAY):
        fold(store, allow_stop)
    for days in pieces(store.readings.detailed_days(detailed_from), _DAYS_PER_PIECE, allow_stop):
        with store.transaction():
            for key, day in days:
                store.readings.coarsen(key, day)
    with store.transaction():
        store.details.delete_before(max(cutoff, (today - DETAIL_DAYS) * DAY))
    extent = store.timeline.extent()
    if extent is None or extent[0] >= cutoff:
        with store.transaction():  # Seeded readings can be older than all observed time.
            store.connection.execute(_DELETE_READINGS, (today - retention_days,))
        return
    with store.transaction():
        # The mark comes first, so that no summarised day is ever taken for a silent one.
        store.shelf(Retained)["events"] = Retained(max(cutoff, kept_since(store)))
        store.connection.execute(_DELETE_READINGS, (today - retention_days,))
    for keys in pieces(sorted(store.entities), _ENTITIES_PER_PIECE, allow_stop):
        with store.transaction():
            for key in keys:
                _archive_events(store, key, cutoff)
                _merge_seen(store, key, cutoff)


def _archive_events(store: Store, key: int, cutoff: float) -> None:
    """Reduce the events before the cutoff to a first time and a count for each word and day."""
    values = {"key": key, "cutoff": millis(cutoff), "most": ARCHIVED_DAYS_PER_EVENT_TYPE}
    word = store.timeline.last_word(key, cutoff - 0.001)
    moved = store.connection.execute(
        """INSERT OR IGNORE INTO archive SELECT entity, word, min(at), count(*) FROM events
        WHERE entity = :key AND at < :cutoff GROUP BY word, at / 86400000""",
        values,
    )
    store.connection.execute("DELETE FROM events WHERE entity = :key AND at < :cutoff", values)
    if moved.rowcount:
        # The state that the last of those events set may hold to this day.
        store.connection.execute(
            """UPDATE seen SET word = :word WHERE entity = :key
            AND start = (SELECT max(start) FROM seen WHERE entity = :key AND start < :cutoff)""",
            values | {"word": store.timeline.vocabulary(key).code(word)},
        )
        store.connection.execute(
            """DELETE FROM archive WHERE entity = :key AND (word, at) IN (
                SELECT word, at FROM (
                    SELECT word, at, row_number() OVER (PARTITION BY word ORDER BY at DESC) AS age
                    FROM archive WHERE entity = :key)
                WHERE age > :most)""",
            values,
        )


def _merge_seen(store: Store, key: int, cutoff: float) -> None:
    """Join the stretches of observed time before the cutoff, across short holes."""
    old = [row for row in store.timeline.seen(key, -np.inf, cutoff) if row[0].end < cutoff]
    merged = Spans.of(seen[:2] for seen, _ in old).bridged(ARCHIVE_BRIDGE_SECONDS)
    if len(merged) == len(old):
        return
    store.timeline.delete_seen(key, before=cutoff)
    for start, end in merged:
        parts = [row for row in old if start <= row[0].start < end]
        level = min(level for _, level in parts)
        store.timeline.add_seen(key, [parts[0][0]._replace(end=end)], level)
