"""The temporary files of exports and imports, kept where a later start can find them.

They hold the whole history, and a process that is killed cannot delete them itself.
"""

import errno
import os
import secrets
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from ..text import speaker

# In a working folder, this file holds the path of a draft that lies elsewhere.
_DRAFT_NOTE = "draft_path"
_DRAFT_PREFIX = ".home_rhythms-"
_WRITE_ERRORS = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)


@contextmanager
def working_folder(root: Path) -> Iterator[Path]:
    """A new folder inside `root`, which is deleted afterwards."""
    with writing_in(root):
        root.mkdir(parents=True, exist_ok=True)
        folder = TemporaryDirectory(dir=root, ignore_cleanup_errors=True)
    with folder as name:
        yield Path(name)


@contextmanager
def writing_in(root: Path) -> Iterator[None]:
    """Make a failure to write a temporary file an OSError that says where that file was."""
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        if isinstance(error, sqlite3.Error) and error.sqlite_errorcode & 0xFF not in _WRITE_ERRORS:
            raise
        cause = getattr(error, "strerror", None) or str(error)
        message = speaker().say("export.no_working_copy", folder=root, cause=cause)
        raise OSError(errno.EIO, message) from error


@contextmanager
def draft_beside(target: Path, folder: Path) -> Iterator[Path]:
    """A name on the target's own drive, noted in a working folder, and unused afterwards."""
    draft = target.with_name(f"{_DRAFT_PREFIX}{secrets.token_hex(8)}.part")
    with writing_in(folder.parent), (folder / _DRAFT_NOTE).open("wb") as note:
        note.write(os.fsencode(draft.absolute()))
        note.flush()
        os.fsync(note.fileno())
    try:
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def sweep(root: Path) -> None:
    """Delete every working folder, and the drafts that they name."""
    for note in root.glob(f"*/{_DRAFT_NOTE}"):
        with suppress(OSError, ValueError):
            draft = Path(os.fsdecode(note.read_bytes()))
            if draft.name.startswith(_DRAFT_PREFIX):
                draft.unlink()
    shutil.rmtree(root, ignore_errors=True)
