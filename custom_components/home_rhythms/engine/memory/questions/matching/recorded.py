"""Finds what the user recorded, by its words."""

from collections.abc import Sequence

from ....scene import Scene
from ...facts.model import Source
from ...facts.wording import subject_name
from ..answering.findings import timelines
from ..answering.scope import scope_of
from ..query import Place, Recorded
from ..reading.lexicon import canonical
from ..reading.tokens import stems, tokens


def find_recorded(scene: Scene, allowed: frozenset[int], words: Sequence[str]) -> Recorded | None:
    """The user's facts that have every one of these words in their subject, predicate or text.

    The words must name the subject and say something of it. Only for a subject that is not
    followed, so that nothing else could be meant, is its whole name enough.
    """
    said, found = _terms(" ".join(words)), []
    for timeline in timelines(scope_of(scene, Place(), allowed)):
        for fact, value in ((b.fact, b.value) for b in timeline if b.fact.source is Source.USER):
            named = _terms(subject_name(scene, fact))
            told = _terms(f"{fact.predicate} {value.text}")
            says_which = said & told or (fact.subject is None and said == named)
            if said & named and says_which and said <= named | told:
                found.append(fact.id)
    return Recorded(tuple(dict.fromkeys(found))) if found else None


def _terms(text: str) -> set[str]:
    """A text's stems, with synonyms made one."""
    return {*canonical(stems(tokens(text)))}
