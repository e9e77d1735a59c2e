"""Turns a query's `When` into a plain period."""

from dataclasses import dataclass, replace

import numpy as np

from ....model.clock import HOUR, MINUTE, weekday
from ....model.messages import Message
from ....model.spans import Spans
from ....scene import Scene
from ..answer import Answer, CannotAnswer, Reason, cannot_answer
from ..query import Anchor, DailyLife, Events, Figure, Life, Period, Query, Readings, When
from .averages import recent
from .away import absences
from .event_log import TICK_SECONDS
from .event_query import EventQuery, around, log_of
from .readings import is_usual_draw
from .wording import during, if_bounded, reworded

# The household's own leaving and coming back lie this close to the ends of its absence.
DOORSTEP_SECONDS = 5 * MINUTE


@dataclass(frozen=True, slots=True)
class Resolved:
    """A `When` whose period is all that is meant, and what that period rests on."""

    when: When
    anchor: Answer | None = None
    absence: Message | None = None
    """The period, as an answer says it, if it is an absence."""

    def named_in(self, answer: Answer) -> Answer:
        """The answer, with what the period rests on added to its text and its evidence."""
        if self.absence and not answer.has_full_stop:
            answer = replace(answer, text=_while_away(answer.text, self.absence))
        if self.anchor is None:
            return answer
        marked = [row | {"type": "anchor"} for row in self.anchor.evidence]
        text = Message.of("answer.with_anchor", clause=answer.text, anchor=self.anchor.text)
        return replace(
            answer,
            text=answer.text if answer.has_full_stop else text,
            evidence=[*answer.evidence, *marked],
            gap_seconds=max(answer.gap_seconds, self.anchor.gap_seconds),
        )


def resolve(scene: Scene, query: Query, allowed: frozenset[int]) -> Resolved:
    """The period that the query means. A usual time keeps its weekdays and hours as a filter."""
    when, period, moment = query.when, query.when.period, None
    is_away = when.away and query.what != DailyLife(Life.AWAY)
    if is_away:
        period = _latest_absence(scene, period, allowed)
    if when.anchor:
        period, moment = _anchored(scene, query.figure, when.anchor, period, allowed)
    is_learned = query.figure is Figure.USUAL and not query.per_day
    if isinstance(query.what, Readings):
        is_learned = is_usual_draw(scene, query)
    if (when.weekdays or when.hours) and not is_learned:
        period = _recurring(
            scene, when, period or recent(scene, scene.now), _begins(scene, query, allowed)
        )
    absence = during(scene, period.spans) if is_away and period and period.spans else None
    return Resolved(replace(when, period=period, anchor=None), moment, absence)


def _latest_absence(scene: Scene, period: Period | None, allowed: frozenset[int]) -> Period:
    inner = Spans.of(
        (start + DOORSTEP_SECONDS, end if end >= scene.now else end - DOORSTEP_SECONDS)
        for start, end in absences(scene, allowed)
    )
    for start, end in reversed(list(inner)):
        if period is None:
            return Period(start, end)
        if period.spans.clip(start, end):
            return replace(period, start=max(start, period.start), end=min(end, period.end))
    raise cannot_answer("answer.not_observed.no_absence", when=if_bounded(scene, period))


def _while_away(text: Message, absence: Message) -> Message:
    """The text, calling its period an absence. If it names none, the absence is added."""
    away = Message.of("answer.period.away", when=absence)
    if (renamed := reworded(text, lambda part: away if part == absence else part)) != text:
        return renamed
    return Message.of("answer.with_absence", clause=text, when=absence)


def _begins(scene: Scene, query: Query, allowed: frozenset[int]) -> float:
    """Where a period with no start of its own may begin: at the subject's first midnight."""
    if query.when.period and query.when.period.has_start:
        return -np.inf
    history, what = scene.history, query.what
    if isinstance(what, Events | Readings):
        keys = what.keys if isinstance(what, Readings) else [key for key, _ in what.types]
        first = max(filter(None, map(history.first_seen, keys)), default=scene.now)
    else:
        first = min(filter(None, map(history.first_seen, allowed)), default=scene.now)
    return scene.clock.at(scene.clock.day(max(first, history.kept_since) - 1) + 1)


def _recurring(scene: Scene, when: When, period: Period, begins: float) -> Period:
    """The period, narrowed to some days of the week and some hours of each."""
    clock, start = scene.clock, max(period.start, begins)
    since, until = when.hours or (0, 24)
    days = range(clock.day(start), clock.day(period.end - TICK_SECONDS) + 1)
    spans = Spans.of(
        (clock.at(day, since * HOUR), clock.at(day, until * HOUR))
        for day in days
        if not when.weekdays or weekday(day) in when.weekdays
    )
    # The night of the last of some whole days runs on beyond them.
    end = scene.now if period.end == clock.at(days.stop) else period.end
    spans = spans.clip(start, end) if period.daily is None else spans & period.spans
    if not spans:
        raise cannot_answer("answer.unclear_period.no_such_days")
    daily = spans if len(spans) > 1 else None
    return Period(*spans.range, daily, period.instant)


def _anchored(
    scene: Scene, figure: Figure, anchor: Anchor, period: Period | None, allowed: frozenset[int]
) -> tuple[Period, Answer]:
    """The period on one side of the anchor, and the answer that says when that was."""
    period = around(scene, period)
    query = EventQuery.of(log_of(scene, anchor.events, allowed), period)
    if anchor.order is None and period and (count := query.log.count(query.spans)) > 1:
        counted = query.message("answer.count", count=count)
        why = Message.of("answer.unclear_period.several_anchors", clause=counted)
        raise CannotAnswer(Reason.UNCLEAR_PERIOD, why, query.range)
    event, moment = query.time(anchor.order or "last")
    # The period may only say which anchor is meant; the next event can then lie beyond it.
    nearest = figure is (Figure.LAST if anchor.side == "before" else Figure.FIRST)
    if period is None or (anchor.owns_period and (nearest or anchor.side == "since")):
        period = Period(-np.inf, scene.now)
    if anchor.side == "before":
        return replace(period, end=event.at), moment
    return replace(period, start=event.at + TICK_SECONDS), moment
