"""Reads the times of one file, where one row can settle how another is meant."""

import re
from collections.abc import Callable, Iterable
from datetime import datetime, tzinfo

from ..model.clock import MINUTE
from ..text import refusal
from .notes import FileNotes
from .refusals import BadValue, place, quoted, unreadable
from .text import trimmed
from .times import AmbiguousDate, WrittenTime, read_time, settle_order

_DOTTED_DATE = re.compile(r"\d{1,2}\. ?\d{1,2}\. ?\d")
_AROUND_MINUTES = re.compile(r"([^:]*):([0-5]\d)(?::([0-5]\d(?:[.,]\d+)?))?(\D.*|)", re.ASCII)


class TimeColumn:
    """`all_texts` gives every time in the file, in case a date needs others to settle its order."""

    def __init__(
        self,
        zone: tzinfo,
        date_order: str | None,
        notes: FileNotes,
        all_texts: Callable[[], Iterable[str]],
    ) -> None:
        self._zone, self._order = zone, date_order
        self._notes, self._all_texts = notes, all_texts
        self.known_hours: dict[tuple[str, str], float] = {}
        """When each hour that was read began, by the text before and after its minutes."""

    def read_in_known_hour(self, text: str) -> float:
        """Many times faster than `read`. Raises KeyError unless that has met the hour."""
        hour, seconds = _split_hour(text)
        return self.known_hours[hour] + seconds

    def read(self, row: int, text: str, previous: float | None = None) -> float:
        """The row's Unix time.

        When the clocks go back, an hour comes twice. `previous`, the time of the entity's row
        before, then tells which of the two is meant.
        """
        time, order, is_iso = self._written(row, trimmed(text))
        if order:
            self._notes.add("file_note.date_order", order=order)
        if time.tzinfo:
            if self.known_hours or not is_iso:  # A file that is all ISO 8601 needs no such help.
                self._remember_hour(text, time)
            return time.timestamp()
        self._notes.add("file_note.no_offset", zone=str(self._zone))
        time = time.replace(tzinfo=self._zone)
        first, second = _both_folds(time)
        if first == second:
            self._remember_hour(text, time)
        elif first > second:
            self._notes.add("file_note.skipped_hour", row)
        else:
            self._notes.add("file_note.repeated_hour", row)
            if previous is not None and first < previous:
                return second
        return first

    def _remember_hour(self, text: str, time: datetime) -> None:
        hour, seconds = _split_hour(text)
        if not hour[0]:
            return
        start = time.replace(minute=0, second=0, microsecond=0)
        begins, ends = _both_folds(start), _both_folds(start.replace(minute=59))
        no_clock_change = begins[0] == begins[1] == ends[0] - 59 * MINUTE == ends[1] - 59 * MINUTE
        if no_clock_change and abs((time - start).total_seconds() - seconds) < 1e-6:
            self.known_hours[hour] = begins[0]

    def _written(self, row: int, text: str) -> WrittenTime:
        try:
            return read_time(text, self._zone, self._order)
        except AmbiguousDate:
            self._order = self._settle_order(row, text)
            return self._written(row, text)
        except BadValue as error:
            raise unreadable(self._notes.path, row, error.cause) from None

    def _settle_order(self, row: int, text: str) -> str:
        if order := settle_order(self._all_texts(), self._zone):
            return order
        if _DOTTED_DATE.match(text):  # No country that writes dots puts the month first.
            return "dmy"
        raise refusal("ambiguous_date", place=place(self._notes.path, row), value=quoted(text))


def _both_folds(time: datetime) -> tuple[float, float]:
    """The two moments that a wall time can mean (PEP 495), which differ only at a clock change."""
    return time.replace(fold=0).timestamp(), time.replace(fold=1).timestamp()


def _split_hour(text: str) -> tuple[tuple[str, str], float]:
    """The text around the minutes and seconds, and those as seconds into the hour."""
    if (match := _AROUND_MINUTES.fullmatch(text)) is None:
        return ("", ""), 0
    before, minutes, seconds, after = match.groups("0")
    return (before, after), int(minutes) * MINUTE + float(seconds.replace(",", "."))
