"""Answers "how often" and "how long, usually" from the events of whole observed days."""

import numpy as np

from ....extract.taxonomy import source_of
from ....model.clock import DAY, weekday
from ....model.messages import Message
from ....model.spans import Spans
from ..answer import Answer, cannot_answer
from ..query import Figure, Query
from .event_log import SMALL_GAP_SHARE, EventLog

# Four of each weekday, and recent enough to be today's habit.
RECENT_DAYS = 28
# With fewer days, one odd day makes the average.
LEAST_DAYS = 4


def answer_average(query: Query, log: EventLog) -> Answer:
    """The mean count or duration a day, over the period or else the last four weeks."""
    scene, clock = log.scene, log.scene.clock
    period, (key, word) = query.when.period, log.event_types[0]
    if log.event_types[1:] or query.when.hours or (period and period.daily):
        raise cannot_answer("answer.not_understood.no_such_average")
    end = period.end if period else scene.now
    start = max(period.start if period else end - (RECENT_DAYS + 1) * DAY, log.begins)
    days = np.arange(clock.day(start - 1) + 1, clock.day(end))
    days = days[np.isin(weekday(days), query.when.weekdays or range(7))]
    edges = np.array([(clock.at(day), clock.at(day + 1)) for day in days]).reshape(-1, 2)
    unseen = log.unseen(Spans.of([(start, end)]))
    edges = edges[np.diff(unseen.elapsed(edges))[:, 0] <= SMALL_GAP_SHARE * DAY]
    if len(edges) < LEAST_DAYS:
        raise cannot_answer("answer.not_observed.too_few_days", entity=key, days=len(edges))
    spans = Spans.merged(edges[:, 0], edges[:, 1])
    if query.figure is Figure.COUNT:
        entry, each_day = "answer.average.count", log.count(spans) / len(edges)
        if each_day >= 1 or query.when.weekdays:
            value = Message.of("answer.average.times_a_day", count=round(each_day, 1))
        else:
            value = Message.of("answer.average.times_a_week", count=round(7 * each_day, 1))
    elif source_of(scene.entity(key)).lasts:
        entry, value = "answer.average.duration", _time_held(log.time_in(spans), len(edges))
    else:
        subject = Message.of("answer.subject.entity", entity=key)
        raise cannot_answer("answer.not_understood.no_length", subject=subject, word=word)
    text = Message.of(entry, entity=key, word=word, value=value, days=len(edges))
    evidence = log.stretches("observed", spans) + log.evidence(log.events(spans))
    return Answer("fact", value, text, (float(edges[0, 0]), float(edges[-1, 1])), evidence)


def _time_held(held: Spans, days: int) -> Message:
    """The mean time a day and, if the state ever held, the median length of a stretch."""
    daily = held.seconds / days
    if not held:
        return Message.of("answer.average.time_a_day", daily=daily)
    at_once = np.median(held.ends - held.starts)
    return Message.of("answer.average.time_at_once_and_a_day", at_once=at_once, daily=daily)
