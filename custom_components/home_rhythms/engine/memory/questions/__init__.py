"""Answers English questions about the home's past, or says why it cannot."""

from collections.abc import Callable
from dataclasses import replace

from ...model.findings import Json
from ...phrases import did, sentence, the
from ...scene import Scene
from .answer import Answer, CannotAnswer, Reason
from .events import answer_events
from .grammar import MAX_QUESTION_CHARACTERS, Clause, Intent, parse, plain_words, read_intent
from .periods import Period, find_period
from .record import Record
from .selector import Selector, by_rank
from .things import Catalogue, choices

__all__ = ["MAX_QUESTION_CHARACTERS", "ask", "needs_findings"]

_ABOUT_FINDINGS = (Intent.USUAL, Intent.UNUSUAL, Intent.CHANGES)


def ask(
    scene: Scene,
    question: str,
    *,
    allowed: Callable[[str], bool] | None = None,
    selector: Selector = by_rank,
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
        record = _record(scene, catalogue, read.clause, selector)
        anchor = read.anchor and _record(scene, catalogue, read.anchor, selector)
        answer = answer_events(read, record, anchor)
    except CannotAnswer as refusal:
        answer = refusal.answer
        if answer.range is None and period and period.start > 0:
            answer = replace(answer, range=(period.start, period.end))
    return _json(scene, question, answer)


def needs_findings(question: str) -> bool:
    """Whether the answer rests on facts or observations, so that the detectors must have run."""
    try:
        return read_intent(" ".join(plain_words(question)))[0] in _ABOUT_FINDINGS
    except CannotAnswer:
        return False


def _record(scene: Scene, catalogue: Catalogue, clause: Clause, selector: Selector) -> Record:
    candidates = catalogue.candidates(clause)
    if (chosen := catalogue.every(clause, candidates)) is None:
        place = selector(clause, candidates)
        chosen = [] if place is None else [candidates[place]]
    if chosen and len({row.thing for row in chosen}) == len(chosen):
        return Record(scene, tuple(row.event_type for row in chosen))
    entities = [row.thing.entity for row in candidates]
    if len(set(entities)) == 1:
        words = " or ".join(did(row.word) for row in candidates)
        raise CannotAnswer(Reason.AMBIGUOUS_THING, f"that could mean {the(entities[0])} {words}")
    raise CannotAnswer(Reason.AMBIGUOUS_THING, f"that could be {choices(entities)}")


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
