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
from .header import ENTITY_ID, find_header, layout_of
from .limits import EARLIEST, LATEST, MAX_ENTITIES, MAX_SPAN_SECONDS, MAX_SPAN_YEARS
from .messages import Remarks, quoted, refusal
from .moments import Moments
from .text import WINDOWS, encoding_of, trimmed

if TYPE_CHECKING:
    from _csv import Reader

_EPOCH = datetime.fromtimestamp(0, UTC)
# A time this close to those already read cannot be a mistyped year.
_SPAN_SLACK_SECONDS = DAY
_ROW_INSIDE_A_CELL = re.compile(r'\n(?: *"?[a-z_]+\.\w+"? *|[^\n\0]*\d:\d\d[^\n\0]{0,20})[,;\t|]')


@dataclass(slots=True)
class Column:
    """One entity's rows, in the order of the file."""

    times: "array[float]" = field(default_factory=lambda: array("d"))
    states: list[str] = field(default_factory=list)
    attributes: list[str | None] = field(default_factory=list)
    """Empty unless the entity's domain has an attribute that counts."""


class Table:
    """A file, read. Clean rows take a short path, and all others the careful one."""

    def __init__(self, path: Path, zone: tzinfo, date_order: str | None) -> None:
        self.path = path
        self.columns: dict[str, Column] = {}
        self.first_rows: dict[str, int] = {}
        """Where each state first stands."""
        self.start, self.end = LATEST + DAY, EARLIEST - DAY
        self.remarks = Remarks(path)
        self._moments = Moments(zone, date_order, self.remarks, self._time_texts)
        self._plain: dict[str, Column] = {}
        self._states: dict[str, str] = {}
        self._encoding = encoding_of(path)
        with path.open(encoding=self._encoding) as file:
            self._header = find_header(path, file)
        self._layout = self._header.layout
        if self._encoding == WINDOWS:
            self.remarks.say("the file is not UTF-8, and was read as Windows-1252")
        if not self._header.row:
            self.remarks.say("with no header, the columns are entity_id, state, last_changed")
        for row in self._header.title_rows:
            self.remarks.add("text above the header was passed over", row)
        self._read()
        if not self.columns:
            raise refusal(path, None, "the file has a header and no rows")

    def _read(self) -> None:
        # This loop is most of the time that reading takes, so it works on local names.
        plain, states, hours = self._plain, self._states, self._moments.hours
        from_iso, in_known_hour = datetime.fromisoformat, self._moments.in_known_hour
        entity_at, state_at, time_at, width, _ = self._layout
        start, end = self.start, self.end
        with self._rows() as rows:
            for cells in rows:
                try:
                    column, state = plain[cells[entity_at]], states[cells[state_at]]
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
                # A file in order of time would otherwise pass its end with every row.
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
                delimiter=self._header.delimiter,
                skipinitialspace=True,
            )
            try:
                yield rows
            except csv.Error:
                row = self._header.row + rows.line_num
                raise refusal(self.path, row, "a quotation mark above is never closed") from None

    def _first_line(self, last_line: int, cells: list[str]) -> int:
        """A quoted cell may run over several lines, but must not swallow rows."""
        text = "\0".join(cells)
        row = self._header.row + last_line - text.removesuffix("\n").count("\n")
        if _ROW_INSIDE_A_CELL.search(text):
            raise refusal(self.path, row, "a quotation mark is never closed")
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
            raise refusal(self.path, row, f"the row ends before its {missing}")
        if any(cells[layout.width :]):
            after = layout.state + 1
            if after in (layout.width, layout.time) and cells[after].isdigit():
                raise refusal(self.path, row, "a comma splits the state; put it in quotation marks")
            self.remarks.add("cells beyond the header's columns were passed over", row)
        column = self._column(row, entity_id)
        moment = self._moments.read(
            row, raw[layout.time], column.times[-1] if column.times else None
        )
        self._extend_span(row, moment, cells[layout.time])
        state = cells[layout.state].lower()
        state = self._states[raw[layout.state]] = self._states.setdefault(state, state)
        self.first_rows.setdefault(state, row)
        column.times.append(moment)
        column.states.append(state)
        if (at := layout.attributes.get(entity_id.partition(".")[0])) is None:
            self._plain[raw[layout.entity]] = column
        else:
            column.attributes += [None] * (len(column.states) - len(column.attributes) - 1)
            column.attributes.append((cells[at].lower() or None) if at < len(cells) else None)

    def _pass_over(self, row: int, cells: list[str], entity_id: str) -> None:
        if layout := layout_of(cells):  # Several downloads, joined into one file.
            self._layout = layout
            self._plain.clear()
        elif cells[0].startswith("#"):
            self.remarks.add("a comment was passed over", row)
        elif entity_id:
            cause = f"{quoted(entity_id)} is not an entity id, such as light.kitchen"
            raise refusal(self.path, row, cause)
        else:
            raise refusal(self.path, row, "the row has no entity_id")

    def _column(self, row: int, entity_id: str) -> Column:
        if entity_id not in self.columns:
            if len(self.columns) == MAX_ENTITIES:
                raise refusal(self.path, row, f"the limit is {MAX_ENTITIES:,} entities")
            self.columns[entity_id] = Column()
        return self.columns[entity_id]

    def _extend_span(self, row: int, moment: float, text: str) -> None:
        moment = round(moment, 3)
        self.start, self.end = min(self.start, moment), max(self.end, moment)
        if self.end - self.start > MAX_SPAN_SECONDS:
            cause = f"{quoted(text)} takes the history past the limit of {MAX_SPAN_YEARS} years"
            raise refusal(self.path, row, cause)
