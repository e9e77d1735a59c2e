"""Reads calendar days as people say them. Each `@_reads` rule takes a whole phrase or nothing."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from ....model.clock import date_of, day_number, weekday
from ..answer import cannot_answer
from .tokens import any_of

# For reading only. An answer takes its names from the reader's language.
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = (
    "january", "february", "march", "april", "may", "june", "july", "august", "september",
    "october", "november", "december",
)  # fmt: skip
# Each name whole, and by its first three letters.
_MONTHS = {
    name[:length]: number for number, name in enumerate(MONTHS, 1) for length in (3, None)
} | {"sept": 9}
WEEKDAY_NUMBERS = {
    name[:length]: number for number, name in enumerate(WEEKDAYS) for length in (3, None)
} | {"tues": 1, "weds": 2, "thur": 3, "thurs": 3}
# The first month of each meteorological season, north of the equator.
_SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}

MONTH, WEEKDAY, SEASON = any_of(_MONTHS), any_of(WEEKDAY_NUMBERS), any_of(_SEASONS)
COUNT = r"(?:\d{1,4}|an?)"
_DAY = r"(?:the )?(\d\d?(?:st|nd|rd|th)?|first)"
_YEAR = r"(?: (?:of )?((?:19|20)\d\d|this year|last year))?"
_LAST = r"(?:last|(?:the )?(?:previous|prior|preceding))"
_UNTIL = r"(?:to|until|till|through|thru|up to|up until|up through|-)(?: and including)?"
RANGE = re.compile(
    rf"(?:between (.+?) (?:and|to|-) (.+?)|(?:(?:starting )?from |starting )?(.+?) {_UNTIL} (.+?))"
    r"(?: inclusive(?:ly)?| (?:both )?(?:days )?included)?"
)


class Days(NamedTuple):
    """From the first day to the last, both included."""

    first: int
    last: int


@dataclass(frozen=True, slots=True)
class Today:
    """The day from which phrases are read, and the zone that tells its hemisphere."""

    day: int
    zone: str = ""

    @property
    def date(self) -> date:
        return date_of(self.day)

    @property
    def monday(self) -> int:
        return self.day - weekday(self.day)


_Reader = Callable[..., Days | None]
_READERS: list[tuple[re.Pattern[str], _Reader]] = []


def _reads(pattern: str) -> Callable[[_Reader], _Reader]:
    """Register a rule. It is called with the pattern's groups, and the first to give days wins."""

    def register(reader: _Reader) -> _Reader:
        _READERS.append((re.compile(pattern), reader))
        return reader

    return register


def number(word: str) -> int:
    """The number in "3" or "3rd". "A", "an" and "first" are 1."""
    return int(word.rstrip("stndrh")) if word[0].isdigit() else 1


def read_days(phrase: str, today: Today) -> Days | None:
    """The days that a phrase names, or None if it is no such phrase."""
    if days := _read_one(phrase, today):
        return days
    found = RANGE.fullmatch(phrase)
    return found and _read_range(found[1] or found[3], found[2] or found[4], today)


def _read_one(phrase: str, today: Today) -> Days | None:
    for pattern, reader in _READERS:
        if (found := pattern.fullmatch(phrase)) and (days := reader(today, *found.groups())):
            return days
    return None


def _read_range(left: str, right: str, today: Today) -> Days | None:
    """One end may leave out what the other says: "3 to 5 March", "March 3 to 5"."""
    if (day := re.fullmatch(_DAY + _YEAR, right)) and (month := re.search(rf"\b{MONTH}\b", left)):
        right = f"{day[1]} {month[0]} {day[2] or ''}".strip()
    elif (day := re.fullmatch(_DAY, left)) and (rest := re.search(rf"\b{MONTH}\b.*", right)):
        left = f"{day[1]} {rest[0].split()[0]}"
    start, end = _read_one(left, today), _read_one(right, today)
    if start is None or end is None:
        return None
    if left in WEEKDAY_NUMBERS and right.split()[0] in WEEKDAY_NUMBERS:
        start = _read_one(left, replace(today, day=end.first))
    elif re.search(r"\b\d{4}$|last year$", right) and re.search(rf"\b{MONTH}\b", left):
        start = _read_one(left, replace(today, day=end.last))
    elif start.first > end.last:  # The range is still running, and ends today or later.
        # An end is read as the latest such day, so read it as of a week, or half a year, ahead.
        ahead = 7 if right in WEEKDAY_NUMBERS else 183 if re.search(MONTH, right) else 0
        end = _read_one(right, replace(today, day=today.day + ahead))
    if start is None or end is None or start.first > end.last:
        raise cannot_answer("answer.unclear_period.backwards")
    return Days(start.first, end.last)


def _one(day: int) -> Days:
    return Days(day, day)


def _months(year: int, month: int, count: int = 1) -> Days:
    """`month` may run over either end of the year."""
    first, after = (divmod(year * 12 + month - 1 + step, 12) for step in (0, count))
    if not 1970 < first[0] < 3000:
        raise cannot_answer("answer.unclear_period.too_far")
    start, end = (day_number(date(years, months + 1, 1)) for years, months in (first, after))
    return Days(start, end - 1)


def _year(today: Today, said: str) -> int:
    return int(said) if said.isdigit() else today.date.year - (said == "last year")


def _date(today: Today, day: int, month: int, year: str | None) -> Days:
    """Without a year, the latest such date. Eight years always hold a 29 February."""
    this_year = today.date.year
    for candidate in [_year(today, year)] if year else range(this_year, this_year - 9, -1):
        if 1 <= month <= 12 and day >= 1:
            first, last = _months(candidate, month)
            if first + day - 1 <= (last if year else min(last, today.day)):
                return _one(first + day - 1)
    raise cannot_answer("answer.unclear_period.no_such_date")


@_reads(r"(?:earlier )?today|this day")
def _today(today: Today) -> Days:
    return _one(today.day)


@_reads(r"((?:the )?day before )?yesterday")
def _yesterday(today: Today, before: str | None) -> Days:
    return _one(today.day - (2 if before else 1))


@_reads(r"tomorrow|next (?:week|weekend|month|year)")
def _future(today: Today) -> Days:
    raise cannot_answer("answer.unclear_period.future")


@_reads(
    rf"({COUNT}) (day|week|fortnight|month|year)s? (?:ago|back|before today)( today| yesterday)?"
)
def _ago(today: Today, count: str, unit: str, since: str | None) -> Days | None:
    if unit in ("month", "year"):
        months = number(count) * (12 if unit == "year" else 1)
        return None if since else _months(today.date.year, today.date.month - months)
    days = number(count) * {"day": 1, "week": 7, "fortnight": 14}[unit]
    return _one(today.day - days - (since == " yesterday"))


@_reads(
    rf"(?:(?:earlier )?(this|the current)|{_LAST}|the last(?= calendar))(?: calendar)? (week"
    r"|month|year)"
)
@_reads(r"(?:the )?(?=\w+ (before) last$)(week|month|year) before last")
def _calendar_unit(today: Today, which: str | None, unit: str) -> Days:
    back = 1 if which is None else 2 if which == "before" else 0
    if unit == "week":
        return Days(today.monday - 7 * back, today.monday - 7 * back + 6)
    if unit == "month":
        return _months(today.date.year, today.date.month - back)
    return _months(today.date.year - back, 1, 12)


@_reads(rf"(?:({_LAST}|(?:this|the) past)|this|the) weekend")
def _weekend(today: Today, past: str | None) -> Days:
    saturday = today.monday + (5 if weekday(today.day) >= 5 and not past else -2)
    return Days(saturday, saturday + 1)


@_reads(rf"(?:(this)|{_LAST}|(?:this |the )?past|the last|the most recent|the)? ?({WEEKDAY})")
def _weekday(today: Today, this: str | None, name: str) -> Days:
    if this:
        return _one(today.monday + WEEKDAY_NUMBERS[name])
    return _one(today.day - 1 - weekday(today.day - 1 - WEEKDAY_NUMBERS[name]))


@_reads(rf"(?:the )?({WEEKDAY}) (?:of |in )?(.+)")
def _weekday_within(today: Today, name: str, rest: str) -> Days | None:
    """As in "Tuesday last week", or "Tuesday 3 March", where the two must agree."""
    days = _read_one(rest, today)
    is_other_word = name in ("sun", "sat") and rest.endswith("day")  # "From the sun today".
    if days is None or days.last - days.first > 6 or is_other_word:
        return None
    for day in range(days.first, days.last + 1):
        if weekday(day) == WEEKDAY_NUMBERS[name]:
            return _one(day)
    raise cannot_answer(
        "answer.unclear_period.wrong_weekday", said=rest, weekday=WEEKDAY_NUMBERS[name]
    )


@_reads(rf"((?:this|last) week) (?:on )?({WEEKDAY})")
def _week_then_weekday(today: Today, week: str, name: str) -> Days | None:
    return _weekday_within(today, name, week)


@_reads(r"the week(end)? (?:of|beginning|starting|commencing) (.+)")
def _week_of(today: Today, end: str | None, rest: str) -> Days | None:
    days = _read_one(rest, today)
    if days is None or days.first != days.last:
        return None
    monday = days.first - weekday(days.first)
    return Days(monday + (5 if end else 0), monday + 6)


@_reads(r"the (?:start|beginning) of (?:the (week|month|year)|(.+))")
def _start_of(today: Today, unit: str | None, rest: str | None) -> Days | None:
    days = _read_one(rest or f"this {unit}", today)
    return days and _one(days.first)


@_reads(rf"{_DAY} (?:day )?(?:of )?({MONTH}){_YEAR}")
def _day_month(today: Today, day: str, month: str, year: str | None) -> Days:
    return _date(today, number(day), _MONTHS[month], year)


@_reads(rf"({MONTH}) {_DAY}{_YEAR}")
def _month_day(today: Today, month: str, day: str, year: str | None) -> Days:
    return _date(today, number(day), _MONTHS[month], year)


@_reads(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)")
def _iso(today: Today, year: str, month: str, day: str) -> Days:
    return _date(today, int(day), int(month), year)


@_reads(r"(\d{4})/(\d\d?)")
def _iso_month(today: Today, year: str, month: str) -> Days | None:
    return _months(int(year), int(month)) if 1 <= int(month) <= 12 else None


@_reads(r"(\d\d?)(?:/|[-.](?=\d+[-.]))(\d\d?)(?:[-/.](\d{4}|\d\d))?")
def _in_figures(today: Today, one: str, other: str, year: str | None) -> Days:
    month, day = sorted((int(one), int(other)))
    if month != day <= 12:
        raise cannot_answer("answer.unclear_period.day_or_month", one=one, other=other)
    return _date(today, day, month, f"20{year}" if year and len(year) == 2 else year)


@_reads(r"the (\d\d?(?:st|nd|rd|th))(?: of (this|last) month)?")
def _day_of_month(today: Today, day: str, which: str | None) -> Days:
    for back in (0, 1, 2) if which is None else (int(which == "last"),):
        first, last = _months(today.date.year, today.date.month - back)
        if first <= first + number(day) - 1 <= (last if which else min(last, today.day)):
            return _one(first + number(day) - 1)
    raise cannot_answer("answer.unclear_period.no_such_date")


@_reads(rf"(?:(last)|this|the month of|the)? ?({MONTH}|{SEASON}){_YEAR}")
def _month_or_season(today: Today, last: str | None, name: str, year: str | None) -> Days:
    """The latest that has begun or, after "last", that has ended."""
    month, count = _MONTHS.get(name), 1
    if month is None:
        month, count = (_SEASONS[name] + (5 if _is_southern(today.zone) else -1)) % 12 + 1, 3
    if year:
        return _months(_year(today, year), month, count)
    recent = (_months(today.date.year - back, month, count) for back in range(3))
    return next(days for days in recent if (days.last + 1 if last else days.first) <= today.day)


@_reads(r"(?:the year )?(20\d\d)")
def _whole_year(today: Today, year: str) -> Days:
    return _months(int(year), 1, 12)


@cache
def _is_southern(zone: str) -> bool:
    """The time zone database gives each zone's latitude."""
    table = files("tzdata").joinpath("zoneinfo", "zone.tab").read_text(encoding="utf-8")
    return bool(re.search(rf"\t-[-+\d]+\t{re.escape(zone)}\s", table))
