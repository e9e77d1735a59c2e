"""The store as a file in the configuration folder. Everything here blocks."""

import sqlite3
from datetime import datetime
from pathlib import Path

from ..engine.store import Store
from .health import StoreFault

# The files that SQLite keeps beside a database in write-ahead log (WAL) mode.
_COMPANIONS = ("-wal", "-shm")
_SQLITE_CHECKPOINT_PAGES = 1000  # SQLite's own default.
_FAULTS = {
    sqlite3.SQLITE_FULL: StoreFault.FULL,
    sqlite3.SQLITE_BUSY: StoreFault.LOCKED,
    sqlite3.SQLITE_LOCKED: StoreFault.LOCKED,
    sqlite3.SQLITE_IOERR: StoreFault.UNWRITABLE,
    sqlite3.SQLITE_READONLY: StoreFault.UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: StoreFault.UNWRITABLE,
    sqlite3.SQLITE_PERM: StoreFault.UNWRITABLE,
    sqlite3.SQLITE_CORRUPT: StoreFault.CORRUPT,
    sqlite3.SQLITE_NOTADB: StoreFault.CORRUPT,
}


def fault_of(error: sqlite3.Error) -> StoreFault | None:
    """Return what is wrong with the file, or None if the error is a bug of ours."""
    # The low byte of an extended result code is the primary one.
    return _FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)


def set_aside(path: Path, at: datetime) -> str:
    """Move a damaged store out of the way, and return its new name."""
    name = f"{path.name}.corrupt-{at:%Y%m%d-%H%M%S-%f}"
    for suffix in (*_COMPANIONS, ""):
        if (part := path.with_name(path.name + suffix)).exists():
            part.rename(path.with_name(name + suffix))
    return name


def delete(path: Path) -> None:
    """Delete the store's files."""
    for suffix in ("", *_COMPANIONS):
        path.with_name(path.name + suffix).unlink(missing_ok=True)


def pause_checkpoints(store: Store, paused: bool) -> None:
    """Keep the main file unchanged while a backup copies it, or let it change again.

    Writes go on meanwhile. They only lengthen the write-ahead log, which is valid wherever a copy
    of it ends.
    """
    pages = 0 if paused else _SQLITE_CHECKPOINT_PAGES
    store.connection.execute(f"PRAGMA wal_autocheckpoint = {pages}")
    store.connection.setconfig(sqlite3.SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, paused)


def checkpoint(store: Store) -> None:
    """Move everything from the write-ahead log into the main file."""
    store.connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
