"""Finds a history table's header, and in it the columns."""

import csv
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ..model.messages import Message
from .refusals import quoted, unreadable
from .text import trimmed

ENTITY_ID = re.compile(r"[a-z_]+\.\w+")

# Of two that a line has equally often, the earlier is less likely to be part of a cell.
_SEPARATORS = "\t;|,"
# Far more than a header needs. The sniffer's time grows with the square of a line's length.
_SNIFFED_CHARACTERS = 1000
# Far more than any title, and few enough to refuse a file that is no history at once.
_TITLE_LINES_AT_MOST = 100
# Each column's names without case or punctuation, the best first.
_NAMES = {
    "entity_id": ("entityid", "entity"),
    "state": ("state", "value"),
    "last_changed": (
        "lastchanged", "lastupdated", "lastupdatedts", "timestamp", "datetime", "time",
    ),
}  # fmt: skip
# By domain, the column of the one attribute that the taxonomy reads.
_ATTRIBUTES = {"climate": "hvacaction", "cover": "currentposition", "event": "eventtype"}


class Layout(NamedTuple):
    """Which cell of a row holds what."""

    entity: int
    state: int
    time: int
    width: int
    attributes: dict[str, int]
    """By domain, the cell with the attribute that the taxonomy reads."""


@dataclass(frozen=True, slots=True)
class Header:
    """How a file's rows are laid out, and where they begin."""

    separator: str
    layout: Layout
    row: int
    """0 if the file has none."""
    title_rows: tuple[int, ...] = ()


def layout_of(cells: Sequence[str]) -> Layout | None:
    """The layout that the cells name, or None if they are no header."""
    names = _bare(cells)
    found = [_find(names, wanted) for wanted in _NAMES.values()]
    if min(found) < 0:
        return None
    attributes = {
        domain: names.index(name) for domain, name in _ATTRIBUTES.items() if name in names
    }
    return Layout(found[0], found[1], found[2], len(cells), attributes)


def find_header(path: Path, lines: Iterable[str]) -> Header:
    """Find the header below any title. A file that begins with a row of history needs none."""
    filled = ((row, line) for row, line in enumerate(lines, 1) if trimmed(line).strip(_SEPARATORS))
    first_lines = dict(islice(filled, _TITLE_LINES_AT_MOST))
    if not first_lines:
        raise unreadable(path, None, Message.of("file.empty"))
    titles: dict[int, list[str]] = {}
    for row, line in first_lines.items():
        separator = _separator_of(line)
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        if layout := layout_of(cells):
            return Header(separator, layout, row, tuple(titles))
        if not titles and len(cells) == 3 and ENTITY_ID.fullmatch(trimmed(cells[0]).lower()):
            return Header(separator, Layout(0, 1, 2, 3, {}), 0)
        titles[row] = _bare(cells)
    for row, names in titles.items():
        missing = [column for column, wanted in _NAMES.items() if _find(names, wanted) < 0]
        if len(missing) == 1:
            raise unreadable(path, row, Message.of("table.no_column", column=missing[0]))
    row = min(first_lines)
    cause = Message.of("table.no_header", line=quoted(first_lines[row].strip()))
    raise unreadable(path, row, cause)


def _separator_of(line: str) -> str:
    """From one line, because a title or ragged rows would mislead the sniffer."""
    sniffer = csv.Sniffer()
    # It would prefer the comma, which may be only a decimal comma or part of a column's name.
    sniffer.preferred = sorted(_SEPARATORS, key=line.count, reverse=True)
    try:
        return sniffer.sniff(line[:_SNIFFED_CHARACTERS], _SEPARATORS).delimiter
    except csv.Error:  # The line has one cell.
        return ","


def _bare(cells: Sequence[str]) -> list[str]:
    return [re.sub(r"[^a-z]", "", cell.lower()) for cell in cells]


def _find(names: list[str], wanted: Sequence[str]) -> int:
    return next((names.index(name) for name in wanted if name in names), -1)
