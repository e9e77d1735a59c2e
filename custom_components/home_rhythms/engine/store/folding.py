"""Moves what live batches wrote to each entity's own rows, once a day.

History is kept in order of entity, which suits reading. But SQLite writes whole pages, so a batch
that added to every entity's rows would write a page for each, every five minutes, and wear an SD
card out. Live batches go to the `recent_` tables, which are in order of time, so that one batch
shares a few pages. `Timeline` and `Readings` read both, so only SQL of its own can tell.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from ..model.clock import DAY, HOUR
from ..model.readings import SLOT_SECONDS
from .database import Store

T = TypeVar("T")

# A fold writes a page or two for each entity, and reading slows a little with each unfolded hour.
FOLD_AFTER_SECONDS = 1 * DAY
# Few enough for a piece to hold up no deadline. Smaller pieces would write shared pages more often.
ENTITIES_PER_PIECE = 150


def fold_if_due(store: Store, allow_stop: Callable[[], None]) -> None:
    """Fold, if the recent rows span a day. It needs no clock, so a wrong one cannot prevent it."""
    if (extent := recent_extent(store)) and extent[1] - extent[0] >= FOLD_AFTER_SECONDS:
        fold(store, allow_stop)


def fold(store: Store, allow_stop: Callable[[], None]) -> None:
    """Move all recent events and readings, in transactions that each leave the store whole."""
    rows = store.connection.execute(
        "SELECT entity FROM recent_events UNION SELECT entity FROM recent_readings"
    )
    # In order of key, each piece empties its own pages of the recent tables.
    for piece in pieces(sorted(key for (key,) in rows), ENTITIES_PER_PIECE, allow_stop):
        with store.transaction():
            for key in piece:
                store.timeline.fold(key)
                store.readings.fold(key)


def pieces(work: Sequence[T], size: int, allow_stop: Callable[[], None]) -> Iterator[Sequence[T]]:
    """Long work in pieces of this size, with `allow_stop` called before each."""
    for first in range(0, len(work), size):
        allow_stop()
        yield work[first : first + size]


def recent_extent(store: Store) -> tuple[float, float] | None:
    """When the first and the last hour or slot with recent rows begin, or None without any."""
    # SQLite looks up a minimum or maximum in the index only if a query asks for nothing else.
    row = store.connection.execute(
        """SELECT
        (SELECT min(hour) FROM recent_events) * :hour,
        (SELECT max(hour) FROM recent_events) * :hour,
        (SELECT min(slot) FROM recent_readings) * :slot,
        (SELECT max(slot) FROM recent_readings) * :slot""",
        {"hour": HOUR, "slot": SLOT_SECONDS},
    ).fetchone()
    moments = [moment for moment in row if moment is not None]
    return (min(moments), max(moments)) if moments else None
