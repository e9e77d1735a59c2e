"""Answers English questions about the home's past, or says why it cannot."""

from collections.abc import Callable
from dataclasses import replace

from ...model.findings import Json
from ...phrases import sentence
from ...scene import Scene
from .answer import Answer, CannotAnswer
from .events import answer_events
from .grammar import MAX_QUESTION_CHARACTERS, parse, plain_words
from .intents import Intent, take_intent
from .periods import Period, find_period
from .record import Record
from .selector import Selector, by_policy, select
from .things import Catalogue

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
        period, words = find_period(plain_words(question, catalogue.names), scene.clock, scene.now)
        read = parse(words, period)
        record = Record(scene, select(catalogue, read.clause, selector))
        anchor = read.anchor and Record(scene, select(catalogue, read.anchor, selector))
        answer = answer_events(read, record, anchor)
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
