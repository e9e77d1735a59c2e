"""Answers about events: when, how many, whether and how long."""

from dataclasses import replace

import numpy as np

from ....extract.taxonomy import source_of
from ....model.messages import Message
from ..answer import Answer, CannotAnswer, Reason, cannot_answer
from ..reading.grammar import Question
from ..reading.intents import Intent
from ..reading.periods import AROUND_SECONDS, AskedPeriod
from .event_log import TICK_SECONDS, EventLog
from .event_query import EventQuery


def answer_events(question: Question, log: EventLog, anchor: EventLog | None) -> Answer:
    """Answer from the events in `log`. An `anchor` bounds the period: "after the door opened"."""
    period, order = question.period, question.clause.order
    for key, _ in (*log.event_types, *(anchor.event_types if anchor else ())):
        if log.scene.history.has_no_runs(key):
            raise cannot_answer("answer.not_observed.no_appliance", entity=key)
    if period and period.instant and not (question.clause.state and _lasts(log)):
        # Nobody means the very minute by "did it ring at three?".
        end = min(period.start + AROUND_SECONDS, log.scene.now)
        period = period if period.daily else AskedPeriod(period.start - AROUND_SECONDS, end)
    if anchor is None:
        return _answer(question, EventQuery.of(log, period), order)
    moment = _anchor_moment(question, EventQuery.of(anchor, period))
    at = moment.range[question.side == "before"] if moment.range else 0.0
    order = order or ("last" if question.side == "before" else "first")
    # The period may only say which anchor is meant; the next event can then lie beyond it.
    nearest = question.intent is Intent.TIME and (order == "last") == (question.side == "before")
    if period is None or (question.period_on_anchor and (nearest or question.side == "since")):
        period = AskedPeriod(-np.inf, log.scene.now)
    if question.side == "before":
        period = replace(period, end=at)
    else:
        period = replace(period, start=at + TICK_SECONDS)
    order = order if question.intent is Intent.TIME else question.clause.order
    answer = _answer(replace(question, period=period), EventQuery.of(log, period), order)
    marked = [row | {"type": "anchor"} for row in moment.evidence]
    return replace(
        answer,
        text=Message.of("answer.with_anchor", clause=answer.text, anchor=moment.text),
        evidence=[*answer.evidence, *marked],
        gap_seconds=max(answer.gap_seconds, moment.gap_seconds),
    )


def _answer(question: Question, query: EventQuery, order: str | None) -> Answer:
    if question.intent is Intent.COUNT:
        return query.count()
    if question.intent is Intent.WHETHER:
        lasting = question.clause.state and _lasts(query.log)
        if question.throughout and not lasting:
            raise query.has_no_length()
        if question.throughout:
            return query.whether_throughout()
        return query.whether_state() if lasting else query.whether()
    if question.intent is Intent.TIME:
        return query.time(order)[1]
    if question.intent is Intent.ELAPSED:
        return query.elapsed(order)
    if not _lasts(query.log):
        raise query.has_no_length()
    if order or not (question.period or question.total):
        return query.one_stretch(order, question.ongoing)
    return query.duration()


def _anchor_moment(question: Question, query: EventQuery) -> Answer:
    """The anchor's own answer, with its moment as both ends of the range."""
    order = question.anchor.order if question.anchor else None
    if order is None and question.period and (count := query.log.count(query.spans)) > 1:
        counted = query.message("answer.count", count=count)
        why = Message.of("answer.unclear_period.several_anchors", clause=counted)
        raise CannotAnswer(Reason.UNCLEAR_PERIOD, why, query.range)
    event, answer = query.time(order or "last")
    return replace(answer, range=(event.at, event.at))


def _lasts(log: EventLog) -> bool:
    return all(source_of(log.scene.entity(key)).lasts for key, _ in log.event_types)
