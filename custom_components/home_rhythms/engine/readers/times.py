"""Reads one date and time, in the ways that people and programs write them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta, tzinfo
from typing import NamedTuple

from dateutil.parser import parse, parserinfo

from ..model.clock import DAY
from .limits import EARLIEST, FIRST_YEAR, LAST_YEAR, LATEST
from .refusals import BadValue, quoted

DATE_ORDERS = ("dmy", "mdy", "ymd")

# JavaScript's spelling is the longest in use, at about 70 characters with its zone's name.
_LONGEST_SPELLING = 100
_NUMBER = re.compile(r"(\d+)(?:[.,]\d+)?", re.ASCII)
# A Unix time's number of digits tells seconds from milli-, micro- and nanoseconds.
_UNIX_UNITS_PER_SECOND = {9: 1, 10: 1, 13: 1e3, 16: 1e6, 19: 1e9}
# A spreadsheet counts days from this one, which takes five digits from 1927 to 2173.
_SPREADSHEET_EPOCH, _SPREADSHEET_DIGITS = datetime.fromisoformat("1899-12-30"), 5
# What adds nothing to a date: remarks in brackets, and weekdays.
_IGNORED = re.compile(r"\(.*\)|\[.*\]|\b(MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]*")
# A time of day and its offset. Dateutil must not see a zone's name beside the offset: it takes
# GMT+1 for an hour behind.
_CLOCK = re.compile(
    r"(?<![\d:+])(?P<time>\d\d?:\d\d(:\d\d([.,]\d+)?)?)( ?(?P<half>[AP])\.? ?M\b\.?)?"
    r"(( ?(GMT|UTC|Z))? ?(?P<offset>[+-]\d[\d:]*)(?= (?P<zone>[A-Z]{3,5})\b|))?"
)
_NUMBER_OR_WORD = re.compile(r"\d+|[^\W\d_]+")


class _English(parserinfo):
    MONTHS = [(name[:3], name[:4], name) for *_, name in parserinfo.MONTHS]  # noqa: RUF012

    def convertyear(self, year: int, century_specified: bool = False) -> int:
        """Dateutil would choose the century by today's date."""
        return year + 2000 if year < 100 and not century_specified else year


_ENGLISH = _English()


class AmbiguousDate(Exception):
    """Day and month could be either way round."""


class WrittenTime(NamedTuple):
    """A time as a file has it: without an offset, if it has none."""

    time: datetime
    order: str | None = None
    """The order of day and month, if it had to be known."""
    is_iso: bool = False

    def moment(self, zone: tzinfo) -> float:
        """As Unix time, taking a time without an offset to be in `zone`."""
        return self.time.replace(tzinfo=self.time.tzinfo or zone).timestamp()


def read_time(text: str, zone: tzinfo, order: str | None = None) -> WrittenTime:
    """Read a whole date with a time. Raises BadValue or, with no `order`, AmbiguousDate."""
    try:
        written = _read(text, zone, order)
        moment = written.moment(zone)
    except (ValueError, OverflowError, OSError):
        key = "time.not_a_time_in_order" if order else "time.not_a_time"
        raise BadValue(key, value=quoted(text), order=order) from None
    if not EARLIEST <= moment < LATEST:
        raise BadValue("time.outside_years", value=quoted(text), first=FIRST_YEAR, last=LAST_YEAR)
    return written


def read_moment(text: str, zone: tzinfo, order: str | None = None) -> float:
    """Read a time that a person typed, where a date alone is the midnight at which it begins."""
    if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        text += " 00:00"
    return read_time(text, zone, order).moment(zone)


def settle_order(texts: Iterable[str], zone: tzinfo) -> str | None:
    """The order of the first date that can be read in one order only."""
    tried = set()
    for text in texts:
        if (date := _CLOCK.sub("", text)) in tried:  # Parsing every row would take minutes.
            continue
        tried.add(date)
        possible = []
        for order in ("dmy", "mdy"):
            with suppress(BadValue):
                possible.append(read_time(text, zone, order).order)
        if len(possible) == 1 and possible[0]:
            return possible[0]
    return None


def _read(text: str, zone: tzinfo, order: str | None) -> WrittenTime:
    if len(text) > _LONGEST_SPELLING:
        raise ValueError
    if number := _NUMBER.fullmatch(text):
        return WrittenTime(_from_number(text.replace(",", "."), len(number[1])))
    if len(text) > len("2026-03-01"):
        with suppress(ValueError):
            return WrittenTime(datetime.fromisoformat(text), is_iso=True)
    plain = _IGNORED.sub("", text.upper()).replace("\u2212", "-")
    return _from_words(" ".join(plain.split()), zone, order)


def _from_number(text: str, digits: int) -> datetime:
    if digits in _UNIX_UNITS_PER_SECOND:
        return datetime.fromtimestamp(float(text) / _UNIX_UNITS_PER_SECOND[digits], UTC)
    if digits == _SPREADSHEET_DIGITS:
        return _SPREADSHEET_EPOCH + timedelta(milliseconds=round(float(text) * DAY * 1000))
    if digits == len("20260301073000"):
        return datetime.strptime(text, "%Y%m%d%H%M%S")  # noqa: DTZ007
    raise ValueError


def _from_words(text: str, zone: tzinfo, order: str | None) -> WrittenTime:
    """Dateutil does the reading. The checks are for where it would guess without saying so."""
    if (clock := _CLOCK.search(text)) is None:
        raise ValueError
    parts = _NUMBER_OR_WORD.findall(text.replace(clock[0], " ", 1))
    date = [part for part in parts if part.isdigit() or _ENGLISH.month(part)]
    words = [p for p in parts if p not in date and p != clock["zone"] and not _ENGLISH.jump(p)]
    numbers = [part for part in date if part.isdigit()]
    # It would take whatever is missing from today's date, and a long number for a time of day.
    if len(date) != 3 or len(numbers) < 2 or max(map(len, numbers)) > len("2026"):
        raise ValueError
    needs_order = numbers == date and len(date[0]) != len("2026")
    order = order if needs_order else None
    time = parse(
        " ".join([*date, *filter(None, clock.group("time", "half", "offset")), *words]),
        _ENGLISH,
        default=datetime.min,  # noqa: DTZ901
        dayfirst=order == "dmy",
        yearfirst=order == "ymd",
        tzinfos=lambda name, offset: zone if name and offset is None else offset,
    )
    if needs_order and order is None:
        raise AmbiguousDate
    # It takes a single digit for a year.
    if not {f"{time:%Y}", f"{time:%y}"} & {*numbers}:
        raise ValueError
    # It swaps a day and a month that do not fit the order.
    if order and [time.day, time.month] != [int(date[order.index(part)]) for part in "dm"]:
        raise ValueError
    # Names such as CST and IST mean several zones, so only the home's own are understood.
    if time.tzinfo is zone and (time.tzname() or "").upper() not in words:
        raise ValueError
    return WrittenTime(time, order)
