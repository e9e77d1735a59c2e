"""Refuses what is no ordinary text file of a bearable size, before its content is read."""

import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ..model.messages import Message
from ..text import refusal
from .limits import MAX_LINE_CHARACTERS
from .refusals import unreadable

# How the files begin that people most often take for a history.
_MAGIC_NUMBERS = {
    b"PK\x03\x04": "file.zip",
    b"\xd0\xcf\x11\xe0": "file.spreadsheet",
    b"\x1f\x8b": "file.compressed",
    b"SQLite format": "file.database",
}


@contextmanager
def explaining_os_errors(path: Path) -> Iterator[None]:
    """Turn an OSError into a refusal that gives the whole path and the system's own words."""
    try:
        yield
    except OSError as error:
        cause = error.strerror.lower() if error.strerror else Message.of("file.cannot_be_read")
        raise refusal("unreadable_file", place=path, cause=cause) from error


def check_file(path: Path, limit_megabytes: int, bytes_before: int = 0) -> int:
    """Return the file's size, unless it is of the wrong kind or takes the total past the limit."""
    with explaining_os_errors(path):
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            key = "file.folder" if stat.S_ISDIR(status.st_mode) else "file.pipe"
            raise unreadable(path, None, Message.of(key))
        with path.open("rb") as file:
            start = file.read(max(map(len, _MAGIC_NUMBERS)))
    if bytes_before + status.st_size > limit_megabytes * 1_000_000:
        key = "file.too_large_together" if bytes_before else "file.too_large"
        raise unreadable(path, None, Message.of(key, limit=limit_megabytes))
    for magic_number, key in _MAGIC_NUMBERS.items():
        if start.startswith(magic_number):
            raise unreadable(path, None, Message.of(key))
    return status.st_size


def check_lines(path: Path, lines: Iterable[str]) -> None:
    """Refuse a file with a line that no history has."""
    for row, line in enumerate(lines, 1):
        if "\0" in line:
            raise unreadable(path, row, Message.of("file.zero_bytes"))
        if len(line) > MAX_LINE_CHARACTERS and len(line.rstrip("\n")) > MAX_LINE_CHARACTERS:
            cause = Message.of("file.long_line", limit=f"{MAX_LINE_CHARACTERS:,}")
            raise unreadable(path, row, cause)
