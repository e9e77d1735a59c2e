"""Finds out how a text file is encoded, and that it is one."""

import codecs
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..model.errors import RhythmsError
from .limits import MAX_LINE_CHARACTERS
from .messages import refusal

WINDOWS = "cp1252"
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_NOT_TEXT = {
    b"PK\x03\x04": "a spreadsheet or a zip archive; save it as CSV",
    b"\xd0\xcf\x11\xe0": "a spreadsheet; save it as CSV",
    b"\x1f\x8b": "compressed; unpack it first",
    b"SQLite format": "a database; download a CSV file from the History page instead",
}
_PADDING = " \t\r\n\xa0\u202f\u200b\ufeff\x1a"


def trimmed(cell: str) -> str:
    """Without padding, which includes the marks that joining files leaves inside them."""
    return cell.strip(_PADDING)


@contextmanager
def explaining_os_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = (error.strerror or "it cannot be read").lower()
        raise RhythmsError(
            "unreadable_file", f"{path}: {cause}", place=path, cause=cause
        ) from error


def check_size(path: Path, limit_megabytes: int, bytes_before: int = 0) -> int:
    """Return the file's size, unless it is no ordinary file or takes the total past the limit."""
    with explaining_os_errors(path):
        status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        kind = "a folder" if stat.S_ISDIR(status.st_mode) else "a pipe or a device"
        raise refusal(path, None, f"this is {kind}, not a file")
    if bytes_before + status.st_size > limit_megabytes * 1_000_000:
        subject = "the files together are" if bytes_before else "the file is"
        raise refusal(path, None, f"{subject} larger than the limit of {limit_megabytes} MB")
    return status.st_size


def encoding_of(path: Path, line_limit: int = MAX_LINE_CHARACTERS) -> str:
    """The first likely encoding in which the whole file is text, with lines within the limit."""
    with path.open("rb") as file:
        head = file.read(64)
    for mark, what in _NOT_TEXT.items():
        if head.startswith(mark):
            raise refusal(path, None, f"the file is {what}")
    for encoding in _candidates(head):
        try:
            _check_lines(path, encoding, line_limit)
        except UnicodeError:
            continue
        return encoding
    raise refusal(path, None, "the file is cut short or is not text; save it as UTF-8")


def _candidates(head: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return (encoding,)
    # In UTF-16, every other byte of Latin text is zero.
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if abs(even - odd) > len(head) // 4:
        return ("utf-16-be" if even > odd else "utf-16-le",)
    return "utf-8-sig", WINDOWS, "latin-1"


def _check_lines(path: Path, encoding: str, line_limit: int) -> None:
    row, length = 1, 0
    with path.open(encoding=encoding) as file:
        # No line inside a piece can be too long, so only those across pieces are measured.
        while piece := file.read(line_limit):
            if (zero := piece.find("\0")) >= 0:
                row += piece.count("\n", 0, zero)
                raise refusal(path, row, "there are zero bytes, so the file is damaged or not text")
            first, last = piece.find("\n"), piece.rfind("\n")
            length += len(piece) if first < 0 else first
            if length > line_limit:
                raise refusal(path, row, f"the line is over the limit of {line_limit:,} characters")
            if last >= 0:
                row, length = row + piece.count("\n"), len(piece) - last - 1
