"""Finds what the user recorded, by its words."""

from collections.abc import Sequence

from ....scene import Scene
from ...facts.model import Source
from ...facts.wording import subject_name
from ..answering.findings import timelines
from ..answering.scope import scope_of
from ..query import Place, Recorded
from ..reading.names import terms_of


def find_recorded(
    scene: Scene, allowed: frozenset[int], words: Sequence[str], *, is_sure: bool = False
) -> Recorded | None:
    """The user's facts that have every one of these words in their subject, predicate or text.

    Unless it `is_sure` that a fact is meant, the words must name the subject and say something of
    it. Only for a subject that is not followed is its whole name enough.
    """
    said, found = terms_of(" ".join(words)), []
    for timeline in timelines(scope_of(scene, Place(), allowed), by_name=True):
        for fact, value in ((b.fact, b.value) for b in timeline if b.fact.source is Source.USER):
            named = terms_of(subject_name(scene, fact))
            told = terms_of(f"{fact.predicate} {value.text}")
            says_which = said & told or (fact.subject is None and said == named)
            if said and said <= named | told and (is_sure or (said & named and says_which)):
                found.append(fact.id)
    return Recorded(tuple(dict.fromkeys(found))) if found else None
