"""Answers about events: when, how many, whether and how long."""

from ....scene import Scene
from ..answer import Answer, cannot_answer
from ..query import AROUND_SECONDS, Events, Figure, Period, Query
from .averages import answer_average
from .event_log import EventLog
from .event_query import EventQuery

_OF_A_STATE = (Figure.HELD, Figure.THROUGHOUT, Figure.DURATION, Figure.STRETCH)


def answer_events(scene: Scene, query: Query, allowed: frozenset[int]) -> Answer:
    """Answer a query about `Events`."""
    assert isinstance(query.what, Events)
    log, period = log_of(scene, query.what, allowed), query.when.period
    if query.per_day:
        return answer_average(query, log)
    lasting = query.figure in _OF_A_STATE and log.lasts
    events = EventQuery.of(log, period if lasting else around(scene, period))
    order = "first" if query.first else "last"
    match query.figure:
        case Figure.COUNT:
            return events.count()
        case Figure.WHETHER | Figure.HELD:
            return events.whether_state() if lasting else events.whether()
        case Figure.FIRST:
            return events.time("first")[1]
        case Figure.LAST:
            return events.time(None if period and period.has_start else "last")[1]
        case Figure.ELAPSED:
            return events.elapsed(order)
        case figure if figure in _OF_A_STATE and not lasting:
            raise events.has_no_length()
        case Figure.THROUGHOUT:
            return events.whether_throughout()
        case Figure.STRETCH:
            return events.one_stretch(order, query.ongoing)
        case Figure.DURATION:
            return events.duration()
    raise cannot_answer("answer.not_understood.no_such_figure")


def log_of(scene: Scene, events: Events, allowed: frozenset[int]) -> EventLog:
    """The log of these events. Refuses if it may not be read, or can hold nothing."""
    if not events.types or any(key not in allowed for key, _ in events.types):
        raise cannot_answer("answer.unknown_thing.no_events", entity=None)
    for key, _ in events.types:
        if scene.history.has_no_runs(key):
            raise cannot_answer("answer.not_observed.no_appliance", entity=key)
    return EventLog(scene, events.types)


def around(scene: Scene, period: Period | None) -> Period | None:
    """The period for an event: nobody means the very minute by "did it ring at three?"."""
    if period is None or not period.instant or period.daily:
        return period
    return Period(period.start - AROUND_SECONDS, min(period.start + AROUND_SECONDS, scene.now))
