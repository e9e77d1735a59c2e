"""Finds a history table's header, and in it the columns."""

import csv
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from .messages import quoted, refusal
from .text import trimmed

ENTITY_ID = re.compile(r"[a-z_]+\.\w+")

_DELIMITERS = ",;\t|"
_TITLE_LINES_AT_MOST = 100
# Each column's names without case or punctuation, the best first.
_NAMES = {
    "entity_id": ("entityid", "entity"),
    "state": ("state", "value"),
    "last_changed": (
        "lastchanged", "lastupdated", "lastupdatedts", "timestamp", "datetime", "time",
    ),
}  # fmt: skip
_ATTRIBUTES = {"climate": "hvacaction", "cover": "currentposition"}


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
    delimiter: str
    layout: Layout
    row: int
    """0 if the file has none."""
    title_rows: tuple[int, ...] = ()


def layout_of(cells: Sequence[str]) -> Layout | None:
    """None unless the cells are a header."""
    names = _names(cells)
    found = [_find(names, wanted) for wanted in _NAMES.values()]
    if min(found) < 0:
        return None
    attributes = {
        domain: names.index(name) for domain, name in _ATTRIBUTES.items() if name in names
    }
    return Layout(found[0], found[1], found[2], len(cells), attributes)


def find_header(path: Path, lines: Iterable[str]) -> Header:
    filled = ((row, line) for row, line in enumerate(lines, 1) if trimmed(line).strip(_DELIMITERS))
    first_lines = list(islice(filled, _TITLE_LINES_AT_MOST))
    if not first_lines:
        raise refusal(path, None, "the file is empty")
    for index, (row, line) in enumerate(first_lines):
        for delimiter, cells in _splits(line):
            if layout := layout_of(cells):
                return Header(delimiter, layout, row, tuple(n for n, _ in first_lines[:index]))
            if not index and len(cells) == 3 and ENTITY_ID.fullmatch(trimmed(cells[0]).lower()):
                return Header(delimiter, Layout(0, 1, 2, 3, {}), 0)
    for row, line in first_lines:
        for _, cells in _splits(line):
            names = _names(cells)
            missing = [name for name, wanted in _NAMES.items() if _find(names, wanted) < 0]
            if len(missing) == 1:
                raise refusal(path, row, f"the header has no column {missing[0]}")
    row, line = first_lines[0]
    raise refusal(path, row, f"expected the header {','.join(_NAMES)}, not {quoted(line.strip())}")


def _splits(line: str) -> list[tuple[str, list[str]]]:
    return [
        (delimiter, next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)))
        for delimiter in _DELIMITERS
    ]


def _names(cells: Sequence[str]) -> list[str]:
    return [re.sub(r"[^a-z]", "", cell.lower()) for cell in cells]


def _find(names: list[str], wanted: Sequence[str]) -> int:
    return next((names.index(name) for name in wanted if name in names), -1)
