"""Reads one history file into a column for each entity."""

import csv
import re
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, tzinfo
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from ..model.clock import DAY
from ..model.errors import RhythmsError
from ..model.messages import Message
from .files import check_lines
from .header import ENTITY_ID, find_header, layout_of
from .limits import EARLIEST, LATEST, MAX_ENTITIES, MAX_SPAN_SECONDS, MAX_SPAN_YEARS
from .notes import FileNotes
from .refusals import quoted, unreadable
from .text import encoding_of, trimmed
from .time_column import TimeColumn

if TYPE_CHECKING:
    from _csv import Reader

_EPOCH = datetime.fromtimestamp(0, UTC)
# A time this close to those already read cannot be a mistyped year.
_SPAN_SLACK_SECONDS = DAY
# A line that begins with an entity id or a time, and then a separator.
_ROW_INSIDE_A_CELL = re.compile(r'\n(?: *"?[a-z_]+\.\w+"? *|[^\n\0]*\d:\d\d[^\n\0]{0,20})[,;\t|]')


@dataclass(slots=True)
class Column:
    """One entity's rows, in the order of the file."""

    times: "array[float]" = field(default_factory=lambda: array("d"))
    states: list[str] = field(default_factory=list)
    attributes: list[str | None] = field(default_factory=list)
    """Empty unless the entity's domain has an attribute that counts."""


class Table:
    """One history file, which is read when this is made.

    A row whose entity, state and spelling of time have been met before takes a fast path. Any
    other is cleaned and checked by `_take`.
    """

    def __init__(self, path: Path, zone: tzinfo, date_order: str | None) -> None:
        self.path = path
        self.columns: dict[str, Column] = {}
        self.first_rows: dict[str, int] = {}
        """By state, the first row that has it."""
        self.start, self.end = LATEST + DAY, EARLIEST - DAY
        self.notes = FileNotes(path)
        self._times = TimeColumn(zone, date_order, self.notes, self._time_texts)
        # For the fast path: the column and the cleaned state, by a cell's raw text.
        self._known_columns: dict[str, Column] = {}
        self._known_states: dict[str, str] = {}
        self._encoding = encoding_of(path)
        with path.open(encoding=self._encoding) as file:
            check_lines(path, file)
            file.seek(0)
            self._header = find_header(path, file)
        self._layout = self._header.layout
        if self._encoding == "cp1252":
            self.notes.add("file_note.windows_1252")
        if not self._header.row:
            self.notes.add("file_note.no_header")
        for row in self._header.title_rows:
            self.notes.add("file_note.title", row)
        self._read()
        if not self.columns:
            raise self._refusal(None, "table.no_rows")

    def _read(self) -> None:
        # This loop is most of the time that reading takes, so it works on local names.
        columns, states, hours = self._known_columns, self._known_states, self._times.known_hours
        from_iso, in_known_hour = datetime.fromisoformat, self._times.read_in_known_hour
        entity_at, state_at, time_at, width, _ = self._layout
        start, end = self.start, self.end
        with self._rows() as rows:
            for cells in rows:
                try:
                    column, state = columns[cells[entity_at]], states[cells[state_at]]
                    if hours:
                        moment = in_known_hour(cells[time_at])
                    else:
                        moment = (from_iso(cells[time_at]) - _EPOCH).total_seconds()
                except (LookupError, ValueError, TypeError):
                    pass
                else:
                    if start <= moment <= end and (
                        len(cells) == 3 or (len(cells) <= width and "\n" not in "".join(cells))
                    ):
                        column.times.append(moment)
                        column.states.append(state)
                        continue
                self._take(self._first_line(rows.line_num, cells), cells)
                entity_at, state_at, time_at, width, _ = self._layout
                # Without slack, each row of a file in order of time would leave the fast path.
                start, end = self.start - _SPAN_SLACK_SECONDS, self.end + _SPAN_SLACK_SECONDS
        for column in self.columns.values():
            times = np.frombuffer(column.times)
            self.start = min(self.start, float(times.min().round(3)))
            self.end = max(self.end, float(times.max().round(3)))

    @contextmanager
    def _rows(self) -> Iterator["Reader"]:
        """The rows below the header."""
        with self.path.open(encoding=self._encoding) as file:
            rows = csv.reader(
                islice(file, self._header.row, None),
                delimiter=self._header.separator,
                skipinitialspace=True,
            )
            try:
                yield rows
            except csv.Error:
                row = self._header.row + rows.line_num
                raise self._refusal(row, "table.open_quote_above") from None

    def _first_line(self, last_line: int, cells: list[str]) -> int:
        """The line on which a row begins. A quoted cell may span lines, but not hold other rows."""
        text = "\0".join(cells)
        row = self._header.row + last_line - text.removesuffix("\n").count("\n")
        if _ROW_INSIDE_A_CELL.search(text):
            raise self._refusal(row, "table.open_quote")
        return row

    def _time_texts(self) -> Iterator[str]:
        at = self._layout.time
        with self._rows() as rows:
            yield from (trimmed(cells[at]) for cells in rows if at < len(cells))

    def _take(self, row: int, raw: list[str]) -> None:
        layout, cells = self._layout, [trimmed(cell) for cell in raw]
        if not any(cells):
            return
        entity_id = cells[layout.entity].lower() if layout.entity < len(cells) else ""
        if not ENTITY_ID.fullmatch(entity_id):
            self._pass_over(row, cells, entity_id)
            return
        if len(cells) <= max(layout.state, layout.time):
            missing = "last_changed" if len(cells) <= layout.time else "state"
            raise self._refusal(row, "table.short_row", column=missing)
        if any(cells[layout.width :]):
            after = layout.state + 1
            if after in (layout.width, layout.time) and cells[after].isdigit():
                raise self._refusal(row, "table.split_state")
            self.notes.add("file_note.extra_cells", row)
        column = self._column(row, entity_id)
        moment = self._times.read(row, raw[layout.time], column.times[-1] if column.times else None)
        self._extend_span(row, moment, cells[layout.time])
        state = cells[layout.state].lower()
        state = self._known_states[raw[layout.state]] = self._known_states.setdefault(state, state)
        self.first_rows.setdefault(state, row)
        column.times.append(moment)
        column.states.append(state)
        if (at := layout.attributes.get(entity_id.partition(".")[0])) is None:
            self._known_columns[raw[layout.entity]] = column
        else:
            column.attributes += [None] * (len(column.states) - len(column.attributes) - 1)
            column.attributes.append((cells[at].lower() or None) if at < len(cells) else None)

    def _pass_over(self, row: int, cells: list[str], entity_id: str) -> None:
        if layout := layout_of(cells):  # Several downloads, joined into one file.
            self._layout = layout
            self._known_columns.clear()
        elif cells[0].startswith("#"):
            self.notes.add("file_note.comment", row)
        elif entity_id:
            raise self._refusal(row, "table.not_an_entity_id", value=quoted(entity_id))
        else:
            raise self._refusal(row, "table.no_entity_id")

    def _column(self, row: int, entity_id: str) -> Column:
        if entity_id not in self.columns:
            if len(self.columns) == MAX_ENTITIES:
                raise self._refusal(row, "table.too_many_entities", limit=f"{MAX_ENTITIES:,}")
            self.columns[entity_id] = Column()
        return self.columns[entity_id]

    def _extend_span(self, row: int, moment: float, text: str) -> None:
        moment = round(moment, 3)
        self.start, self.end = min(self.start, moment), max(self.end, moment)
        if self.end - self.start > MAX_SPAN_SECONDS:
            raise self._refusal(row, "table.too_long", value=quoted(text), years=MAX_SPAN_YEARS)

    def _refusal(self, row: int | None, key: str, **values: object) -> RhythmsError:
        return unreadable(self.path, row, Message.of(key, **values))
