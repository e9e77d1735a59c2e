"""Turns a query's `When` into a plain period."""

from dataclasses import dataclass, replace

import numpy as np

from ....model.messages import Message
from ....scene import Scene
from ..answer import Answer, CannotAnswer, Reason
from ..query import Anchor, Figure, Period, Query, When
from .event_log import TICK_SECONDS
from .event_query import EventQuery
from .events import around, log_of


@dataclass(frozen=True, slots=True)
class Resolved:
    """A `When` whose period is all that is meant, and what that period rests on."""

    when: When
    anchor: Answer | None = None

    def named_in(self, answer: Answer) -> Answer:
        """The answer, with what the period rests on added to its text and its evidence."""
        if self.anchor is None:
            return answer
        marked = [row | {"type": "anchor"} for row in self.anchor.evidence]
        return replace(
            answer,
            text=Message.of("answer.with_anchor", clause=answer.text, anchor=self.anchor.text),
            evidence=[*answer.evidence, *marked],
            gap_seconds=max(answer.gap_seconds, self.anchor.gap_seconds),
        )


def resolve(scene: Scene, query: Query, allowed: frozenset[int]) -> Resolved:
    """The period that the query means."""
    when = query.when
    if (anchor := when.anchor) is None:
        return Resolved(when)
    period = around(scene, when.period)
    at, moment = _anchor_moment(scene, anchor, period, allowed)
    # The period may only say which anchor is meant; the next event can then lie beyond it.
    nearest = query.figure is (Figure.LAST if anchor.side == "before" else Figure.FIRST)
    if period is None or (anchor.owns_period and (nearest or anchor.side == "since")):
        period = Period(-np.inf, scene.now)
    if anchor.side == "before":
        period = replace(period, end=at)
    else:
        period = replace(period, start=at + TICK_SECONDS)
    return Resolved(replace(when, period=period, anchor=None), moment)


def _anchor_moment(
    scene: Scene, anchor: Anchor, period: Period | None, allowed: frozenset[int]
) -> tuple[float, Answer]:
    query = EventQuery.of(log_of(scene, anchor.events, allowed), period)
    if anchor.order is None and period and (count := query.log.count(query.spans)) > 1:
        counted = query.message("answer.count", count=count)
        why = Message.of("answer.unclear_period.several_anchors", clause=counted)
        raise CannotAnswer(Reason.UNCLEAR_PERIOD, why, query.range)
    event, answer = query.time(anchor.order or "last")
    return event.at, answer
