"""Finds the period in a question: days, times of day, and ranges between them."""

import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ....model.clock import DAY, HOUR, MINUTE, WEEK, Clock
from ....model.spans import Spans
from ..answer import cannot_answer
from ..query import AROUND_SECONDS, Period
from .dates import COUNT, MONTH, RANGE, SEASON, WEEKDAY, Days, Today, number, read_days
from .tokens import NAME_MARK, take

PERIOD_MARK = "@"
"""Stands in a question where its period stood."""
# Room for "between Tuesday the 3rd of March 2026 at 10 pm and" a second date as long.
_LONGEST_PHRASE_WORDS = 22
# Such a phrase has about ten words of time. Each one more makes the search slower.
_MOST_TIME_WORDS = 14

# From which hour to which. Hours over 24 are on the next day.
PARTS_OF_DAY = {
    "morning": (5, 12),
    "lunchtime": (12, 14),
    "afternoon": (12, 18),
    "evening": (18, 24),
    "night": (18, 30),
}
_UNIT_SECONDS = {"min": MINUTE, "minute": MINUTE, "h": HOUR, "hr": HOUR, "hour": HOUR, "day": DAY}
_UNIT_SECONDS |= {"week": WEEK, "fortnight": 2 * WEEK, "month": 30 * DAY, "year": 365 * DAY}
_UNIT = "|".join(_UNIT_SECONDS)
_PART = "|".join(PARTS_OF_DAY)
_CLOCK = r"(?:\d\d?(?::\d\d){0,2}(?: oclock)?(?: [ap]m)?|noon|midday|midnight)"
_SURE_CLOCK = (
    r"(?:\d\d?(?::\d\d){0,2} [ap]m|\d\d? oclock(?: [ap]m)?|\d\d?(?::\d\d){1,2}|noon|midday"
    r"|midnight)"
)
_NOT_A_DATE = rf"(?! (?:of )?{MONTH}\b| (?:{_UNIT})s?\b)"
_CLOCKS = re.compile(
    rf"(?<!\S)(?:(?:between|from) (?P<start>{_CLOCK}) (?:and|to|until|till|-) (?P<end>{_CLOCK})"
    rf"|(?P<start2>{_CLOCK}) (?:to|-) (?P<end2>{_SURE_CLOCK})"
    r"|(?P<how>after|since|from|before|until|till|by|at about|at around|at|around|about)"
    rf" (?P<at>{_CLOCK})|(?P<at2>{_SURE_CLOCK}))(?!\S)"
)
_PREPOSITION = (
    r"(?:on|in|during|over|for|within|at|as of|as at|back in|back on)(?: the (?:course of"
    r"|period(?: of)?|days))?"
)
_TIME_WORD = re.compile(
    rf"\d.*|{MONTH}|{WEEKDAY}|{SEASON}|(?:{_UNIT}|{_PART})s?"
    r"|today|yesterday|tomorrow|tonight|overnight|weekend|noon|midday|midnight"
)
# Alone, these are more likely to be other words.
_NEEDS_COMPANY = re.compile(r"may|mar|sat|sun|fall|spring|\d+|the \d+[a-z]+")
# "The second time" is not the second of the month.
_COUNTED = ("time", "times", "occasion")
# In "was she back on Monday?" it is she who is back, and not the day.
_COMES_BACK = ("i", "we", "she", "he", "they", "mum", "mom", "dad", "get", "got", "come", "came")
_VERB_PARTICLE = re.compile(
    rf"(?:on|in) (?:today|tonight|yesterday|last|this|\w+ \w+ ago|from|between|{_PREPOSITION})\b"
)
_SHORTHANDS = {
    "last night": "yesterday night",
    "last evening": "yesterday evening",
    "the night before last": "2 days ago night",
    "tonight": "today night",
    "overnight": "yesterday night after 10 pm",
    "the night": "yesterday night after 10 pm",
}


def _phrase(words: list[str]) -> str:
    return " ".join(word for word in words if word != ",")


class PeriodReader:
    """Reads phrases as periods, at one moment."""

    def __init__(self, clock: Clock, now: float) -> None:
        self.clock, self.now = clock, now
        self.today = Today(clock.day(now), str(clock.zone))

    def marked(self, words: list[str], mark: Callable[[str], str]) -> list[str]:
        """The words, with what `mark` gives for each period's phrase in its place."""
        timely = sum(bool(_TIME_WORD.fullmatch(word)) for word in words)
        if timely > _MOST_TIME_WORDS:
            raise cannot_answer("answer.unclear_period.several")
        while found := self.longest_phrase(words):
            start, end = found
            words = [*words[:start], mark(_phrase(words[start:end])), *words[end:]]
        return words

    def together(self, phrases: list[str]) -> Period | None:
        """The one period that these phrases name, cut off at now, or None."""
        period = self.read(" ".join(phrases)) or self.read(" ".join(reversed(phrases)))
        if period and period.start > self.now:
            raise cannot_answer("answer.unclear_period.future")
        return period and replace(period, end=min(period.end, self.now))

    def longest_phrase(self, words: list[str]) -> tuple[int, int] | None:
        """Where the longest period starts and ends among the words.

        Of equally long ones it is the later, since "open last March 3" is about March 3.
        """
        timely = [bool(_TIME_WORD.fullmatch(word)) for word in words]
        barred = [
            word[0] in (NAME_MARK, PERIOD_MARK)
            or (word[0].isdigit() and after in _COUNTED)
            or (word == "back" and (before in _COMES_BACK or before.startswith(NAME_MARK)))
            for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False)
        ]
        for length in range(min(len(words), _LONGEST_PHRASE_WORDS), 0, -1):
            for start in range(len(words) - length, -1, -1):
                part = slice(start, start + length)
                if any(timely[part]) and not any(barred[part]) and self._is_period(words[part]):
                    return start, start + length
        return None

    def _is_period(self, words: list[str]) -> bool:
        phrase = _phrase(words)
        if "," in (words[0], words[-1]) or _NEEDS_COMPANY.fullmatch(phrase):
            return False
        # In "get in last night" and "come on today", the first word belongs to the verb.
        if _VERB_PARTICLE.match(phrase):
            return False
        return self.read(phrase) is not None

    def read(self, phrase: str) -> Period | None:
        """The period that the whole phrase names, or None."""
        phrase = re.sub(rf"^{_PREPOSITION} (?=from|between)", "", phrase)
        if found := re.fullmatch(r"(?:ever )?since (.+)|from (.+) onwards?", phrase):
            since = self._stretch(found[1] or found[2], exact=True)
            return since and Period(since.start, self.now)
        if period := self._stretch(phrase):
            return period
        if found := re.fullmatch(r"(after|before|prior to|until|till|up to|by|from) (.+)", phrase):
            side, bound = found[1], self._stretch(found[2], exact=True)
            if bound and side in ("after", "from"):
                if side == "from" and re.match("today|yesterday|last|this", found[2]):
                    return bound  # "The openings from yesterday".
                return Period(bound.end if side == "after" else bound.start, self.now)
            if bound and not (
                side == "up to" and bound.end > self.now
            ):  # "What is it up to today?"
                return Period(-np.inf, bound.start if side in ("before", "prior to") else bound.end)
        if found := RANGE.fullmatch(phrase):
            left, right = found[1] or found[3], found[2] or found[4]
            start = self._stretch(left, exact=True)
            end = Period(self.now, self.now) if right == "now" else self._stretch(right, exact=True)
            if start and end and start.start >= end.end:
                raise cannot_answer("answer.unclear_period.backwards")
            return start and end and Period(start.start, end.end)
        return None

    def _stretch(self, phrase: str, exact: bool = False) -> Period | None:
        """A period without "since" or "to". With `exact`, a clock time is a point, not a minute."""
        phrase = re.sub(rf"^{_PREPOSITION} (?!{_CLOCK}(?!\S){_NOT_A_DATE})", "", phrase)
        if days := read_days(phrase, self.today):
            return Period(self.clock.at(days.first), self.clock.at(days.last + 1))
        rolling = rf"(?:the last|(?:the |this )?past|(?:the previous|last)(?= \d))(?: ({COUNT}))?"
        if found := re.fullmatch(rf"{rolling} ({_UNIT})s?", phrase):
            if phrase.endswith("s") and not found[1]:
                return None
            return Period(self.now - number(found[1] or "1") * _UNIT_SECONDS[found[2]], self.now)
        if found := re.fullmatch(rf"(?:about )?({COUNT}) (min|minute|hr|hour)s? ago", phrase):
            seconds = number(found[1]) * _UNIT_SECONDS[found[2]]
            margin = 0 if exact else min(AROUND_SECONDS, seconds / 2)
            return Period(self.now - seconds - margin, self.now - seconds + margin)
        return self._part_of_days(phrase, exact)

    def _days(self, phrase: str) -> Days | None:
        return read_days(re.sub(rf"^(?:{_PREPOSITION}|of) ", "", phrase), self.today)

    def _part_of_days(self, phrase: str, exact: bool) -> Period | None:
        clocks = _find_clocks(phrase)
        rest = phrase.replace(clocks[0], "", 1).strip() if clocks else phrase
        if (longhand := _SHORTHANDS.get(rest)) is not None:
            if clocks:
                return self._part_of_days(f"{longhand.partition(' after')[0]} {clocks[0]}", exact)
            return self._part_of_days(longhand, exact)
        rest = re.sub(r"nights? ago$", "days ago night", rest)
        rest = re.sub(rf"\b(?:earlier )?this (?={_PART})", "today ", " ".join(rest.split()))
        said, rest_days = take(rf"(?:(?:in|during|at|on) )?(?:the )?(?:{_PART})s?", rest)
        if len(re.findall(_PART, rest)) > 1 or not (said or clocks):
            return None
        days = self._days(rest_days) if rest_days else Days(self.today.day, self.today.day)
        if days is None:
            return None
        part = said and said.split()[-1].removesuffix("s")
        start, end, instant = _hours(clocks, part, exact)
        if not rest_days and self.clock.at(days.first, start) > self.now:
            days = Days(days.first - 1, days.last - 1)
        each = [
            (self.clock.at(day, start), self.clock.at(day, end))
            for day in range(days.first, max(days.first, min(days.last, self.today.day)) + 1)
        ]
        return Period(each[0][0], each[-1][1], Spans.of(each) if each[1:] else None, instant)


def _find_clocks(phrase: str) -> re.Match[str] | None:
    found = _CLOCKS.finditer(phrase)
    return next((m for m in found if _is_clock(m[0], phrase[m.end() :])), None)


def _is_clock(said: str, following: str) -> bool:
    return bool(re.search(_SURE_CLOCK, said) or re.match(_NOT_A_DATE, following))


def _hours(clocks: re.Match[str] | None, part: str | None, exact: bool) -> tuple[int, int, bool]:
    """Seconds after midnight from which and to which, and whether that is one clock time."""
    first, last = (hour * HOUR for hour in PARTS_OF_DAY.get(part or "", (0, 24)))
    if clocks is None:
        return first, last, False
    if until := clocks["end"] or clocks["end2"]:
        since, end = clocks["start"] or clocks["start2"], _seconds(until, part)
        if until.endswith(("am", "pm")) and not re.fullmatch(rf"{_SURE_CLOCK}(?<![\dk])", since):
            # In "between 3 and 5 pm" the start is the nearest such time before the end.
            start = end - ((end - _seconds(f"{since} am", None)) % (12 * HOUR) or 12 * HOUR)
            start, end = (start + DAY, end + DAY) if start < 0 else (start, end)
        else:
            start = _seconds(since, part)
        return start, end if end > start else end + DAY, False
    how, at = clocks["how"] or "at", _seconds(clocks["at"] or clocks["at2"], part)
    if how in ("after", "since", "from"):
        return at, last if last > at else DAY, False
    if how in ("before", "until", "till", "by"):
        return first if first < at else 0, at or DAY, False
    if how == "at":
        return at, at if exact else at + MINUTE, True
    return at - AROUND_SECONDS, at + AROUND_SECONDS, False


def _seconds(said: str, part: str | None) -> int:
    said = {"noon": "12 pm", "midday": "12 pm", "midnight": "12 am"}.get(said, said)
    figures = said.split()[0]
    hour, minute, second = (*map(int, figures.split(":")), 0, 0)[:3]
    half = said[-2:] if said.endswith(("am", "pm")) else None
    if hour > 24 or minute > 59 or second > 59 or (half == "am" and hour > 12):
        raise cannot_answer("answer.unclear_period.no_such_time", said=said)
    if half is None and 1 <= hour <= 12 and not figures.startswith("0"):
        if part is None and len(figures) < len("10:00"):
            raise cannot_answer("answer.unclear_period.morning_or_evening", said=figures)
        if part is not None:
            small_hours = part == "night" and hour % 12 < 6
            half = "am" if part == "morning" or small_hours else "pm"
    if half:
        hour = hour % 12 + (12 if half == "pm" else 0)
    if (part == "night" and hour < 12) or (part == "evening" and hour == 0):
        hour += 24
    return hour * HOUR + minute * MINUTE + second
