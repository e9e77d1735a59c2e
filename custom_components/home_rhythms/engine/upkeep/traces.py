"""Erases what deleted rows leave behind in the file's free space and in its log.

That can be held up for any length of time, so the need for it is stored with the deletion.
"""

import shutil
import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

from ..store import Store


class Obstacle(StrEnum):
    """Why traces are still there."""

    IN_USE = "in_use"
    NO_ROOM = "no_room"


@dataclass(frozen=True, slots=True)
class Traces:
    """There is one for as long as something that was forgotten may be read from the disk."""

    SHELF: ClassVar[str] = "forgotten_traces"
    FROM_USER: ClassVar[bool] = True

    rewritten: bool = False
    """The file has been rewritten into its log, which has still to be moved into place."""


def note_traces(store: Store) -> None:
    """Call it in the transaction that deletes."""
    store.shelf(Traces)["store"] = Traces()


def erase_traces(store: Store) -> Obstacle | None:
    """Erase any that were noted, or return why that must be tried again later."""
    if (traces := store.shelf(Traces).get("store")) is None:
        return None
    try:
        if not traces.rewritten:
            # The new file is first written to the log. Filling the disk would stop other programs.
            if store.path and shutil.disk_usage(store.path).free < store.size_bytes():
                return Obstacle.NO_ROOM
            store.scrub()
            with store.transaction():
                store.shelf(Traces)["store"] = Traces(rewritten=True)
        if not store.empty_log():
            return Obstacle.IN_USE
        with store.transaction():
            del store.shelf(Traces)["store"]
    except sqlite3.OperationalError as error:
        with suppress(sqlite3.OperationalError):  # Give back the room that the attempt took.
            store.empty_log()
        is_busy = error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
        return Obstacle.IN_USE if is_busy else Obstacle.NO_ROOM
    return None
