"""Answers English questions about the home's past, or says why it cannot.

reading/    From the words to a `Question`: its intent, its period and its clauses
matching/   From a clause to the entities that it names
answering/  From those to an `Answer`, out of events, facts or observations
request     From the public fields to a `Query`
answer      An answer, and the reasons for having none

The sentences are in `text/en/answers.toml`.
"""

from collections.abc import Callable
from dataclasses import replace

from ...model.findings import Json
from ...model.messages import Message
from ...scene import Scene
from ...text import Style
from .answer import Answer, CannotAnswer, cannot_answer
from .answering import evaluate
from .answering.event_log import EventLog
from .matching.event_words import unused_words
from .matching.index import EntityIndex, names_of
from .matching.recorded import find_recorded
from .matching.selector import Selector, by_policy, select
from .query import Anchor, Events, Figure, Period, Place, Query, Readings, What, When
from .reading.grammar import (
    MAX_QUESTION_CHARACTERS,
    Clause,
    Question,
    parse,
    plain_words,
    take_recurring,
)
from .reading.intents import Intent, take_intent
from .reading.lexicon import canonical
from .reading.periods import find_period
from .reading.tokens import stems, tokens
from .request import Fields, query_from

__all__ = ["MAX_QUESTION_CHARACTERS", "ask", "needs_findings", "run_query"]

_ABOUT_FINDINGS = (Intent.USUAL, Intent.UNUSUAL, Intent.CHANGES)


def ask(
    scene: Scene,
    question: str,
    *,
    allowed: Callable[[str], bool] | None = None,
    selector: Selector = by_policy,
) -> Json:
    """Answer a question. An entity whose id is not `allowed` is treated as if it did not exist.

    Returns `question`, `kind`, `value`, `unit`, `range` (`start` and `end`, or None if none was
    read), `evidence`, `text`, `reason` (why the kind is `unknown`, else None) and `gap_seconds`.
    Programs read `value`, so it follows neither the reader's language nor their clock.
    """
    followed = scene.history.entities_and_context.values()
    entities = [row for row in followed if allowed is None or allowed(row.entity_id)]
    period: Period | None = None
    try:
        weekdays, hours, words = take_recurring(plain_words(question, names_of(entities)))
        period, words = find_period(words, scene.clock, scene.now)
        read = replace(parse(words, period), weekdays=weekdays, hours=hours)
        start = period.start if period else scene.now
        index = EntityIndex(entities, lambda entity: unused_words(scene.history, entity, start))
        answer = _answer(scene, index, read, selector, frozenset(row.key for row in entities))
    except CannotAnswer as refusal:
        answer = refusal.answer
        if answer.range is None and period and period.start > 0:
            answer = replace(answer, range=(period.start, period.end))
    return _json(scene, question, answer)


def run_query(
    scene: Scene, fields: Fields, *, allowed: Callable[[str], bool] | None = None
) -> Json:
    """Answer the public fields of a query, as `ask` answers a question. `question` is empty."""
    followed = scene.history.entities_and_context.values()
    keys = frozenset(row.key for row in followed if allowed is None or allowed(row.entity_id))
    try:
        answer = evaluate(scene, query_from(scene, fields, keys), keys)
    except CannotAnswer as refusal:
        answer = refusal.answer
    return _json(scene, "", answer)


def needs_findings(question: str) -> bool:
    """Whether the answer rests on facts or observations, so that the detectors must have run."""
    try:
        return take_intent(" ".join(plain_words(question)))[0] in _ABOUT_FINDINGS
    except CannotAnswer:
        return False


def _answer(
    scene: Scene,
    index: EntityIndex,
    question: Question,
    selector: Selector,
    allowed: frozenset[int],
) -> Answer:
    def log_of(clause: Clause) -> EventLog:
        return EventLog(scene, select(index, clause, selector))

    clause, anchor = question.clause, question.anchor
    if question.intent not in _ABOUT_FINDINGS:
        query = None
        if not anchor and (recorded := find_recorded(scene, allowed, clause.nouns + clause.verbs)):
            query = replace(_query(question, EventLog(scene, ()), None), what=recorded)
        query = query or _query(question, log_of(clause), anchor and log_of(anchor))
        return evaluate(scene, query, allowed)
    if anchor:
        raise cannot_answer("answer.not_understood.needs_date")
    if question.aspect in (Intent.COUNT, Intent.DURATION) and not question.draw:
        return evaluate(scene, _query(question, log_of(clause), None), allowed)
    what: What = (place := _place(index, clause))
    figure = Figure[question.intent.name]
    if figure is Figure.USUAL and place.keys and question.draw:
        what = Readings(place.keys)
    elif figure is Figure.USUAL and place.keys and (clause.verbs or question.aspect):
        what = Events(log_of(clause).event_types)
    when = When(question.period, question.weekdays, question.hours, former=question.former)
    return evaluate(scene, Query(what, figure, when), allowed)


def _place(index: EntityIndex, clause: Clause) -> Place:
    in_use = stems(["active", "busy", "occupied", "hours"])
    place = {*canonical(stems(tokens(" ".join((*clause.nouns, *clause.verbs)))))} - {*in_use}
    if place <= {*stems(["home", "house", "flat", "apartment", "here", "around", "any"])}:
        return Place()
    if inside := [entry.entity for entry in index.entries if entry.area == place]:
        return Place(inside[0].area)
    rows = index.candidates(clause, events_only=False)
    return Place(keys=tuple(row.entry.entity.key for row in rows))


def _query(question: Question, log: EventLog, other: EventLog | None) -> Query:
    clause, anchor = question.clause, None
    if other and question.anchor:
        order = Figure(question.anchor.order) if question.anchor.order else None
        anchor = Anchor(Events(other.event_types), question.side, order, question.period_on_anchor)
    match question.aspect or question.intent:
        case Intent.COUNT:
            figure = Figure.COUNT
        case Intent.WHETHER if question.throughout:
            figure = Figure.THROUGHOUT
        case Intent.WHETHER:
            figure = Figure.HELD if clause.state else Figure.WHETHER
        case Intent.TIME:
            figure = Figure(
                clause.order or ("first" if question.side in ("after", "since") else "last")
            )
        case Intent.ELAPSED:
            figure = Figure.ELAPSED
        case _:
            whole = question.period or question.total or anchor
            whole = question.aspect or (whole and not clause.order)
            figure = Figure.DURATION if whole else Figure.STRETCH
    return Query(
        Events(log.event_types),
        figure,
        When(question.period, question.weekdays, question.hours, anchor=anchor),
        per_day=question.intent is Intent.USUAL,
        first=clause.order == "first",
        ongoing=question.ongoing,
    )


def _json(scene: Scene, question: str, answer: Answer) -> Json:
    iso, value, text = scene.clock.iso, answer.value, answer.text
    if isinstance(value, Message):
        value = scene.styled(Style()).text.show(value)
    if not answer.has_full_stop:
        text = Message.of("answer.sentence", clause=text)
    return {
        "question": question[:MAX_QUESTION_CHARACTERS],
        "kind": answer.kind,
        "value": value,
        "unit": answer.unit,
        "range": answer.range and {"start": iso(answer.range[0]), "end": iso(answer.range[1])},
        "evidence": answer.evidence,
        "text": scene.text.tell(text),
        "reason": answer.reason and answer.reason.value,
        "gap_seconds": answer.gap_seconds,
    }
