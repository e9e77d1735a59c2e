"""The selector's training examples: questions in a home, with the readings that are right."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from home_rhythms_engine import replay
from home_rhythms_engine.extract.taxonomy import UPTIME
from home_rhythms_engine.memory.questions.answer import CannotAnswer
from home_rhythms_engine.memory.questions.matching.features import Form
from home_rhythms_engine.memory.questions.matching.question import Question
from home_rhythms_engine.memory.questions.matching.subject import Family, Subject
from home_rhythms_engine.memory.questions.query import (
    Events,
    Figure,
    Place,
    Query,
    Readings,
    What,
)
from home_rhythms_engine.memory.questions.request import query_from
from home_rhythms_engine.model.settings import Settings

from .household import NOW, household
from .plain import plain_questions
from .written import TRAINING, Written, written


@dataclass(frozen=True, slots=True)
class Example:
    """A question and its right reading. One without a subject is to be declined."""

    text: str
    question: Question
    subject: Subject | None = None
    form: Form | None = None
    teaches_words: bool = False
    """It is as it was written, so its other words are understood of its subject."""


def examples(seed: int, unread: list[tuple[Written, str]]) -> Iterator[Example]:
    """All examples. Those that no reading gets right are added to `unread`, with the reason."""
    random = Random(seed)
    scene = replay.load(household(), NOW, Settings(), ()).scene(NOW)
    entities = [row for row in scene.history.entities.values() if row.entity_id != UPTIME]
    allowed = frozenset(entity.key for entity in entities)
    for row in (*written(TRAINING), *plain_questions(random)):
        try:
            query = query_from(scene, row.fields, allowed) if row.fields else None
            question = Question.of(scene, entities, row.text)
        except CannotAnswer as refusal:
            unread += [(row, scene.text.tell(refusal.answer.text))] * bool(row.fields)
            continue
        if query is None:
            if not (_is_vague(question) or question.sentence.anchor):
                yield Example(row.text, question)
            continue
        subject = _right(question, query)
        if subject is None or question.compares != bool(query.versus):
            unread.append((row, "no such subject" if subject is None else "no comparison"))
            continue
        yield Example(row.text, question, subject, _form(query), teaches_words=True)
        # The same in a home with fewer things...
        others = [e for e in entities if e in subject.entities or random.random() < 0.5]
        elsewhere = Question.of(scene, others, row.text)
        if there := _right(elsewhere, query):
            yield Example(row.text, elsewhere, there, _form(query))
        # ...and in one that has nothing of the kind, where no other reading will do.
        numbers = {Family.READINGS, Family.METERS}
        gone = numbers if subject.family in numbers else {subject.family}
        if subject.family is not Family.LIFE and random.random() < 0.3:
            rest = [other for other in question.subjects if other.family not in gone]
            yield Example(row.text, replace(question, subjects=rest))


def _is_vague(question: Question) -> bool:
    """A name that fits several things is refused for that, and its wording is not at fault."""
    fullest = max(question.subjects, key=lambda row: len(row.accounted))
    alike = [row for row in question.subjects if row.accounted == fullest.accounted]
    return len({row.entities for row in alike if len(row.entities) == 1}) > 1


def _form(query: Query) -> Form:
    figure = Figure.DURATION if query.figure is Figure.STRETCH else query.figure
    return Form(figure, query.tell, query.per_day, getattr(query.what, "overnight", False))


def _right(question: Question, query: Query) -> Subject | None:
    """The subject that is most like what is meant, of those that are it."""
    what, meant = query.what, _parts(query.what)
    if not meant:
        return next((row for row in question.subjects if row.what == what), None)
    found = [
        (len(meant & parts) / len(meant | parts), len(row.accounted), -place)
        for place, row in enumerate(question.subjects)
        if type(row.what) is type(what) and (parts := _parts(row.what)) & meant
        if query.tell in row.tells
        and (len(parts) > 1 or len(meant) == 1 or isinstance(what, Place))
    ]
    return question.subjects[-max(found)[2]] if found else None


def _parts(what: What) -> frozenset[object]:
    if isinstance(what, Events):
        # To a household, a television that plays is on.
        alike = {"playing": "on", "stopped": "off"}
        return frozenset((key, alike.get(word, word)) for key, word in what.types)
    return frozenset(what.keys if isinstance(what, Readings | Place) else ())
