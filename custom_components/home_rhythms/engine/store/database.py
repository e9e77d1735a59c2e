"""One open store."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .documents import D, Shelf
from .entities import Entities
from .readings import Readings
from .schema import prepare
from .timeline import Timeline

# Long enough for a backup tool's read, short enough not to hold up a shutdown.
LOCK_WAIT_SECONDS = 2.0


class Store:
    """The file, or with no path a store in memory. One thread at a time may use it."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self.connection = sqlite3.connect(
            path or ":memory:", timeout=LOCK_WAIT_SECONDS, check_same_thread=False
        )
        try:
            prepare(self.connection)
            self.entities = Entities(self.connection)
        except BaseException:
            self.connection.close()
            raise
        self.timeline = Timeline(self.connection)
        self.readings = Readings(self.connection)
        self._shelves: dict[str, Shelf[Any]] = {}

    def shelf(self, kind: type[D]) -> Shelf[D]:
        """The documents of one kind, read from the file on first use."""
        if kind.SHELF not in self._shelves:
            self._shelves[kind.SHELF] = Shelf(self.connection, kind)
        return self._shelves[kind.SHELF]

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Keep all changes made inside or, after any exception, none."""
        try:
            yield
            self.write_shelves()
            self.connection.commit()
        except BaseException:
            self.connection.rollback()
            self.reload()
            raise

    def write_shelves(self) -> None:
        """Write the changed documents to their table, without committing."""
        for shelf in self._shelves.values():
            shelf.write()

    def reload(self) -> None:
        """Drop what is held in memory, after the tables were changed directly."""
        self._shelves.clear()
        self.entities = Entities(self.connection)

    def scrub(self) -> None:
        """Rewrite the file, so that nothing deleted lingers in it or in its log."""
        self.connection.execute("VACUUM")
        self.connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def size_bytes(self) -> int:
        """The size of the database, without its write-ahead log."""
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return int(self.connection.execute(query).fetchone()[0])

    def close(self) -> None:
        self.connection.close()
