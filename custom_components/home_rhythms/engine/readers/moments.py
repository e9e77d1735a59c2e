"""Turns the times of one file into moments."""

import re
from collections.abc import Callable, Iterable
from datetime import datetime, tzinfo

from ..model.clock import MINUTE
from ..model.errors import RhythmsError
from .messages import Remarks, place, quoted, refusal
from .text import trimmed
from .times import DATE_ORDERS, AmbiguousDate, Written, read_time, settle_order

_DOTTED_DATE = re.compile(r"\d{1,2}\. ?\d{1,2}\. ?\d")
_AROUND_MINUTES = re.compile(r"([^:]*):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?(\D.*|)", re.ASCII)


class Moments:
    """`all_texts` gives every time in the file, in case a date needs others to settle it."""

    def __init__(
        self,
        zone: tzinfo,
        date_order: str | None,
        remarks: Remarks,
        all_texts: Callable[[], Iterable[str]],
    ) -> None:
        self._zone, self._order = zone, date_order
        self._remarks, self._all_texts = remarks, all_texts
        self.hours: dict[tuple[str, str], float] = {}
        """When each hour of the wall clock began, by the text around its minutes and seconds."""

    def in_known_hour(self, text: str) -> float:
        """Many times faster than `read`. Raises KeyError unless that has met the hour."""
        hour, seconds = _split(text)
        return self.hours[hour] + seconds

    def read(self, row: int, text: str, previous: float | None = None) -> float:
        """`previous`, the entity's row before, tells the two passes of a repeated hour apart."""
        time, order = self._written(row, trimmed(text))
        if order:
            self._remarks.say(f"dates were read as {DATE_ORDERS[order]}")
        if time.tzinfo:
            return time.timestamp()
        self._remarks.say(f"times without an offset were read as {self._zone} time")
        first, second = self._passes(time)
        if first == second:
            self._remember_hour(text, time)
        elif first > second:
            self._remarks.add("a time that the clocks skipped was read as an hour later", row)
        else:
            self._remarks.add("times in the hour that the clocks repeat were read in order", row)
            if previous is not None and first < previous:
                return second
        return first

    def _passes(self, time: datetime) -> tuple[float, float]:
        first, second = (time.replace(tzinfo=self._zone, fold=n).timestamp() for n in (0, 1))
        return first, second

    def _remember_hour(self, text: str, time: datetime) -> None:
        hour, seconds = _split(text)
        start = time.replace(minute=0, second=0, microsecond=0)
        begins, ends = self._passes(start), self._passes(start.replace(minute=59))
        steady = begins[0] == begins[1] == ends[0] - 59 * MINUTE == ends[1] - 59 * MINUTE
        if steady and hour[0] and abs((time - start).total_seconds() - seconds) < 1e-6:
            self.hours[hour] = begins[0]

    def _written(self, row: int, text: str) -> Written:
        try:
            return read_time(text, self._zone, self._order)
        except AmbiguousDate:
            self._order = self._settle_order(row, text)
            return self._written(row, text)
        except ValueError as error:
            raise refusal(self._remarks.path, row, str(error)) from None

    def _settle_order(self, row: int, text: str) -> str:
        if order := settle_order(self._all_texts(), self._zone):
            return order
        if _DOTTED_DATE.match(text):  # No country that writes dots puts the month first.
            return "dmy"
        where = place(self._remarks.path, row)
        raise RhythmsError(
            "ambiguous_date",
            f"{where}: {quoted(text)} could have the day or the month first, and nothing in the "
            "file settles it; give the date order, dmy or mdy (--date-order)",
            place=where,
            value=quoted(text),
        )


def _split(text: str) -> tuple[tuple[str, str], float]:
    if (match := _AROUND_MINUTES.fullmatch(text)) is None:
        return ("", ""), 0
    before, minutes, seconds, after = match.groups("0")
    return (before, after), int(minutes) * MINUTE + float(seconds)
