"""Answers "how often" and "how long, usually" from the events of whole observed days."""

import numpy as np

from ....extract.taxonomy import source_of
from ....model.clock import DAY, weekday
from ....model.spans import Spans
from ....phrases import actor, counted, did
from ..answer import Answer, CannotAnswer, Reason
from ..reading.grammar import Question
from ..reading.intents import Intent, not_understood
from .event_log import SMALL_GAP_SHARE, Record
from .wording import length, state, times

# Four of each weekday, and recent enough to be today's habit.
RECENT_DAYS = 28
# With fewer days, one odd day makes the average.
LEAST_DAYS = 4


def answer_average(question: Question, record: Record) -> Answer:
    scene, clock = record.scene, record.scene.clock
    period, (key, word) = question.period, record.event_types[0]
    if record.event_types[1:] or question.hours or (period and period.daily):
        raise not_understood("I can give an average for one thing and for whole days")
    end = period.end if period else scene.now
    start = max(period.start if period else end - (RECENT_DAYS + 1) * DAY, record.begins)
    days = np.arange(clock.day(start - 1) + 1, clock.day(end))
    days = days[np.isin(weekday(days), question.weekdays or range(7))]
    edges = np.array([(clock.at(day), clock.at(day + 1)) for day in days]).reshape(-1, 2)
    unseen = record.unseen(Spans.of([(start, end)]))
    edges = edges[np.diff(unseen.elapsed(edges))[:, 0] <= SMALL_GAP_SHARE * DAY]
    name = actor(scene.entity(key))
    if len(edges) < LEAST_DAYS:
        why = f"I saw {name} on only {counted(len(edges), 'whole day')}, too few for an average"
        raise CannotAnswer(Reason.NOT_OBSERVED, why)
    spans = Spans.merged(edges[:, 0], edges[:, 1])
    if question.aspect is Intent.COUNT:
        each_day = record.count(spans) / len(edges)
        rate, unit = (
            (each_day, "day") if each_day >= 1 or question.weekdays else (7 * each_day, "week")
        )
        value = f"{times(round(rate, 1))} a {unit}"
        text = f"{name} {did(word)} {value} on average"
    elif not source_of(scene.entity(key)).lasts:
        raise not_understood(f"I keep when {name} {did(word)}, but not for how long")
    else:
        held = record.time_in(spans)
        value = f"{length(held.seconds / len(edges))} a day"
        if held:
            value = f"{length(float(np.median(held.ends - held.starts)))} at a time and {value}"
        text = f"{name} was usually {state(word)} for {value}"
    text += f", over {len(edges)} days that I saw"
    evidence = record.stretches("observed", spans) + record.evidence(record.events(spans))
    return Answer("fact", value, text, (float(edges[0, 0]), float(edges[-1, 1])), evidence)
