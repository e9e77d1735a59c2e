"""Answers English questions about the home's past, or says why it cannot."""

from collections.abc import Callable
from dataclasses import replace

from ...model.findings import Json
from ...phrases import sentence
from ...scene import Scene
from .answer import Answer, CannotAnswer, Reason
from .answering.averages import answer_average
from .answering.events import answer_events
from .reading.grammar import MAX_QUESTION_CHARACTERS, Clause, Question, parse, plain_words, take_recurring
from .reading.intents import Intent, not_understood, take_intent
from .answering.facts import answer_changes, answer_recorded, answer_usual
from .reading.periods import Period, find_period
from .answering.event_log import Record
from .matching.scope import scope_of
from .matching.selector import Selector, by_policy, select
from .matching.index import Catalogue
from .answering.unusual import answer_unusual

__all__ = ["MAX_QUESTION_CHARACTERS", "ask", "needs_findings"]

_ABOUT_FINDINGS = (Intent.USUAL, Intent.UNUSUAL, Intent.CHANGES)


def ask(
    scene: Scene,
    question: str,
    *,
    allowed: Callable[[str], bool] | None = None,
    selector: Selector = by_policy,
) -> Json:
    """Answer a question. An entity whose id is not `allowed` is treated as if it did not exist.

    Returns `question`, `kind`, `value`, `range` (`start` and `end`, or None if none was read),
    `evidence`, `text`, `reason` (why the kind is `unknown`, else None) and `gap_seconds`.
    """
    entities = scene.history.entities.values()
    catalogue = Catalogue(row for row in entities if allowed is None or allowed(row.entity_id))
    period: Period | None = None
    try:
        weekdays, hours, words = take_recurring(plain_words(question, catalogue.names))
        period, words = find_period(words, scene.clock, scene.now)
        read = replace(parse(words, period), weekdays=weekdays, hours=hours)
        answer = _answer(scene, catalogue, read, selector)
    except CannotAnswer as refusal:
        answer = refusal.answer
        if answer.range is None and period and period.start > 0:
            answer = replace(answer, range=(period.start, period.end))
    return _json(scene, question, answer)


def needs_findings(question: str) -> bool:
    """Whether the answer rests on facts or observations, so that the detectors must have run."""
    try:
        return take_intent(" ".join(plain_words(question)))[0] in _ABOUT_FINDINGS
    except CannotAnswer:
        return False


def _answer(scene: Scene, catalogue: Catalogue, question: Question, selector: Selector) -> Answer:
    def record(clause: Clause) -> Record:
        return Record(scene, select(catalogue, clause, selector))

    clause, anchor = question.clause, question.anchor
    if question.intent not in _ABOUT_FINDINGS:
        try:
            events = record(clause)
        except CannotAnswer:
            if answer := answer_recorded(scope_of(scene, catalogue, Clause()), question):
                return answer
            raise
        return answer_events(question, events, record(anchor) if anchor else None)
    if anchor:
        raise not_understood("for that question I need a date, not another event")
    if question.aspect in (Intent.COUNT, Intent.DURATION) and not question.draw:
        return answer_average(question, record(clause))
    scope = scope_of(scene, catalogue, clause)
    if question.intent is Intent.UNUSUAL:
        return answer_unusual(scope, question.period)
    if question.intent is Intent.CHANGES:
        return answer_changes(scope, question.period)
    if scope.is_place or question.draw or not (clause.verbs or question.aspect):
        return answer_usual(scope, question, None)
    event_type, *others = record(clause).event_types
    if others:
        raise CannotAnswer(Reason.AMBIGUOUS_THING, "each of those has its own time; name one")
    return answer_usual(scope, question, event_type)


def _json(scene: Scene, question: str, answer: Answer) -> Json:
    iso = scene.clock.iso
    return {
        "question": question[:MAX_QUESTION_CHARACTERS],
        "kind": answer.kind,
        "value": answer.value,
        "range": answer.range and {"start": iso(answer.range[0]), "end": iso(answer.range[1])},
        "evidence": answer.evidence,
        "text": sentence(answer.text),
        "reason": answer.reason and answer.reason.value,
        "gap_seconds": answer.gap_seconds,
    }
