"""Reads one history file into a column for each entity."""

import csv
import re
from array import array
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from pathlib import Path

from ..model.errors import RhythmsError
from .header import ENTITY_ID, find_header, layout_of
from .limits import EARLIEST, LATEST, MAX_ENTITIES, MAX_SPAN_SECONDS, MAX_SPAN_YEARS
from .messages import Remarks, place, quoted, refusal
from .text import WINDOWS, encoding_of, trimmed
from .times import DATE_ORDERS, AmbiguousDate, Written, read_time, settle_order

_ROW_INSIDE_A_CELL = re.compile(r"\n\s*\"?[a-z_]+\.\w+\"?\s*[,;\t|]|\n.*\d:\d\d:\d\d.*[,;\t|]")
_DOTTED_DATE = re.compile(r"\d{1,2}\. ?\d{1,2}\. ?\d")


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
        self.start, self.end = LATEST, EARLIEST - 1
        self.remarks = Remarks(path)
        self._zone, self._order = zone, date_order
        self._plain: dict[str, Column] = {}
        self._states: dict[str, str] = {}
        self._encoding = encoding_of(path)
        with path.open(encoding=self._encoding) as file:
            self._header = find_header(path, file)
        self._layout = self._header.layout
        if self._encoding == WINDOWS:
            self.remarks.add("the file is not UTF-8, and was read as Windows-1252", 1)
        if not self._header.row:
            self.remarks.add("with no header, the columns are entity_id, state, last_changed", 1)
        for row in self._header.title_rows:
            self.remarks.add("text above the header was passed over", row)
        self._read()
        if not self.columns:
            raise refusal(path, None, "the file has a header and no rows")

    def _read(self) -> None:
        plain, states, from_iso = self._plain, self._states, datetime.fromisoformat
        layout = self._layout
        with closing(self._rows()) as rows:
            for row, cells in rows:
                try:
                    column, state = plain[cells[layout.entity]], states[cells[layout.state]]
                    time = from_iso(cells[layout.time])
                    clean = time.tzinfo is not None and len(cells) <= layout.width
                except (LookupError, ValueError):
                    clean = False
                if clean:
                    moment = time.timestamp()
                    column.times.append(moment)
                    column.states.append(state)
                    if not self.start <= moment <= self.end:
                        self._extend_span(row, moment, cells[layout.time])
                else:
                    self._take(row, cells)
                    layout = self._layout

    def _rows(self) -> Generator[tuple[int, list[str]], None, None]:
        """The rows below the header, each with the line on which it begins."""
        with self.path.open(encoding=self._encoding) as file:
            for _ in range(skipped := self._header.row):
                next(file)
            reader = csv.reader(file, delimiter=self._header.delimiter, skipinitialspace=True)
            lines = 0
            try:
                for cells in reader:
                    lines += 1
                    row = skipped + lines
                    if reader.line_num != lines:
                        if any(_ROW_INSIDE_A_CELL.search(cell) for cell in cells):
                            raise refusal(self.path, row, "a quotation mark is never closed")
                        lines = reader.line_num
                    yield row, cells
            except csv.Error:
                row = skipped + lines + 1
                raise refusal(self.path, row, "a quotation mark is never closed") from None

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
        moment = self._moment(row, cells[layout.time], column)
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
        if not EARLIEST <= moment < LATEST:
            self._written(row, text)
        self.start, self.end = min(self.start, moment), max(self.end, moment)
        if self.end - self.start > MAX_SPAN_SECONDS:
            cause = f"{quoted(text)} takes the history past the limit of {MAX_SPAN_YEARS} years"
            raise refusal(self.path, row, cause)

    def _moment(self, row: int, text: str, column: Column) -> float:
        time, order = self._written(row, text)
        if order:
            self.remarks.add(f"dates were read as {DATE_ORDERS[order]}", row)
        if time.tzinfo:
            return time.timestamp()
        self.remarks.add(f"times without an offset were read as {self._zone} time", row)
        first, second = (time.replace(tzinfo=self._zone, fold=n).timestamp() for n in (0, 1))
        if first > second:
            self.remarks.add("a time that the clocks skipped was read as an hour later", row)
        elif first < second:
            self.remarks.add("times in the hour that the clocks repeat were read in order", row)
            if column.times and first < column.times[-1]:
                return second
        return first

    def _written(self, row: int, text: str) -> Written:
        try:
            return read_time(text, self._zone, self._order)
        except AmbiguousDate:
            self._order = self._settle_order(row, text)
            return self._written(row, text)
        except ValueError as error:
            raise refusal(self.path, row, str(error)) from None

    def _settle_order(self, row: int, text: str) -> str:
        at = self._layout.time
        with closing(self._rows()) as rows:
            texts = (trimmed(cells[at]) for _, cells in rows if at < len(cells))
            order = settle_order(texts, self._zone)
        # No country that writes dates with dots puts the month first.
        if order := order or ("dmy" if _DOTTED_DATE.match(text) else None):
            return order
        where = place(self.path, row)
        raise RhythmsError(
            "ambiguous_date",
            f"{where}: {quoted(text)} could have the day or the month first, and nothing in the "
            "file settles it; give the date order, dmy or mdy (--date-order)",
            place=where,
            value=quoted(text),
        )
