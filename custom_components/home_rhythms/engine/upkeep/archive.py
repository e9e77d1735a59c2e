"""Unpacks an export, and refuses a file that is not one. None of this touches the store."""

import errno
import json
import os
import shutil
import sqlite3
import struct
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ..model.errors import RhythmsError
from ..model.findings import Json
from ..model.messages import Message
from ..store import Store
from ..text import refusal
from .export import BLOCK_BYTES, SETTINGS_NAME, STORE_NAME
from .temporary import working_folder, writing_in

# Ten times what a very large home stores.
MAX_STORE_BYTES = 4 * 2**30
# Far more than any settings take. Both limits keep a small ZIP file from unpacking without end.
MAX_SETTINGS_BYTES = 2**22
# A store packs to between a half and a twentieth of its size, and zeros to a thousandth. Only a
# nearly empty one packs better, and that is smaller than the second limit.
MAX_PACKING_RATIO = 100
ANY_RATIO_UP_TO_BYTES = 2**24
# The start of SQLite's file header, up to the `user_version` that holds our format.
_HEADER = struct.Struct(">16s44xI")
_MAGIC = b"SQLite format 3\0"


def is_archive(path: Path) -> bool:
    """Whether a file is named like an export."""
    return path.suffix.lower() == ".zip"


@contextmanager
def open_export(
    path: Path, temporary: Path, allow_stop: Callable[[], None] = lambda: None
) -> Iterator[tuple[Store, Json]]:
    """A temporary copy of the exported store, and the settings that came with it.

    Raises OSError if the file cannot be read, or the `temporary` folder cannot be written.
    """
    with working_folder(temporary) as folder:
        copy = folder / STORE_NAME
        try:
            with zipfile.ZipFile(path) as archive:
                _check_members(path, archive)
                settings = json.loads(archive.read(SETTINGS_NAME))
                if not isinstance(settings, dict):
                    raise _refused(path, Message.of("export.not_an_object", name=SETTINGS_NAME))
                _unpack(archive, copy, temporary, allow_stop)
            with writing_in(temporary):
                exported = _open(path, copy)
        except (
            zipfile.BadZipFile,
            zlib.error,
            sqlite3.DatabaseError,  # Of the copy, so it is no fault of our own store.
            EOFError,
            KeyError,
            ValueError,
            RuntimeError,
        ) as error:
            raise _refused(path, str(error).strip('"')) from error
        with closing(exported):
            yield exported, settings


def _check_members(path: Path, archive: zipfile.ZipFile) -> None:
    """Refuse whatever can be told from an export without unpacking it."""
    for name, most in ((STORE_NAME, MAX_STORE_BYTES), (SETTINGS_NAME, MAX_SETTINGS_BYTES)):
        if name not in archive.namelist():
            raise _refused(path, Message.of("export.missing", name=name))
        if archive.getinfo(name).file_size > most:
            raise _refused(path, Message.of("export.too_large", name=name, most=most))
    with archive.open(STORE_NAME) as packed:
        magic, version = _HEADER.unpack(packed.read(_HEADER.size).ljust(_HEADER.size, b"\0"))
    if magic != _MAGIC:
        raise _refused(path, Message.of("export.no_database", name=STORE_NAME))
    if not version:
        raise _refused(path, Message.of("export.foreign", name=STORE_NAME))
    most = max(ANY_RATIO_UP_TO_BYTES, MAX_PACKING_RATIO * path.stat().st_size)
    if archive.getinfo(STORE_NAME).file_size > most:
        raise _refused(path, Message.of("export.mostly_empty", name=STORE_NAME))


def _unpack(
    archive: zipfile.ZipFile, copy: Path, temporary: Path, allow_stop: Callable[[], None]
) -> None:
    with writing_in(temporary):
        # As much again is needed to take it in. Filling the disk would stop Home Assistant too.
        if shutil.disk_usage(temporary).free < 2 * archive.getinfo(STORE_NAME).file_size:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    with archive.open(STORE_NAME) as packed:
        while block := packed.read(BLOCK_BYTES):
            allow_stop()
            with writing_in(temporary), copy.open("ab") as file:
                file.write(block)


def _open(path: Path, copy: Path) -> Store:
    with closing(sqlite3.connect(copy)) as connection:
        (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise _refused(path, Message.of("export.damaged"))
        tables = {table for table, _ in _columns(connection)}
    # Other programs number their formats too, so a high number alone means no newer release.
    if not {"entities", "documents"} <= tables:
        raise _refused(path, Message.of("export.foreign", name=STORE_NAME))
    exported = Store(copy)
    with closing(Store()) as empty:
        if _columns(empty.connection) <= _columns(exported.connection):
            return exported
    exported.close()
    raise _refused(path, Message.of("export.foreign", name=STORE_NAME))


def _columns(connection: sqlite3.Connection) -> set[tuple[str, str]]:
    return set(
        connection.execute(
            """SELECT owner.name, part.name FROM sqlite_schema AS owner,
            pragma_table_info(owner.name) AS part WHERE owner.type = 'table'"""
        )
    )


def _refused(path: Path, cause: Message | str) -> RhythmsError:
    return refusal("not_an_export", file=path.name, cause=cause)
