"""Answers about the household's life, as the sensors of the home tell it together.

record   The days on record, as far as the asker may look at them
diary    One measure over the days asked about, and what cannot be told of them
nights   Which nights a period means, and their diary
daytime  The diary of outings, returns, absences, movement and entries
entries  Tells someone's coming in from the other uses of an outer door
figures  Whether, when, how many times and how long
habits   What is usual, the lowest and highest days, and what was odd
state    Up or in bed, and in or out
asking   Which measure, figure and period a loosely put query means
news     Whether a measure was unusual, or has changed

The sentences are in `text/en/answers_life.toml`.
"""

from dataclasses import replace

from .....model.messages import Message
from .....scene import Scene
from ...answer import Answer, cannot_answer
from ...query import DailyLife, Figure, Life, Place, Query
from ..scope import scope_of
from ..wording import no, yes
from . import figures, habits, news, state
from .asking import LENGTHS, aspect_of, diary_for, is_habit, meant
from .diary import NIGHTLY, Diary
from .habits import Aspect
from .record import Record


def answer_daily_life(
    scene: Scene, query: Query, allowed: frozenset[int], *, bare: bool = False
) -> Answer:
    """Answer about a measure of daily life or, for a place, about the movement in it.

    A `bare` answer is one of several, so it does not say where it is.
    """
    what = query.what
    assert isinstance(what, DailyLife | Place)
    record = Record(scope_of(scene, what if isinstance(what, Place) else Place(), allowed))
    life, query = meant(
        scene, what.measure if isinstance(what, DailyLife) else Life.ACTIVITY, query
    )
    answer = _answer(record, life, query)
    if bare or answer.has_full_stop or record.scope.is_whole_home:
        return answer
    entry = "in_place" if record.scope.is_place else "by_sensors"
    text = Message.of(f"answer.life.{entry}", clause=answer.text, scope=record.scope.name)
    return replace(answer, text=text)


def _answer(record: Record, life: Life, query: Query) -> Answer:
    figure, when = query.figure, query.when
    if figure is Figure.STATE:
        return _state(record, life, when.period.start if when.period else record.scene.now)
    if figure is Figure.UNUSUAL:
        return news.unusual(record, life, query)
    if figure is Figure.CHANGES:
        return news.changes(record, life, when.period)
    diary = diary_for(record, life, query)
    if figure is Figure.WHETHER and life is Life.WENT_TO_BED and diary.is_pending:
        return _state(record, life, record.scene.now)
    if life is Life.NIGHT_TRIPS and figure in LENGTHS:
        figures.require_lengths(diary)
    if is_habit(query) or figure in (Figure.LOWEST, Figure.HIGHEST):
        return _by_day(diary, query)
    match figure:
        case Figure.WHETHER:
            return figures.whether(diary)
        case Figure.HELD:
            return figures.held(diary)
        case Figure.THROUGHOUT:
            return figures.throughout(diary)
        case Figure.COUNT:
            return figures.count(diary)
        case Figure.DURATION:
            return figures.duration(diary)
        case Figure.FIRST | Figure.LAST:
            return figures.time(diary, first=figure is Figure.FIRST)
        case Figure.ELAPSED:
            return figures.elapsed(diary, first=query.first)
        case Figure.STRETCH:
            return figures.stretch(diary, first=query.first, ongoing=query.ongoing)
        case Figure.LONGEST | Figure.SHORTEST:
            return figures.extreme_length(diary, query.tell, longest=figure is Figure.LONGEST)
    raise cannot_answer("answer.not_understood.no_such_figure")


def _by_day(diary: Diary, query: Query) -> Answer:
    aspect, when = aspect_of(diary.life, query), query.when
    if query.figure in (Figure.LOWEST, Figure.HIGHEST):
        return habits.extreme_day(diary, aspect, query.tell, highest=query.figure is Figure.HIGHEST)
    if isinstance(query.what, Place) and query.figure is Figure.USUAL and not query.per_day:
        return habits.hours_in_use(diary)
    is_plain = not (when.period or when.weekdays) and diary.life in NIGHTLY
    return habits.typical(diary, aspect, weekends_apart=is_plain and aspect is Aspect.TIME)


def _state(record: Record, life: Life, at: float) -> Answer:
    if life is Life.ACTIVITY:
        return state.is_moving(record, at)
    if life is Life.AWAY:
        holds, answer = state.is_away(record, at)
        answer = replace(answer, kind="yes_no", amount=None)
    elif life in NIGHTLY:
        is_up, answer = state.is_up(record, at)
        holds = is_up == (life in (Life.GOT_UP, Life.NIGHT_TRIPS))
    else:
        is_out, answer = state.is_out(record, at)
        holds = is_out == (life is Life.OUTINGS)
    return replace(answer, value=holds, text=(yes if holds else no)(answer.text))
