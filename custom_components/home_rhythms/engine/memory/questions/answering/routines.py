"""What a routine's events say where its facts do not: its time on some days, or its stop."""

from dataclasses import dataclass

import numpy as np

from ....history.absences import trips
from ....model.arrays import Floats
from ....model.clock import DAY, HOUR, MINUTE, WEEK, weekday
from ....model.entities import EventType
from ....model.messages import Message
from ....model.spans import Spans
from ....scene import Scene
from ....stats.quantiles import quantile
from ....stats.usual_times import daily_occasions, typical_time
from ...facts.graph import Belief
from ...facts.model import Predicate, Source
from ..answer import Answer
from ..query import When
from .event_log import EventLog

# Eight of each weekday, so that one of them has enough days of its own.
RECENT_SECONDS = 8 * WEEK
LEAST_DAYS = 3
# Judgements: a habit is kept on half of its days, and half of those lie within this time.
KEPT_SHARE, SPREAD_SECONDS = 0.5, 3 * HOUR
# Even a habit that is skipped every other day is missed this often in a row once in a hundred.
STOPPED_AFTER_MISSES = 7
# What happens before this hour belongs to the evening before.
DAY_BEGINS_SECONDS = 4 * HOUR


@dataclass(frozen=True, slots=True)
class _Occasions:
    """The first event within some hours of each day."""

    moments: Floats
    times: Floats
    """Of each, the seconds after its day's midnight."""
    missed: Floats
    """When those hours began, on the days on which they were seen to have none."""

    @property
    def is_a_habit(self) -> bool:
        return len(self.times) >= max(LEAST_DAYS, KEPT_SHARE * (len(self.times) + len(self.missed)))

    @property
    def time(self) -> float:
        return round(typical_time(self.times) / MINUTE) * MINUTE


def answer_from_events(scene: Scene, event_type: EventType, when: When) -> Answer | None:
    """The time at which it first happens on most of the days asked for, if it keeps to one."""
    opens, closes = (h * HOUR for h in when.hours) if when.hours else _whole_day()
    ends = _window(scene, when)
    found = _occasions(scene, event_type, (opens, closes), when.weekdays, ends)
    if not found.is_a_habit:
        return None
    if quantile(found.times, 0.75) - quantile(found.times, 0.25) > SPREAD_SECONDS:
        return None
    text = Message.of(
        "answer.usual.from_events",
        entity=event_type.key,
        word=event_type.word,
        time=found.time % DAY,
        on="some_days" if when.weekdays else "every_day",
        days=when.weekdays,
        count=len(found.times),
    )
    log = EventLog(scene, (event_type,))
    evidence = log.evidence(log.events(Spans.merged(found.moments, found.moments + 1)))
    value = Message.of("finding.fact_value.time", time=found.time % DAY)
    return Answer("fact", value, text, ends, evidence, amount=found.time)


def time_on_days(scene: Scene, belief: Belief, held: list[Belief], when: When) -> float | None:
    """The time of one occasion of a routine on some weekdays, or None if it is no habit there."""
    ends = _window(scene, when, min(belief.end, scene.now))
    # Too young a version has too few weekends of its own.
    ends = max(ends[0], min(belief.start, ends[1] - LEAST_DAYS * WEEK)), ends[1]
    found = _occasions(scene, _event_of(belief), _hours_of(belief, held), when.weekdays, ends)
    return found.time % DAY if found.is_a_habit else None


def stopped_at(scene: Scene, belief: Belief, held: list[Belief]) -> float | None:
    """When a usual time was last kept, if it has stopped. Its fact takes weeks more to end."""
    fact = belief.fact
    if (fact.predicate, fact.source) != (Predicate.USUAL_TIME, Source.LEARNED):
        return None
    if belief.end <= scene.now:
        return None
    ends = min(scene.now - RECENT_SECONDS, fact.reinforced_at - WEEK), scene.now
    hours = _hours_of(belief, held)
    found = _occasions(scene, _event_of(belief), hours, belief.value.weekdays, ends)
    last = float(found.moments.max(initial=-np.inf))
    has_stopped = len(found.moments) and (found.missed > last).sum() >= STOPPED_AFTER_MISSES
    return last if has_stopped else None


def _whole_day() -> tuple[float, float]:
    return DAY_BEGINS_SECONDS, DAY_BEGINS_SECONDS + DAY


def _window(scene: Scene, when: When, until: float | None = None) -> tuple[float, float]:
    period, until = when.period, until or scene.now
    end = min(period.end, until) if period else until
    return period.start if period and period.has_start else end - RECENT_SECONDS, end


def _event_of(belief: Belief) -> EventType:
    subject = belief.fact.subject
    assert subject and subject.key is not None and subject.word
    return EventType(subject.key, subject.word)


def _hours_of(belief: Belief, held: list[Belief]) -> tuple[float, float]:
    """The part of the day that is one occasion's: halfway to those before and after it."""
    time = belief.value.numbers[0]
    gaps = [
        (other.value.numbers[0] - time) % DAY
        for other in held
        if other.fact.slot[:2] == belief.fact.slot[:2] and other.fact is not belief.fact
        if {*other.value.weekdays} & {*belief.value.weekdays}
    ]
    before, after = DAY - max(gaps, default=DAY / 2), min(gaps, default=DAY / 2)
    return time - before / 2, time + after / 2


def _occasions(
    scene: Scene,
    event_type: EventType,
    hours: tuple[float, float],
    weekdays: tuple[int, ...],
    ends: tuple[float, float],
) -> _Occasions:
    history, clock, log = scene.history, scene.clock, EventLog(scene, (event_type,))
    whole = Spans.of([(max(ends[0], log.begins), ends[1])])
    usable = whole - log.unseen(whole) - history.excluded - trips(history, ends[0])
    moments = history.times(event_type, *ends)
    moments = moments[usable.contains(moments)]
    found = daily_occasions(clock.wall(moments), hours[0], hours[1] - hours[0])
    asked = np.isin(weekday(found.days), weekdays or range(7))
    days = np.arange(clock.day(max(ends[0], log.begins)), clock.day(ends[1]) + 1)
    days = days[np.isin(weekday(days), weekdays or range(7)) & ~np.isin(days, found.days)]
    opens, closes = (clock.moments(days * float(DAY) + hour) for hour in hours)
    seen = usable.seconds_between(opens, closes) >= closes - opens - HOUR / 2
    return _Occasions(moments[found.first_events][asked], found.began[asked], opens[seen])
