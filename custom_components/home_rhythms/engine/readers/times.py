"""The ways in which people and programs write a date and a time."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from typing import NamedTuple

from .limits import EARLIEST, FIRST_YEAR, LAST_YEAR, LATEST
from .messages import quoted

DATE_ORDERS = {"dmy": "day/month/year", "mdy": "month/day/year", "ymd": "year/month/day"}

_MONTHS = (
    "january", "february", "march", "april", "may", "june", "july", "august", "september",
    "october", "november", "december",
)  # fmt: skip
_MONTH_NUMBERS = {
    name[:length]: number for number, name in enumerate(_MONTHS, 1) for length in (3, 4, None)
}
_LONGEST_SPELLING = 100
_CLOCK = re.compile(
    r"(?<![\d:+])(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?(?: ?([ap])\.? ?m\b\.?)?"
    r"(?: ?(z|utc|gmt)(?![a-z]))?(?: ?([+-])(\d{1,2})(?::?(\d\d))?(?!\d))?(?: ([a-z]{3,5})\b)?",
    re.ASCII,
)
_DATE_PARTS = re.compile(r"(\d+)(?:st|nd|rd|th)?|([^\W\d_]+)")
_FILLER = re.compile(r"t|at|of|(mon|tue|wed|thu|fri|sat|sun)[a-z]*")
_COMMENT = re.compile(r"\(.*\)|\[.*\]")
_NUMBER = re.compile(r"(\d+)(?:[.,]\d+)?", re.ASCII)
_UNIX_DIVISORS = {9: 1, 10: 1, 13: 1e3, 16: 1e6, 19: 1e9}  # By the number of digits.
_SPREADSHEET_DIGITS = 5  # A spreadsheet counts days from the end of 1899.


class AmbiguousDate(ValueError):
    """Day and month could be either way round."""


class Written(NamedTuple):
    """A time as a file has it: without an offset, if it has none."""

    time: datetime
    order: str | None = None
    """The order of day and month, if it had to be known."""


def read_time(text: str, zone: tzinfo, order: str | None = None) -> Written:
    """Raises ValueError with the cause, in words that follow the quoted text."""
    try:
        written = _read(text, zone, order)
        moment = written.time.replace(tzinfo=written.time.tzinfo or zone).timestamp()
    except AmbiguousDate:
        raise
    except (ValueError, OverflowError, OSError):
        hint = f" in the order {DATE_ORDERS[order]}" if order else ""
        raise ValueError(
            f"{quoted(text)} is not a date with a time{hint}, such as 2026-03-01T07:30:00Z"
        ) from None
    if not EARLIEST <= moment < LATEST:
        raise ValueError(f"{quoted(text)} is outside the years {FIRST_YEAR} to {LAST_YEAR}")
    return written


def read_moment(text: str, zone: tzinfo, order: str | None = None) -> float:
    """A single time that a person typed. A date alone is the midnight at which it begins."""
    if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        text += " 00:00"
    time = read_time(text, zone, order).time
    return time.replace(tzinfo=time.tzinfo or zone).timestamp()


def settle_order(texts: Iterable[str], zone: tzinfo) -> str | None:
    """The order of the first date that can be read in one order only."""
    for text in texts:
        possible = []
        for order in ("dmy", "mdy"):
            try:
                possible.append(read_time(text, zone, order).order)
            except ValueError:
                continue
        if len(possible) == 1 and possible[0]:
            return possible[0]
    return None


def _read(text: str, zone: tzinfo, order: str | None) -> Written:
    if len(text) > _LONGEST_SPELLING:
        raise ValueError
    if number := _NUMBER.fullmatch(text):
        return Written(_from_number(text.replace(",", "."), len(number[1])))
    if len(text) > len("2026-03-01"):
        try:
            return Written(datetime.fromisoformat(text))
        except ValueError:
            pass
    text = " ".join(_COMMENT.sub("", text).lower().replace("\u2212", "-").split())
    if (clock := _CLOCK.search(text)) is None:
        raise ValueError
    hour, minute, second, fraction, half, utc, sign, hours, minutes, word = clock.groups("")
    is_zone = word and word not in _MONTH_NUMBERS and not _FILLER.fullmatch(word)
    rest = f"{text[: clock.start()]} {'' if is_zone else word} {text[clock.end() :]}"
    year, month, day, used = _date(rest, order)
    if half and not 1 <= int(hour) <= 12:
        raise ValueError
    offset = timedelta(hours=int(sign + hours or 0), minutes=int(sign + minutes if minutes else 0))
    time = datetime(
        year,
        month,
        day,
        int(hour) % 12 + (12 if half == "p" else 0) if half else int(hour),
        int(minute),
        int(second or 0),
        int(fraction[:6].ljust(6, "0")),
        timezone(offset) if utc or sign else None,
    )
    return Written(_in_named_zone(time, word, zone) if is_zone and not sign else time, used)


def _from_number(text: str, digits: int) -> datetime:
    if digits in _UNIX_DIVISORS:
        return datetime.fromtimestamp(float(text) / _UNIX_DIVISORS[digits], UTC)
    if digits == _SPREADSHEET_DIGITS:
        milliseconds = round(float(text) * 86_400_000)
        return datetime.fromisoformat("1899-12-30") + timedelta(milliseconds=milliseconds)
    return datetime.strptime(text, "%Y%m%d%H%M%S" if digits == 14 else "")  # noqa: DTZ007


def _in_named_zone(time: datetime, name: str, zone: tzinfo) -> datetime:
    """Names such as CST and IST mean several zones, so only the home's own are understood."""
    for fold in (0, 1):
        if ((local := time.replace(tzinfo=zone, fold=fold)).tzname() or "").lower() == name:
            return local
    raise ValueError


def _date(text: str, order: str | None) -> tuple[int, int, int, str | None]:
    parts = _DATE_PARTS.findall(text)
    numbers = [number for number, _ in parts if number]
    words = [word for _, word in parts if word and not _FILLER.fullmatch(word)]
    if len(words) == 1 and words[0] in _MONTH_NUMBERS:
        day, year = numbers[::-1] if len(numbers) == 2 and len(numbers[0]) == 4 else numbers
        return _year(year), _MONTH_NUMBERS[words[0]], int(day), None
    if words:
        raise ValueError
    first, second, third = numbers
    if len(first) == 4:
        return int(first), int(second), int(third), None
    if order is None:
        raise AmbiguousDate
    by_letter = dict(zip(order, numbers, strict=True))
    return _year(by_letter["y"]), int(by_letter["m"]), int(by_letter["d"]), order


def _year(text: str) -> int:
    return int(text) + (2000 if len(text) == 2 else 0)
