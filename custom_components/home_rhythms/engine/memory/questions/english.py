"""Answers an English question, if its likely readings agree, or finds one that it can answer."""

from collections.abc import Sequence
from dataclasses import replace

from ...model.entities import Entity
from ...scene import Scene
from .answer import Answer, CannotAnswer
from .answering import evaluate
from .matching.nearest import nearest_questions
from .matching.queries import query_of
from .matching.question import Question
from .matching.refusals import unsure
from .matching.selector import SURE, Reading, Selector
from .query import DailyLife, Query

# A reading that is less likely than this is not worth evaluating.
_LEAST_CHANCE = 0.03


def answer_english(
    scene: Scene, entities: Sequence[Entity], text: str, selector: Selector
) -> Answer:
    """The answer to a question about these entities, which is `unknown` if there is none."""
    try:
        question = Question.of(scene, entities, text)
    except CannotAnswer as refusal:
        return refusal.answer
    try:
        answer = _agreed(question, question.readings(selector), selector)
    except CannotAnswer as refusal:
        answer = refusal.answer
    period = question.sentence.times.when.period
    if answer.range is None and answer.reason and period and period.has_start:
        return replace(answer, range=(period.start, period.end))
    return answer


def likely_queries(
    scene: Scene, entities: Sequence[Entity], text: str, selector: Selector
) -> list[Query]:
    """The queries that may be evaluated to answer a question."""
    try:
        question = Question.of(scene, entities, text)
        likely = [row for row in question.readings(selector) if row.chance >= _LEAST_CHANCE]
        return [query_of(question, reading, selector) for reading in likely]
    except CannotAnswer:
        return []


def nearest_question(
    scene: Scene, entities: Sequence[Entity], text: str, selector: Selector
) -> str | None:
    """The question closest to this one that does have an answer."""
    for other in dict.fromkeys(nearest_questions(scene, entities, text, selector)):
        if answer_english(scene, entities, other, selector).reason is None:
            return other
    return None


def _agreed(question: Question, readings: list[Reading], selector: Selector) -> Answer:
    """The likeliest reading's answer. Others about the same thing that give it add their chance."""
    best, *others = readings
    rivals = [row for row in others if row.chance >= _LEAST_CHANCE and _same_thing(best, row)]
    if sum(row.chance for row in (best, *rivals)) < SURE:
        raise unsure(readings)
    answer, chance = _answer(question, best, selector), best.chance
    for rival in rivals:
        if chance >= SURE:
            break
        other = _answer(question, rival, selector)
        # A yes about one thing and a yes about another agree too easily.
        is_luck = (
            answer.kind == "yes_no" and rival.subject is not best.subject and best.chance < 0.5
        )
        if (other.kind, other.value, other.reason) == (
            answer.kind,
            answer.value,
            answer.reason,
        ) and not is_luck:
            chance += rival.chance
    if chance < SURE:
        raise unsure([row for row in readings if row.subject is best.subject])
    return answer


def _same_thing(one: Reading, other: Reading) -> bool:
    """Whether the answer to one can stand for the answer to the other."""
    whats = one.subject.what, other.subject.what
    is_same = whats[0] == whats[1] or one.subject.entities == other.subject.entities != ()
    return is_same or any(isinstance(what, DailyLife) for what in whats)


def _answer(question: Question, reading: Reading, selector: Selector) -> Answer:
    allowed = frozenset(entity.key for entity in question.entities)
    try:
        return evaluate(question.scene, query_of(question, reading, selector), allowed)
    except CannotAnswer as refusal:
        return refusal.answer
