"""Plain English questions that are close to one that was refused."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from ....model.entities import Entity
from ....scene import Scene
from ....text import PLAIN
from ..answer import CannotAnswer
from ..query import DailyLife, Events, Figure, Life, Place, Readings
from ..reading.dates import MONTHS, WEEKDAYS
from ..reading.tokens import tokens
from .clause import Clause
from .question import Question
from .selector import Selector
from .subject import Family, Subject
from .subjects import subjects

# Each is tried by asking it, which takes time.
_MOST_SUBJECTS = 3

# The last of each is tried when the question's own figure has no answer.
_OF_EVENTS = {
    Figure.STATE: "Is {thing} {state} now?",
    Figure.WHETHER: "Was {thing} {state} {when}?",
    Figure.HELD: "Was {thing} {state} {when}?",
    Figure.COUNT: "What is the number of times {thing} {did} {when}?",
    Figure.DURATION: "How long was {thing} {state} {when}?",
    Figure.LAST: "When was the last time {thing} {did}?",
}
_OF_READINGS = {
    Figure.LOWEST: "What was the lowest {name} {when}?",
    Figure.HIGHEST: "What was the highest {name} {when}?",
    Figure.MEAN: "What was the average {name} {when}?",
    Figure.STATE: "What is {thing} now?",
}
_OF_METERS = {Figure.TOTAL: "How much did {thing} record {when}?"}
_OF_LIFE = {
    Life.GOT_UP: "When did we get up {when}?",
    Life.WENT_TO_BED: "When did we go to bed last night?",
    Life.SLEEP: "How long did we sleep last night?",
    Life.NIGHT_TRIPS: "How many times did we get up in the night last week?",
    Life.OUTINGS: "How many times did we go out {when}?",
    Life.RETURNS: "When did we last get back home?",
    Life.AWAY: "How long were we away?",
    Life.ACTIVITY: "When was someone last up and about?",
    Life.ENTRIES: "Did anyone come into the house {when}?",
}
_OF_THE_HOME = ("What happened {when}?", "What happened yesterday?", "What happened today?")


def nearest_questions(
    scene: Scene, entities: Sequence[Entity], text: str, selector: Selector
) -> Iterator[str]:
    """Questions to try in turn: of the likeliest subjects, and at last of the whole home."""
    clause, when = Clause.of(tokens(text)), "yesterday"
    with suppress(CannotAnswer):
        question = Question.of(scene, entities, text)
        clause, when = question.clause, _as_written(question.sentence.times.said) or when
    found = subjects(scene, entities, clause, scene.now)
    unknown = {id(row): len(selector.unknown_words(clause, row)) for row in found}
    fewest = min(unknown.values())
    # Where nothing is named and no word is understood, no subject is nearer than another.
    most = len(clause.rest(frozenset())) - 1
    close = [
        row for row in found if unknown[id(row)] == fewest and (row.accounted or fewest < most)
    ]
    figures: dict[int, tuple[Subject, Figure]] = {}
    for reading in selector.readings(clause, close, False) if close else ():
        subject = reading.subject
        if not subject.entities[1:] and (subject.accounted or reading.chance > 0.1):
            figures.setdefault(id(subject), (subject, reading.form.figure))
    for subject, figure in list(figures.values())[:_MOST_SUBJECTS]:
        yield from _about(subject, figure, when)
    yield from (template.format(when=when) for template in _OF_THE_HOME)


def _as_written(said: str) -> str:
    return " ".join(word.title() if word in (*WEEKDAYS, *MONTHS) else word for word in said.split())


def _about(subject: Subject, figure: Figure, when: str) -> Iterator[str]:
    what = subject.what
    if isinstance(what, DailyLife):
        yield from (_OF_LIFE[what.measure].format(when=day) for day in (when, "yesterday"))
    if isinstance(what, Place) or not subject.entities:
        return
    entity = subject.entities[0]
    words = {"when": when, "thing": PLAIN.show(entity, "the")}
    if isinstance(what, Events):
        templates, words["thing"] = _OF_EVENTS, PLAIN.show(entity, "the_actor")
        for form in ("state", "did"):
            words[form] = PLAIN.show(what.types[0].word, form, {"entity": entity})
    elif isinstance(what, Readings):
        templates = _OF_METERS if subject.family is Family.METERS else _OF_READINGS
        words["name"] = words["thing"].removeprefix("the ")
    else:
        return
    *_, fallback = templates.values()
    yield templates.get(figure, fallback).format(**words)
    yield fallback.format(**words | {"when": "yesterday"})
