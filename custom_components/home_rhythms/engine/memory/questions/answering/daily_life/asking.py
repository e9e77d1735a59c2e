"""Which measure, figure and period a query means. English is loose about all three."""

from dataclasses import replace
from itertools import dropwhile
from math import inf

from .....detectors.trends import changes_of, on_record
from .....model.clock import DAY, HOUR, MINUTE, SATURDAY, weekday
from .....model.days import NIGHT_MEASURES, OUTING_MEASURES, Measure
from .....model.spans import Spans
from .....scene import Scene
from ...answer import cannot_answer
from ...query import AROUND_SECONDS, Figure, Life, Period, Query, When
from ..averages import RECENT_DAYS, recent
from ..away import absences
from .daytime import activity_of, entries_of, outings_of, trips_of
from .diary import NIGHTLY, Diary
from .habits import Aspect
from .nights import diary_of, is_by_night, latest_night, nights_of
from .record import Record

MEASURES: dict[Life, tuple[Measure, ...]] = {
    Life.GOT_UP: (Measure.GOT_UP,),
    Life.WENT_TO_BED: (Measure.WENT_TO_BED,),
    Life.SLEEP: NIGHT_MEASURES,
    Life.NIGHT_TRIPS: (Measure.NIGHT_TRIPS,),
    Life.OUTINGS: OUTING_MEASURES,
    Life.RETURNS: OUTING_MEASURES,
    Life.ACTIVITY: (Measure.ACTIVE_HOURS,),
}
"""The measures of days whose trends are about each."""

_YES_OR_NO = (Figure.WHETHER, Figure.HELD, Figure.STATE, Figure.THROUGHOUT)
LENGTHS = (Figure.DURATION, Figure.STRETCH, Figure.LONGEST, Figure.SHORTEST)
_MOMENTS = (Figure.FIRST, Figure.LAST, Figure.ELAPSED)
_EXTREMES = (Figure.LOWEST, Figure.HIGHEST, Figure.LONGEST, Figure.SHORTEST)
_EVERY_NIGHT = (Life.GOT_UP, Life.WENT_TO_BED, Life.SLEEP)
_FIGURES = {Aspect.TIME: Figure.FIRST, Aspect.COUNT: Figure.COUNT, Aspect.DURATION: Figure.DURATION}
_WEEK_PARTS = (tuple(range(SATURDAY)), (SATURDAY, SATURDAY + 1))


def meant(scene: Scene, life: Life, query: Query) -> tuple[Life, Query]:
    """The measure and the query, where another one says the same more plainly."""
    figure, period = query.figure, query.when.period
    if period and not period.spans.clip(0, scene.now):
        raise cannot_answer("answer.not_observed.no_record")
    if period and period.instant and period.end - period.start > MINUTE:
        period = replace(period, instant=False)  # Another event has widened it.
    by_night = bool(period and period.has_start and is_by_night(scene, period.spans))
    if figure is Figure.TOTAL:
        figure = Figure.COUNT if life in (Life.NIGHT_TRIPS, Life.ENTRIES) else Figure.DURATION
    if figure in _YES_OR_NO:
        figure = _yes_or_no(life, figure, period)
    if life is Life.GOT_UP and by_night and figure not in (*_MOMENTS, Figure.USUAL):
        # "Did she get up last night?" But being up may be never having gone to bed.
        life = Life.ACTIVITY if figure is Figure.HELD else Life.NIGHT_TRIPS
    elif life is Life.GOT_UP and figure is Figure.COUNT and not (period and period.daily):
        life = Life.NIGHT_TRIPS
    elif life is Life.WENT_TO_BED and figure in (*LENGTHS, Figure.HELD, Figure.THROUGHOUT):
        life = Life.SLEEP
    elif life is Life.SLEEP and figure in _MOMENTS:
        life = Life.WENT_TO_BED
    if figure is Figure.HELD and life in (Life.ACTIVITY, Life.NIGHT_TRIPS):
        figure = Figure.WHETHER
    is_summed = period or query.per_day or life in (Life.ACTIVITY, Life.NIGHT_TRIPS)
    if figure is Figure.DURATION and not is_summed:
        figure = Figure.STRETCH
    if life is Life.ENTRIES and figure in (*LENGTHS, Figure.THROUGHOUT):
        raise cannot_answer("answer.not_understood.no_such_figure")
    if period and period.instant and not period.daily and figure is not Figure.STATE:
        # Nobody means the very minute by "did she go out at three?".
        period = Period(period.start - AROUND_SECONDS, min(period.end + AROUND_SECONDS, scene.now))
    return life, replace(query, figure=figure, when=replace(query.when, period=period))


def is_habit(query: Query) -> bool:
    """Whether it asks about an average day."""
    return query.per_day or query.when.former or query.figure in (Figure.USUAL, Figure.MEAN)


def of_one_day(life: Life, query: Query) -> Query:
    """The query for a period of a day at most, which has no average and no habit of its own."""
    period = query.when.period
    assert period is not None
    if query.figure is Figure.MEAN or (query.figure is Figure.USUAL and query.per_day):
        figure = _FIGURES[aspect_of(life, query)]
        return replace(query, figure=figure, per_day=False)
    if query.figure is Figure.USUAL and life in NIGHTLY:
        # "When does she usually go to bed tonight?"
        return replace(query, when=replace(query.when, period=None))
    return replace(query, per_day=False)


def aspect_of(life: Life, query: Query) -> Aspect:
    """What of each day is meant by its usual, its mean, its lowest or its highest."""
    if query.figure is Figure.COUNT:
        return Aspect.COUNT
    if query.figure in LENGTHS or life is Life.SLEEP:
        return Aspect.DURATION
    if query.figure in _MOMENTS or life in (Life.GOT_UP, Life.WENT_TO_BED, Life.RETURNS):
        return Aspect.TIME
    if life is Life.OUTINGS and not query.per_day and query.figure is not Figure.MEAN:
        return Aspect.TIME
    return Aspect.DURATION if life is Life.ACTIVITY else Aspect.COUNT


def diary_for(record: Record, life: Life, query: Query) -> Diary:
    """The diary of the period asked about, or else of the one that the figure suggests."""
    scene, when, figure = record.scene, query.when, query.figure
    if life is Life.AWAY:
        if is_habit(query) or figure in (Figure.LOWEST, Figure.HIGHEST):
            raise cannot_answer("answer.not_understood.no_such_figure")
        spans = _spans(record, when.period or Period(-inf, scene.now))
        return trips_of(record, absences(scene, record.scope.allowed), spans, figure)
    if is_habit(query):
        period = when.period or (_before_change(record, life) if when.former else None)
        spans = _spans(record, period or recent(scene, scene.now))
        diary = diary_over(record, life, spans)
        if period is None and record.first <= record.today - RECENT_DAYS:
            diary = replace(diary, when=diary.say("answer.life.recently"))
        return _on_days(diary, when) if figure is Figure.USUAL and not query.per_day else diary
    looks_back = figure in (Figure.LAST, Figure.ELAPSED, Figure.STRETCH)
    is_ever = figure in _EXTREMES or (looks_back and life not in _EVERY_NIGHT)
    if when.period is None and life in NIGHTLY and not is_ever:
        return latest_night(record, life)
    period = when.period or Period(-inf if is_ever else scene.clock.at(record.today), scene.now)
    spans = _spans(record, period)
    if life is Life.ENTRIES:
        diary = entries_of(record, spans, while_away=when.away)
    elif life is Life.ACTIVITY and figure not in _MOMENTS and record.scope.is_whole_home:
        diary = activity_of(record, spans, at_night=is_by_night(scene, spans))
    else:
        diary = diary_over(record, life, spans)
    if life in _EVERY_NIGHT and figure in _MOMENTS and not diary.pages[1:]:
        # The time is wanted, even if "yesterday evening" turned out to be after midnight.
        return diary_of(record, life, {diary.pages[0].row.day: None})
    if period.has_start:
        return diary
    # The record's first days say little, and nobody asked about those.
    known = dropwhile(lambda page: page.why and not page.occasions, diary.pages)
    return replace(diary, pages=list(known) or diary.pages)


def diary_over(record: Record, life: Life, spans: Spans) -> Diary:
    """The diary of a period, for any measure that each day has."""
    if life in NIGHTLY:
        return nights_of(record, life, spans)
    if life is Life.ENTRIES:
        return entries_of(record, spans, while_away=False)
    return activity_of(record, spans) if life is Life.ACTIVITY else outings_of(record, life, spans)


def _yes_or_no(life: Life, figure: Figure, period: Period | None) -> Figure:
    if life is Life.ENTRIES or (life is Life.NIGHT_TRIPS and not (period and period.instant)):
        return Figure.WHETHER
    if period is None:
        is_state = figure is not Figure.WHETHER or life in (Life.GOT_UP, Life.WENT_TO_BED)
        # "Is she back?" asks how it is now, and "has she been out?" about today.
        return Figure.STATE if is_state or life is Life.RETURNS else figure
    if period.instant and not period.daily and figure is not Figure.WHETHER:
        return Figure.STATE
    return Figure.HELD if figure is Figure.STATE else figure


def _spans(record: Record, period: Period) -> Spans:
    """The period up to now. One with no start, or from long before, begins with the record."""
    scene = record.scene
    begins = scene.clock.at(record.first)
    # A few days before the record are stated as unknown. Years of them need not be listed.
    start = begins - RECENT_DAYS * DAY if period.has_start else begins
    if not (spans := period.spans.clip(scene.clock.at(scene.clock.day(start)), scene.now)):
        raise cannot_answer("answer.not_observed.no_record")
    if period.has_start and period.start < start - DAY:
        raise cannot_answer("answer.not_observed.days_begin", day=record.first)
    return spans


def _before_change(record: Record, life: Life) -> Period:
    scene = record.scene
    changes = (change for trend in on_record(scene) for change in changes_of(trend))
    if not (days := [row.since for row in changes if row.measure in MEASURES.get(life, ())]):
        raise cannot_answer("answer.not_learned.no_former")
    return recent(scene, scene.clock.at(max(days)))


def _on_days(diary: Diary, when: When) -> Diary:
    """Only the weekdays and the hours that a usual time is asked for."""
    pages = diary.pages
    if when.weekdays:
        # The weekend's bedtimes are those before its mornings, but a Friday's is on Friday.
        shift = diary.life is Life.WENT_TO_BED and when.weekdays not in _WEEK_PARTS
        pages = [page for page in pages if weekday(page.row.day - shift) in when.weekdays]
        diary = replace(diary, when=diary.say("answer.life.on_weekdays", days=when.weekdays))
    if when.hours and diary.life not in NIGHTLY:
        start, end = (hour * HOUR for hour in when.hours)
        pages = [
            replace(
                page,
                occasions=[
                    occasion
                    for occasion in page.occasions
                    if (diary.time_of_day(page, occasion.start) - start) % DAY < end - start
                ],
            )
            for page in pages
        ]
    return replace(diary, pages=pages)
