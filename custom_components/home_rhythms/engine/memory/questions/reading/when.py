"""Reads all that a question says of time: one period or two, recurring days, and "while away"."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from ....model.clock import DAY, Clock, date_of
from ..answer import CannotAnswer, cannot_answer
from ..query import Period, When
from .dates import WEEKDAYS
from .periods import PARTS_OF_DAY, PERIOD_MARK, PeriodReader
from .time_idioms import THAN, spelled_out
from .tokens import tokens

_THEY = r"(?:we|i|she|he|they|everyone|everybody|mum|mom|dad|the family)"
_TRIP = r"(?:holidays?|hols|vacation|trip|absence|break|travels|time away|week away|getaway)"
_WHILE = (
    r"while|whilst|when|the (?:whole|entire) time"
    r"|(?:during|in|over|for|throughout) the (?:whole )?(?:time|week|days)(?: that| when)?"
)
_ABSENT = (
    r"(?:away |off |gone )?on (?:our |the |a |my )?(?:holiday|vacation|trip|hols)"
    r"|away(?: from home)?|gone|out of town|(?:off |away )?travell?ing|holidaying"
    r"|vacationing|abroad|not (?:at )?home|not here"
)
_AWAY = (
    rf"(?:{_WHILE}) (?:{_THEY} (?:were|was|(?:have|has|had) been|are|am|is) (?:all |both )?)?"
    rf"(?:{_ABSENT})"
    r"|(?:during|in|over|on|throughout|for)(?: the (?:course|duration|whole) of)?"
    rf" (?:our|my|her|his|their|the(?= whole| entire)) (?:last |recent |entire |whole )?{_TRIP}"
    r"|(?:during|over|throughout) (?:the )?(?:holiday|vacation|trip)"
)
_WORKDAY = r"(?:week ?day|work ?day|working day)"
_DAYS_OF_WEEK: dict[str, tuple[int, ...]] = {
    **{name: (number,) for number, name in enumerate(WEEKDAYS)},
    _WORKDAY: (0, 1, 2, 3, 4),
    "weekend(?: day)?": (5, 6),
}
_WORKING_WEEK = (
    r"(?:(?:during|in|through|over) the |the rest of the )(?:work |working )?week(?! (?:of|before"
    r"|beginning|starting))"
    r"|mid ?week|(?:from )?monday (?:- )?(?:to|through) friday"
)
_AGAINST = re.compile(rf"(?<!\S)(?:{THAN})(?!\S)")
# "On Monday and Tuesday" is two periods, unless it is said that they are compared.
_LISTED = re.compile(
    rf"^(?!.*\b(?:compar|differ|which|more|less)).*{PERIOD_MARK}\d+ (?:and |, )?{PERIOD_MARK}"
)
_OWN = r"(?:an?|the|my|our|her|his|their|its)"
_ORDINARY = r"(?:usual|normal|typical|ordinary|ordinari|average|regular|norm)"
_THE_USUAL = (
    rf"(?: (?:{_THEY}|it|is|on|{_OWN}))*? {_ORDINARY}(?:ly)?"
    r"(?: (?:do|does|is|are|would|day|night|week|time|amount))?"
)
_USUAL = (
    rf"than{_THE_USUAL}|(?:{THAN}|above|below|to|with){_THE_USUAL}"
    r"(?= ,|$| today| yesterday| this| last| on)"
    rf"|at {_OWN} {_ORDINARY} time|{_OWN} {_ORDINARY} amount"
)
_STEP = r"(day|night|week|month|year|one)"
_BEFORE = (
    rf"(?:(?:on|in) )?the (?:{_STEP} (?:before|prior|earlier)(?: that| it)?(?! yesterday| last)"
    rf"|(?:previous|prior) {_STEP})"
)
_COMPARATIVE = re.compile(
    r"^(?!.*\b(?:wh[io]\w*|differently|than|since|been)\b).*\b(?:more|less|fewer|later|earlier|longer"
    r"|shorter|higher|lower|warmer|colder|busier)\b(?! today| this)"
)
_HABIT = re.compile(r"\b(?:usual|normal|typical|general|tend|average|used? to)")
_EVERY_WEEK = re.compile(
    r"\b(?:(?:do|does)\b|usual|normal|typical|general|tend|used? to|monday to friday)"
)
_PAST = re.compile(r"\b(?:did|was|were|has|have|had)\b")
_PRESENT = re.compile(r"\b(?:do|does|are|is)\b")
_UNIT_DAYS = {"day": 1, "night": 1, "week": 7}


@dataclass(frozen=True, slots=True)
class Times:
    """A question's times, and its words with a mark in the place of each."""

    words: list[str]
    when: When
    versus: When | None = None
    said: str = ""
    """The words of `when`."""


@dataclass(frozen=True, slots=True)
class _Piece:
    """Some words about time. Those of a period are kept, since two may be read together."""

    said: str
    when: When | None = None
    steps_back: str | None = None
    """The unit by which it lies before the other period: "the week before"."""


def read_when(text: str, clock: Clock, now: float) -> When:
    """The time that a whole phrase names, such as "last week" or "at weekends in March"."""
    words = tokens(text)
    if words in (["usual"], ["normal"]):
        return When(usual=True)
    if words in (["now"], ["ever"]):
        return When()
    times = find_times(words, clock, now)
    if times.versus or not all(word[0] in (PERIOD_MARK, ",") for word in times.words):
        raise cannot_answer("answer.unclear_period.unreadable", said=text)
    return times.when


def find_times(words: list[str], clock: Clock, now: float) -> Times:
    """Read the times in a question. A second one is what the first is compared with."""
    reader, pieces, text = PeriodReader(clock, now), list[_Piece](), spelled_out(" ".join(words))

    def mark(piece: _Piece) -> str:
        pieces.append(piece)
        return f"{PERIOD_MARK}{len(pieces) - 1}"

    def take(pattern: str, when: When) -> None:
        nonlocal text
        text = re.sub(rf"(?<!\S)(?:{pattern})(?!\S)", lambda m: mark(_Piece(m[0], when)), text)

    habitual = bool(_HABIT.search(re.sub(_USUAL, "", text)))
    habitual |= bool(_PRESENT.search(text)) and not _PAST.search(text)
    # Beside weekdays, "at the weekend" is every weekend.
    habitual |= bool(re.search(rf"{_WORKDAY}|(?:{_WORKING_WEEK})\b", text)) and "weekend" in text
    is_weekly = bool(_EVERY_WEEK.search(text))
    take(_AWAY, When(away=True))
    take(_USUAL, When(usual=True))
    if habitual:
        take(_WORKING_WEEK, When(weekdays=_DAYS_OF_WEEK[_WORKDAY]))
    for name, numbers in _DAYS_OF_WEEK.items():
        # "The average on Monday" is one day's, but "the average at the weekend" is every one's.
        is_every = habitual and (name not in WEEKDAYS or is_weekly)
        take(_recurring(name, is_every), When(weekdays=numbers))
    for part, hours in PARTS_OF_DAY.items() if habitual else ():
        lead = rf"(?:in the|at|during the|every|each|on an?|(?<={PERIOD_MARK}\d))"
        take(rf"{lead} ?{part}s?(?! of)|(?<={PERIOD_MARK}\d ){part}s?", When(hours=hours))
    if against := _AGAINST.search(text):
        rest = re.sub(
            rf"(?<!\S){_BEFORE}(?!\S)",
            lambda m: mark(_Piece(m[0], steps_back=m[1] or m[2])),
            text[against.end() :],
        )
        text = text[: against.end()] + rest
    words = reader.marked(text.split(), lambda phrase: mark(_Piece(phrase)))
    own, other = ([pieces[int(words[at][1:])] for at in side] for side in _sides(words))
    if usual := [piece for piece in own if piece.when and piece.when.usual]:
        own, other = [piece for piece in own if piece not in usual], usual
    if other and not own:  # "Is it warmer than yesterday?"
        own = [_Piece("today")]
    try:
        when = _joined(reader, own)
    except _TwoPeriods:
        if other or len(own) != 2 or _LISTED.search(" ".join(words)):
            raise cannot_answer("answer.unclear_period.several") from None
        own, other = own[:1], own[1:]  # "Compare March and April".
        when = _joined(reader, own)
    versus = _second(reader, when, other) if other else None
    if versus is None and _COMPARATIVE.search(text):
        versus = _implied(when)
    kinds = [_kind(reader, pieces[int(w[1:])]) if w[0] == PERIOD_MARK else w for w in words]
    return Times(kinds, when, versus, " ".join(piece.said for piece in own))


class _TwoPeriods(Exception):
    """Pieces that cannot be one time."""


def _recurring(name: str, habitual: bool) -> str:
    """The ways of saying every such day. In a question about habits, "on Monday" is one."""
    lead = r"(?:(?:on|at|during|over|for) )?"
    always = rf"(?:and )?{lead}(?:the )?{name}s|(?:every|each) {name}"
    always += rf"|{lead}an? (?:(?:typical|normal|average|usual) )?{name}"
    if not habitual and name != _WORKDAY:
        return always
    undated = rf"(?<!last )(?<!this )(?<!past ){name}(?! \d| the \d| last| of)"
    return rf"{always}|(?:and )?{lead}(?:the )?{undated}"


def _sides(words: list[str]) -> tuple[list[int], list[int]]:
    """The places of the marks of the time that is asked about, and of the one to compare."""
    places = [at for at, word in enumerate(words) if word[0] == PERIOD_MARK]
    for before, at in pairwise([-1, *places]):
        between = " ".join(words[before + 1 : at])
        if _AGAINST.search(between) or (before >= 0 and between.endswith("or")):
            if before >= 0:
                return [p for p in places if p < at], [p for p in places if p >= at]
            # "Compared with Monday, did we use more yesterday?"
            return (places[1:], places[:1]) if places[1:] or "than" in words else (places, [])
    return places, []


def _joined(reader: PeriodReader, pieces: list[_Piece]) -> When:
    """The pieces as one time: "Yesterday, did it open after 6 pm?", "at weekends in March"."""
    whens = [piece.when for piece in pieces if piece.when]
    phrases = [piece.said for piece in pieces if not piece.when]
    try:
        period = reader.together(phrases) if phrases else None
    except CannotAnswer:  # "Yesterday" and "Monday" are no "Monday yesterday".
        if not all(reader.together([phrase]) for phrase in phrases):
            raise
        period = None
    hours = {when.hours for when in whens if when.hours}
    if (phrases and period is None) or len(hours) > 1:
        raise _TwoPeriods
    weekdays = sorted({day for when in whens for day in when.weekdays})
    if len(weekdays) == len(WEEKDAYS):
        raise _TwoPeriods
    away, usual = any(when.away for when in whens), any(when.usual for when in whens)
    return When(period, tuple(weekdays), next(iter(hours), None), away, usual=usual)


def _second(reader: PeriodReader, first: When, pieces: list[_Piece]) -> When:
    """The time that `first` is compared with."""
    if (unit := pieces[0].steps_back) and first.period and not pieces[1:]:
        return replace(first, period=_before(reader, first.period, unit))
    try:
        second = _joined(reader, pieces)
    except _TwoPeriods:
        raise cannot_answer("answer.unclear_period.several") from None
    if first.weekdays and second.weekdays:  # "At weekends than on weekdays in March".
        return replace(second, period=second.period or first.period)
    return second


def _implied(first: When) -> When | None:
    """What "later at weekends" and "more yesterday" are compared with, although it is not said."""
    if first.weekdays:
        others = tuple(day for day in range(len(WEEKDAYS)) if day not in first.weekdays)
        return replace(first, weekdays=others)
    return When(usual=True) if first.period and first.period.has_start else None


def _before(reader: PeriodReader, period: Period, unit: str) -> Period:
    """The day, week, month or year before a period."""
    clock = reader.clock
    first, days = clock.day(period.start), round((period.end - period.start) / DAY)
    if unit == "one":
        unit = "day" if days <= 1 else "week" if days <= 7 else "month"
    if unit not in _UNIT_DAYS:
        earlier = date_of(first - 1) if unit == "month" else date_of(first - 365)
        whole_year = unit == "year" and days > 31
        return reader.together([f"{earlier:%Y}" if whole_year else f"{earlier:%Y/%m}"]) or period
    back = _UNIT_DAYS[unit]
    if period.end == reader.now and period.start == clock.at(first):
        return Period(clock.at(first - back), period.start)
    start, end = (
        clock.at(clock.day(at) - back, at - clock.at(clock.day(at)))
        for at in (period.start, period.end)
    )
    return Period(start, end, instant=period.instant)


def _kind(reader: PeriodReader, piece: _Piece) -> str:
    """A mark that says what sort of time stood there, which hints at the figure that is wanted."""
    if when := piece.when:
        return PERIOD_MARK + ("away" if when.away else "usual" if when.usual else "recurring")
    if piece.steps_back or (period := reader.read(piece.said)) is None:
        return f"{PERIOD_MARK}days"
    if period.instant:
        return f"{PERIOD_MARK}instant"
    if "night" in piece.said:
        return f"{PERIOD_MARK}night"
    return PERIOD_MARK + ("day" if period.end - period.start < 1.5 * DAY else "days")
