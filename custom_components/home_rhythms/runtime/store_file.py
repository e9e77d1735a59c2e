"""The store as a file in the configuration folder. Everything here blocks."""

import sqlite3
from datetime import datetime
from pathlib import Path

from ..engine.store import Store
from .health import StoreFault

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
    """What is wrong with the file, or None if the error is one of our own making."""
    return _FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)


def set_aside(path: Path, at: datetime) -> str:
    """Move a damaged store out of the way, and return its new name."""
    name = f"{path.name}.corrupt-{at:%Y%m%d-%H%M%S-%f}"
    for suffix in (*_COMPANIONS, ""):
        if (part := path.with_name(path.name + suffix)).exists():
            part.rename(path.with_name(name + suffix))
    return name


def delete(path: Path) -> None:
    for suffix in ("", *_COMPANIONS):
        path.with_name(path.name + suffix).unlink(missing_ok=True)


def hold_still(store: Store, held: bool) -> None:
    """Keep the main file unchanged while a backup copies it, or let it change again.

    Writes go on meanwhile. They are only appended to the log, any beginning of which is valid.
    """
    pages = 0 if held else _SQLITE_CHECKPOINT_PAGES
    store.connection.execute(f"PRAGMA wal_autocheckpoint = {pages}")
    store.connection.setconfig(sqlite3.SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, held)


def empty_log(store: Store) -> None:
    store.connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
