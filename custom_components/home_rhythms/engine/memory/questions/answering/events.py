"""Answers about events and states, of one thing or of several."""

from dataclasses import replace

from ....scene import Scene
from ..answer import Answer, cannot_answer
from ..query import Events, Figure, Query, Tell
from .averages import answer_average
from .event_log import EventLog
from .event_query import EventQuery, around, log_of
from .overnight import answer_overnight
from .several import YES_OR_NO, answer_any, answer_each, answer_which
from .states import answer_state, with_state
from .stretches import extreme, one_stretch

_EXTREMES = (Figure.LONGEST, Figure.SHORTEST)
_OF_A_STATE = (Figure.HELD, Figure.THROUGHOUT, Figure.DURATION, Figure.STRETCH, *_EXTREMES)
_TIMES = (Figure.FIRST, Figure.LAST)


def answer_events(scene: Scene, query: Query, allowed: frozenset[int]) -> Answer:
    """Answer a query about `Events`."""
    assert isinstance(query.what, Events)
    log, each, period = log_of(scene, query.what, allowed), query.what.each, query.when.period
    if query.figure is Figure.STATE and period and (period.daily or not period.instant):
        query = replace(query, figure=Figure.HELD)
    if query.tell is Tell.WHICH:
        return answer_which(query, log, _answer)
    if query.tell is Tell.WHEN and query.figure not in (*_EXTREMES, *_TIMES):
        raise cannot_answer("answer.not_understood.no_such_figure")
    if query.figure in YES_OR_NO and log.event_types[1:]:
        return (answer_each if each else answer_any)(query, log, _answer)
    return _answer(query, log)


def _answer(query: Query, log: EventLog) -> Answer:
    assert isinstance(query.what, Events)
    period = query.when.period
    if query.what.overnight:
        return answer_overnight(query, log)
    if query.per_day:
        return answer_average(query, log)
    if query.figure is Figure.STATE:
        return answer_state(log, period)
    lasting = query.figure in _OF_A_STATE and log.lasts
    events = EventQuery.of(log, period if lasting else around(log.scene, period))
    order = "first" if query.first else "last"
    match query.figure:
        case Figure.COUNT:
            return events.count()
        case Figure.HELD if lasting:
            return events.whether_state()
        case Figure.WHETHER | Figure.HELD:
            return with_state(events, events.whether())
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
            return one_stretch(events, order, query.ongoing)
        case Figure.DURATION:
            return events.duration()
        case Figure.LONGEST | Figure.SHORTEST:
            return extreme(events, query)
    raise cannot_answer("answer.not_understood.no_such_figure")
