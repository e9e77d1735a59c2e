"""Whether a figure is more, less or the same as in another period, whatever its subject."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import numpy as np

from ....extract.taxonomy import source_of
from ....model.clock import DAY, HOUR, MINUTE, WEEK
from ....model.entities import EventType
from ....model.messages import Message
from ....model.spans import Spans
from ....scene import Scene
from ....text.figures import rounded
from ..answer import MOST_ROWS, Answer, CannotAnswer, cannot_answer
from ..query import DailyLife, Events, Figure, Life, Period, Place, Query, Readings, Tell, When
from .daily_life.diary import to_the_minute
from .event_log import EventLog
from .gaps import RESTART_SECONDS
from .when import Resolved, resolve
from .wording import during

# Judgements: sums within this share of each other, and times this close, are the same.
SAME_SHARE, SAME_SECONDS = 0.01, 2 * MINUTE
# Periods that differ in length by more than two months can are compared per day.
LIKE_LENGTHS = 1.15
# What is usual is the middle one of this many earlier periods, of which so many must be known.
USUAL_PERIODS, LEAST_PERIODS = 5, 3

SUMS = (Figure.COUNT, Figure.DURATION, Figure.TOTAL)
_TIMES = (Figure.FIRST, Figure.LAST)
_OF_USE = (Figure.USUAL, Figure.SUMMARY, Figure.MEAN, Figure.WHETHER)
_SLEEP = DailyLife(Life.SLEEP)
_TIMED_MEASURES = (Life.GOT_UP, Life.WENT_TO_BED, Life.RETURNS, Life.OUTINGS)

Answering = Callable[[Scene, Query, frozenset[int]], Answer]


def compare(scene: Scene, query: Query, allowed: frozenset[int], answer: Answering) -> Answer:
    """Compare the figure for `when` with that for `versus`. `answer` takes a plain period."""
    query = _comparable(scene, query, allowed)
    assert query.versus is not None

    def figure_for(side: Resolved, asked: Query) -> Answer:
        if asked.per_day and _is_one_day(side.when.period):
            asked = replace(asked, per_day=False)
        if asked.per_day and isinstance(asked.what, Readings) and _is_part_of_a_day(side.when):
            raise cannot_answer("answer.unclear_period.no_whole_day")
        found = side.named_in(answer(scene, replace(asked, when=side.when), allowed))
        if found.amount is None or found.kind == "yes_no":
            raise cannot_answer("answer.not_understood.no_such_figure")
        return found

    if query.versus.usual:
        return _with_usual(scene, query, allowed, figure_for)
    one, other = query.when, query.versus
    if _recurs(other) and _recurs(one) and not (other.period or other.away):
        other = replace(other, period=one.period)
    sides = [resolve(scene, replace(query, when=when), allowed) for when in (one, other)]
    cut = None
    if query.figure in SUMS and not (query.per_day or _is_by_the_day(query)):
        cut = _cut_to_the_same_point(scene, sides)
    if not cut and _needs_average(query, [side.when for side in sides]):
        query = _of_an_average_day(query)
        sides = [resolve(scene, replace(query, when=when), allowed) for when in (one, other)]
    first, second = (figure_for(side, query) for side in cut or sides)
    is_cut = cut is not None and cut[1] is not sides[1]
    when = _period_of(scene, sides[1].when, None if is_cut else second)
    entry = "answer.comparison.so_far" if is_cut else "answer.comparison.second"
    text = Message.of(entry, figure=_figure(query, second, sides[1].when), when=when)
    return _verdict(query, first, replace(second, text=text))


def _comparable(scene: Scene, query: Query, allowed: frozenset[int]) -> Query:
    """The query for a figure that is a number: the use of a room is how long it was occupied."""
    # Whatever happened in the earlier period is always longer ago.
    if query.tell is not Tell.VALUE or query.figure is Figure.ELAPSED:
        raise cannot_answer("answer.not_understood.no_such_figure")
    what, figure = query.what, query.figure
    if isinstance(what, Place) and figure not in (Figure.UNUSUAL, Figure.CHANGES):
        what = _presence(scene, what, allowed)
        figure = Figure.DURATION if figure in _OF_USE else figure
    if figure is Figure.USUAL and query.versus and query.versus.usual:
        # What is usual is the second figure, and not the first.
        if _has_times(query):
            figure = Figure.FIRST
        elif isinstance(what, Readings):
            figure = Figure.MEAN
    if isinstance(what, Events):
        if figure in (Figure.HELD, Figure.TOTAL, Figure.DURATION):
            figure = Figure.DURATION if EventLog(scene, what.types).lasts else Figure.COUNT
        figure = Figure.COUNT if figure is Figure.WHETHER else figure
    return replace(query, what=what, figure=figure)


def _presence(scene: Scene, place: Place, allowed: frozenset[int]) -> Events:
    inside = [
        entity
        for key, entity in scene.history.entities.items()
        if key in allowed and (key in place.keys or (place.area and entity.area == place.area))
    ]
    for word in ("occupied", "motion_detected"):
        if types := tuple(EventType(e.key, word) for e in inside if word in source_of(e).words):
            return Events(types)
    raise cannot_answer("answer.not_understood.no_such_figure")


def _recurs(when: When) -> bool:
    return bool(when.weekdays or when.hours)


def _is_one_day(period: Period | None) -> bool:
    return (
        period is not None
        and abs(period.end - period.start - DAY) in (0, HOUR)
        and not period.daily
    )


def _is_part_of_a_day(when: When) -> bool:
    period = when.period
    return period is not None and period.end - period.start < DAY - HOUR and not when.hours


def _needs_average(query: Query, sides: list[When]) -> bool:
    """Whether only an average day makes the two fair to compare."""
    periods = [when.period for when in sides if when.period and when.period.has_start]
    lengths = [period.end - period.start for period in periods]
    if _is_by_the_day(query):
        is_open = query.figure in SUMS and len(periods) < len(sides)
        return is_open or max(lengths, default=0) > DAY + HOUR
    if query.figure not in SUMS or (isinstance(query.what, Events) and query.what.overnight):
        return False
    if len(periods) < len(sides):
        return True
    if max(lengths) <= DAY + HOUR:
        return False
    recurs = any(period.daily for period in periods) or any(when.weekdays for when in sides)
    return recurs or max(lengths) > LIKE_LENGTHS * min(lengths)


def _is_by_the_day(query: Query) -> bool:
    """Whether the figure of several days is that of an average one: nobody adds up sleep."""
    return query.figure in _TIMES or (query.what == _SLEEP and query.figure in SUMS)


def _of_an_average_day(query: Query) -> Query:
    if isinstance(query.what, DailyLife) and query.figure in _TIMES:
        return replace(query, figure=Figure.USUAL)
    return replace(query, per_day=True)


def _cut_to_the_same_point(scene: Scene, sides: list[Resolved]) -> list[Resolved] | None:
    """For a day, week, month or year that goes on, and one that is over: as much of each."""
    one, other = (side.when.period for side in sides)
    if not (one and other and one.has_start and other.has_start) or one.daily or other.daily:
        return None
    going, over = (one, other) if one.end >= other.end else (other, one)
    if going.end < scene.now or not _begin_alike(scene, going, over):
        return None
    wall = scene.clock.wall(np.array([going.start, going.end, over.start]))
    end = float(scene.clock.moments(wall[2:] + wall[1] - wall[0])[0])
    if end > over.end - MINUTE:
        return None
    return [
        replace(side, when=replace(side.when, period=replace(over, end=end)))
        if side.when.period is over
        else side
        for side in sides
    ]


def _begin_alike(scene: Scene, going: Period, over: Period) -> bool:
    one, other = (scene.clock.local(period.start) for period in (going, over))
    length = over.end - over.start - HOUR
    if one.time() != other.time():
        return False
    if length <= WEEK:
        return length <= DAY or one.weekday() == other.weekday()
    return one.day == other.day and (length <= 31 * DAY or one.month == other.month)


def _with_usual(
    scene: Scene,
    query: Query,
    allowed: frozenset[int],
    figure_for: Callable[[Resolved, Query], Answer],
) -> Answer:
    """Compare with the same days and hours of the weeks before. With no period, the last week."""
    side = resolve(scene, query, allowed)
    period = side.when.period
    if period is None or not period.has_start:
        today = scene.clock.day(scene.now)
        period = Period(scene.clock.at(today - 7), scene.clock.at(today))
        if query.figure is Figure.STATE:
            period = Period(scene.now - MINUTE, scene.now, instant=True)
        elif query.figure in _TIMES:
            period = Period(scene.clock.at(today), scene.now)
        side = replace(side, when=replace(side.when, period=period))
    if _is_by_the_day(query) and period.end - period.start > DAY + HOUR:
        query = _of_an_average_day(query)
    first = figure_for(side, query)
    if _is_time_of_day(query, first) and period.end >= scene.now:
        # On other days it may have been later than it is now.
        period = replace(period, end=scene.clock.at(scene.clock.day(scene.now) + 1))
    step = WEEK * np.ceil((period.end - period.start - HOUR) / WEEK).clip(1)
    earlier = []
    for back in range(1, USUAL_PERIODS + 1):
        when = replace(side.when, period=_earlier(scene, period, back * step), away=False)
        with suppress(CannotAnswer):
            earlier.append(figure_for(Resolved(when), query))
    if len(earlier) < LEAST_PERIODS:
        raise cannot_answer("answer.not_observed.too_few_weeks")
    usual = sorted(earlier, key=lambda one: one.amount or 0)[len(earlier) // 2]
    text = Message.of("answer.comparison.usual", figure=_figure(query, usual, side.when))
    return _verdict(query, first, replace(usual, text=text, gap_seconds=0))


def _earlier(scene: Scene, period: Period, seconds: float) -> Period:
    """The period, moved back on the wall clock."""
    clock, daily = scene.clock, period.daily
    start, end = clock.moments(clock.wall(np.array([period.start, period.end])) - seconds).tolist()
    if daily:
        daily = Spans(*(clock.moments(clock.wall(x) - seconds) for x in (daily.starts, daily.ends)))
    return replace(period, start=start, end=end, daily=daily)


def _period_of(scene: Scene, when: When, answer: Answer | None) -> Message:
    """The period of one side, as its answer calls it if it does."""
    if answer and (said := _core(answer.text).values.get("when")):
        return Message(**said)
    if when.period and when.period.has_start:
        return during(scene, when.period.spans)
    if when.weekdays:
        return Message.of("answer.life.on_weekdays", days=when.weekdays)
    if answer and answer.range and not (when.former or when.period):
        return during(scene, Spans.of([(answer.range[0] - 1, answer.range[1])]))
    return Message("answer.comparison.before")


def _core(text: Message) -> Message:
    """A clause without what was added to it, which would come between the two figures."""
    is_added_to = "clause" in text.values and text.key != "answer.elapsed"
    return _core(Message(**text.values["clause"])) if is_added_to else text


def _figure(query: Query, answer: Answer, when: When) -> Message:
    """An answer's figure by itself."""
    amount = answer.amount or 0
    if _is_time_of_day(query, answer):
        return Message.of("answer.average.time_of_day", time=amount // MINUTE * MINUTE)
    if isinstance(answer.value, Message):
        return answer.value
    kind = answer.kind if answer.kind in ("count", "duration") else "quantity"
    if kind == "duration" and isinstance(query.what, DailyLife):
        amount = to_the_minute(amount)
    figure = Message.of(f"answer.comparison.{kind}", it=amount, unit=answer.unit)
    is_daily = query.per_day and query.what != _SLEEP and not _is_one_day(when.period)
    return Message.of("answer.comparison.a_day", figure=figure) if is_daily else figure


def _is_time_of_day(query: Query, answer: Answer) -> bool:
    if query.figure in (Figure.USUAL, Figure.MEAN):
        return _has_times(query)
    return answer.kind == "time" or query.figure in _TIMES


def _has_times(query: Query) -> bool:
    """Whether what is usual of its subject is a time of day."""
    what = query.what
    timed = isinstance(what, DailyLife) and what.measure in _TIMED_MEASURES
    return not query.per_day and (timed or isinstance(what, Events))


def _verdict(query: Query, first: Answer, second: Answer) -> Answer:
    one, other = first.amount or 0.0, second.amount or 0.0
    words, same = ("more", "less"), abs(one - other) <= SAME_SHARE * max(abs(one), abs(other))
    if _is_time_of_day(query, first):
        words, same = ("later", "earlier"), abs(one - other) < SAME_SECONDS
    elif isinstance(query.what, Readings) and query.figure not in SUMS:
        words, same = ("higher", "lower"), rounded(one) == rounded(other)
    elif first.kind == second.kind == "count":
        same = one == other
    value = "same" if same else "more" if one > other else "less"
    entry = "same" if same else words[one < other]
    text = Message.of(f"answer.comparison.{entry}", first=_core(first.text), second=second.text)
    evidence = [row for side in (first, second) for row in side.evidence[-MOST_ROWS // 2 :]]
    gap = round(first.gap_seconds + second.gap_seconds, 3)
    if gap > RESTART_SECONDS:
        text = Message.of("answer.with_gap", clause=text, gap=gap)
    return Answer("comparison", value, text, first.range, evidence, gap)
