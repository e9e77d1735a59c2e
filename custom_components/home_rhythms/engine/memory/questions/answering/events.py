"""Answers about events: when, how many, whether and how long."""

from dataclasses import replace

import numpy as np

from ....extract.taxonomy import source_of
from ..answer import Answer, CannotAnswer, Reason
from .event_query import Enquiry
from ..reading.grammar import Question
from ..reading.intents import Intent
from ..reading.periods import AROUND_SECONDS, Period
from .event_log import TICK_SECONDS, Record
from .wording import times


def answer_events(question: Question, record: Record, anchor: Record | None) -> Answer:
    period, order = question.period, question.clause.order
    if period and period.instant and not (question.clause.state and _lasts(record)):
        # Nobody means the very minute by "did it ring at three?".
        end = min(period.start + AROUND_SECONDS, record.scene.now)
        period = period if period.daily else Period(period.start - AROUND_SECONDS, end)
    if anchor is None:
        return _answer(question, Enquiry.of(record, period), order)
    moment = _anchor_moment(question, Enquiry.of(anchor, period))
    at = moment.range[question.side == "before"] if moment.range else 0.0
    order = order or ("last" if question.side == "before" else "first")
    # The period may only say which anchor is meant; the next event can then lie beyond it.
    nearest = question.intent is Intent.TIME and (order == "last") == (question.side == "before")
    if period is None or (question.period_on_anchor and (nearest or question.side == "since")):
        period = Period(-np.inf, record.scene.now)
    if question.side == "before":
        period = replace(period, end=at)
    else:
        period = replace(period, start=at + TICK_SECONDS)
    order = order if question.intent is Intent.TIME else question.clause.order
    answer = _answer(replace(question, period=period), Enquiry.of(record, period), order)
    marked = [row | {"type": "anchor"} for row in moment.evidence]
    return replace(
        answer,
        text=f"{answer.text}; {moment.text}",
        evidence=[*answer.evidence, *marked],
        gap_seconds=max(answer.gap_seconds, moment.gap_seconds),
    )


def _answer(question: Question, enquiry: Enquiry, order: str | None) -> Answer:
    if question.intent is Intent.COUNT:
        return enquiry.count()
    if question.intent is Intent.WHETHER:
        lasting = question.clause.state and _lasts(enquiry.record)
        if question.throughout and not lasting:
            raise enquiry.has_no_length()
        if question.throughout:
            return enquiry.whether_throughout()
        return enquiry.whether_state() if lasting else enquiry.whether()
    if question.intent is Intent.TIME:
        return enquiry.time(order)[1]
    if question.intent is Intent.ELAPSED:
        return enquiry.elapsed(order)
    if not _lasts(enquiry.record):
        raise enquiry.has_no_length()
    if order or not (question.period or question.total):
        return enquiry.one_stretch(order, question.ongoing)
    return enquiry.duration()


def _anchor_moment(question: Question, enquiry: Enquiry) -> Answer:
    """The anchor's own answer, with its moment as both ends of the range."""
    order = question.anchor.order if question.anchor else None
    if order is None and question.period and (count := enquiry.record.count(enquiry.spans)) > 1:
        why = f"{enquiry.subject} {enquiry.did} {times(count)} {enquiry.when}; say first or last"
        raise CannotAnswer(Reason.UNCLEAR_PERIOD, why, enquiry.range)
    event, answer = enquiry.time(order or "last")
    return replace(answer, range=(event.at, event.at))


def _lasts(record: Record) -> bool:
    return all(source_of(record.scene.entity(key)).lasts for key, _ in record.event_types)
