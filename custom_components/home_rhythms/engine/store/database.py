"""One open store."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .damage import Damage
from .details import Details
from .documents import D, Shelf, write_rows
from .entities import Entities
from .readings import Readings
from .schema import prepare
from .timeline import Timeline

# Long enough for a backup tool's read, short enough not to hold up a shutdown.
LOCK_WAIT_SECONDS = 2.0

_Shelves = dict[str, Shelf[Any]]


class Store:
    """The file, or with no path a store in memory. One thread at a time may use it."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self.damage = Damage()
        self.connection = sqlite3.connect(
            path or ":memory:", timeout=LOCK_WAIT_SECONDS, check_same_thread=False
        )
        try:
            prepare(self.connection)
            self.entities = Entities(self.connection, self.damage)
        except BaseException:
            self.connection.close()
            raise
        self.timeline = Timeline(self.connection, lambda key: self.entities.get(key))
        self.readings = Readings(self.connection, self.damage)
        self.details = Details(self.connection)
        self._shelves: _Shelves = {}
        self._drafts: list[_Shelves] = []
        """The open transaction's own copies of shelves, and then those of each `attempt` in it."""

    def shelf(self, kind: type[D]) -> Shelf[D]:
        """The documents of one kind. A transaction has its own copy until it commits."""
        return self._shelf(kind, len(self._drafts))

    @contextmanager
    def transaction(self, allow_stop: Callable[[], None] = lambda: None) -> Iterator[None]:
        """Keep all changes made inside or, after any exception, none. An inner one joins the outer.

        Changed documents are written only at the end, with `allow_stop` called as each is encoded.
        """
        if self._drafts:
            yield
            return
        self._drafts.append({})
        try:
            yield
            self.write_shelves(allow_stop)
            self.connection.commit()
        except BaseException:
            self.connection.rollback()
            self.reload()
            raise
        finally:
            self._drafts.pop()

    def never_commit(self) -> None:
        """Open a transaction that all later ones join, for a store that will be thrown away.

        No document is ever encoded then, which spares a replay much of its time and memory.
        """
        self._drafts.append({})

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Inside a transaction: after an exception, drop the changes to documents made here."""
        drafts: _Shelves = {}
        self._drafts.append(drafts)
        try:
            yield
        finally:
            self._drafts.pop()
        for draft in drafts.values():
            self.shelf(draft.kind).take_changes(draft)

    @property
    def can_be_interrupted(self) -> bool:
        """Whether another job could commit now without committing part of the present one."""
        return not self.connection.in_transaction

    @contextmanager
    def interrupted(self) -> Iterator[None]:
        """Set the open transaction's documents aside, so that another job can use the store.

        If both change one document, the transaction that was set aside has the last word.
        """
        if not self.can_be_interrupted:
            raise RuntimeError("The open transaction has already written to the file")
        set_aside, self._drafts = self._drafts, []
        try:
            yield
        finally:
            self._drafts = set_aside

    def write_shelves(self, allow_stop: Callable[[], None] = lambda: None) -> None:
        """Write the changed documents to their table, without committing."""
        drafts = [draft for shelves in self._drafts for draft in shelves.values()]
        rows = []
        for shelf in (*self._shelves.values(), *drafts):
            for row in shelf.changed_rows():
                rows.append(row)
                allow_stop()
        for draft in drafts:
            self._shelf(draft.kind, 0).take_changes(draft)
        for shelf in self._shelves.values():
            shelf.forget_changes()
        write_rows(self.connection, rows)

    def reload(self) -> None:
        """Drop what is held in memory, after the tables were changed directly."""
        for shelves in (self._shelves, *self._drafts):
            shelves.clear()
        self.entities = Entities(self.connection, self.damage)

    def scrub(self) -> None:
        """Rewrite the file, so that nothing deleted lingers in it or in its log."""
        self.connection.execute("VACUUM")
        self.empty_log()

    def empty_log(self) -> bool:
        """Move the write-ahead log into the file. Returns False at once if a reader needs it."""
        (wait,) = self.connection.execute("PRAGMA busy_timeout").fetchone()
        self.connection.execute("PRAGMA busy_timeout = 0")
        try:
            return not self.connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        finally:
            self.connection.execute(f"PRAGMA busy_timeout = {wait}")

    def size_bytes(self) -> int:
        """The size of the database, without its write-ahead log."""
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return int(self.connection.execute(query).fetchone()[0])

    def close(self) -> None:
        self.connection.close()

    def _shelf(self, kind: type[D], depth: int) -> Shelf[D]:
        shelves = self._drafts[depth - 1] if depth else self._shelves
        if kind.SHELF not in shelves:
            shelves[kind.SHELF] = (
                self._shelf(kind, depth - 1).draft()
                if depth
                else Shelf.read(self.connection, kind, self.damage)
            )
        return shelves[kind.SHELF]
