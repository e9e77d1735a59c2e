"""Why an English question has no reading, or none that is likely enough."""

from collections.abc import Sequence

from ....model.entities import Entity
from ..answer import CannotAnswer, cannot_answer
from ..query import Events
from .bm25 import rank
from .clause import Clause
from .index import choices, entry_of
from .selector import Reading, Selector
from .subject import NOTHING, Subject


def unknown(
    selector: Selector, clause: Clause, found: list[Subject], entities: Sequence[Entity]
) -> CannotAnswer:
    """The refusal that names the words that were not understood."""
    best = min(
        (*found, NOTHING),
        key=lambda row: (len(selector.unknown_words(clause, row)), -len(row.named)),
    )
    said = " ".join(selector.unknown_words(clause, best))
    if not said:
        return cannot_answer("answer.not_understood.names_nothing")
    if len(best.entities) == 1 and best.naming.but_generic_words and best.named:
        entity = best.entities[0]
        return cannot_answer("answer.unknown_thing.no_such_verb", said=said, entity=entity)
    words = selector.unknown_words(clause, NOTHING)
    wanted = [term for word, term in zip(clause.words, clause.terms, strict=True) if word in words]
    ranked = rank(wanted, [sorted(entry_of(entity).terms) for entity in entities])
    if near := [entities[at] for at, score in ranked if score]:
        said = " ".join(words)
        return cannot_answer("answer.unknown_thing.nearest", said=said, choices=choices(near))
    return cannot_answer("answer.unknown_thing.no_match", said=said)


def unsure(readings: Sequence[Reading]) -> CannotAnswer:
    """The refusal where no reading is likely enough. If only the thing is in doubt, it says so."""
    singles = [row for row in readings if len(row.subject.entities) == 1 and row.subject.accounted]
    alike = [
        row.subject
        for row in singles
        if row.form == singles[0].form and row.subject.accounted == singles[0].subject.accounted
    ]
    entities = [row.entities[0] for row in alike]
    if len({*entities}) > 1 and alike[0].family is readings[0].subject.family:
        return cannot_answer("answer.ambiguous_thing.entities", choices=choices(entities))
    words = [row.what.types[0].word for row in alike if isinstance(row.what, Events)]
    if words[1:] and entities[0].domain != "person":
        return cannot_answer("answer.ambiguous_thing.words", entity=entities[0], words=words)
    return cannot_answer("answer.not_understood.unsure")
