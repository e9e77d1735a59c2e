"""The count, the duration, or the first or last time of an average day, from whole days seen."""

import numpy as np

from ....model.clock import DAY, HOUR
from ....model.messages import Message
from ....model.spans import Spans
from ....scene import Scene
from ..answer import Answer, cannot_answer
from ..query import Figure, Period, Query
from .event_log import EventLog
from .event_query import EventQuery
from .gaps import SMALL_GAP_SHARE

# Four of each weekday, and recent enough to be today's habit.
RECENT_DAYS = 28
# Of a period that has as many, fewer days would let one odd day make the average.
LEAST_DAYS = 4


def answer_average(query: Query, log: EventLog) -> Answer:
    """The figure of an average day, over the period or else the last four weeks."""
    asked, days = _days(query, log)
    seen = Spans.of(days)
    if query.figure in (Figure.COUNT, Figure.USUAL):
        entry, amount = "count", log.count(seen) / len(days)
        if amount >= 1 or query.when.weekdays or query.versus:
            value = Message.of("answer.average.times_a_day", count=round(amount, 1 + (amount < 1)))
        else:
            value = Message.of("answer.average.times_a_week", count=round(7 * amount, 1))
    elif query.figure in (Figure.FIRST, Figure.LAST):
        entry, amount = "time", _median_time(asked, days, query.figure)
        value = Message.of("answer.average.time_of_day", time=amount)
    elif query.figure is not Figure.DURATION:
        raise cannot_answer("answer.not_understood.no_such_figure")
    elif log.lasts:
        held = log.time_in(seen)
        entry, amount = "duration", held.seconds / len(days)
        value = Message.of("answer.average.time_a_day", daily=amount)
        if held and not query.versus:
            both = {"at_once": np.median(held.ends - held.starts), "daily": amount}
            value = Message.of("answer.average.time_at_once_and_a_day", **both)
    else:
        raise asked.has_no_length()
    text = asked.message(f"answer.average.{entry}", value=value, order=query.figure.value)
    if seen.seconds < asked.spans.seconds:
        text = Message.of("answer.average.seen", clause=text, days=len(days))
    evidence = log.stretches("observed", seen) + log.evidence(log.events(seen))
    return Answer("fact", value, text, (days[0][0], days[-1][1]), evidence, amount=amount)


def recent(scene: Scene, end: float) -> Period:
    """The weeks before a moment that show what was usual then."""
    return Period(scene.clock.at(scene.clock.day(end) - RECENT_DAYS), end)


def _days(query: Query, log: EventLog) -> tuple[EventQuery, list[tuple[float, float]]]:
    """The whole days that are asked about, or the same part of each, and those that were seen."""
    scene, clock = log.scene, log.scene.clock
    period = query.when.period or Period(scene.now - (RECENT_DAYS + 1) * DAY, scene.now)
    days = []
    for start, end in period.spans.clip(log.begins, np.inf):
        if (period.daily or query.when.hours) and end - start < DAY - HOUR:
            days += [(start, end)] if end < scene.now else []
        else:
            whole = range(clock.day(start - 1) + 1, clock.day(end))
            days += [(clock.at(day), clock.at(day + 1)) for day in whole]
    if not days and period.start >= log.begins:
        raise cannot_answer("answer.unclear_period.no_whole_day")
    unseen = log.unseen(Spans.of(days))
    seen = [(a, b) for a, b in days if unseen.clip(a, b).seconds <= SMALL_GAP_SHARE * (b - a)]
    if len(seen) < (min(LEAST_DAYS, len(days)) if period.start >= log.begins else LEAST_DAYS):
        key = log.event_types[0].key
        raise cannot_answer("answer.not_observed.too_few_days", entity=key, days=len(seen))
    return EventQuery(log, Spans.of(days)), seen


def _median_time(asked: EventQuery, days: list[tuple[float, float]], order: Figure) -> float:
    """The middle one of the first or last times of the days that had any."""
    found = (event for day in days for event in asked.log.events(Spans.of([day]), order, 1))
    times = [asked.time_of_day(event.at) for event in found]
    if not times:
        raise asked.never(asked.denial("answer.did_not"), asked.small_gap(asked.spans))
    return float(np.median(times))
