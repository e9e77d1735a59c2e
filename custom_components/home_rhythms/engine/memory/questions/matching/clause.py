"""A clause's words by their places, so that a subject can say which of them it accounts for."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from ..reading.lexicon import SENSING_VERBS, SMALL_WORDS, VERBS
from ..reading.names import terms
from ..reading.periods import PERIOD_MARK
from ..reading.tokens import NAME_MARK, any_of, stem

Places = frozenset[int]

_VERB = re.compile(rf"(?<!\S){any_of(VERBS)}(?!\S)")
_RUNS = ("run", "cycle")
# In a name they are a name's, but only beside another of its words: "first floor lamp".
_GRAMMAR = frozenset({"first", "last", "next", "time", "times", "night", "day", "use", "total"}) | {
    "switched",
    "switching",
}


@dataclass(frozen=True, slots=True)
class Clause:
    """The words that say what happened and what is wanted of it."""

    words: tuple[str, ...]
    terms: tuple[str, ...]
    """Of each word. It is empty for one that can be no part of a name."""
    marked: Places
    """The words that stand as they do in some name."""
    verbs: tuple[tuple[str, Places], ...]
    """The phrases that can mean an event word."""

    @classmethod
    def of(cls, said: Iterable[str]) -> "Clause":
        """The clause of these words, some of which may be marked as a name's."""
        said = list(said)
        words = tuple(word.removeprefix(NAME_MARK) for word in said)
        marked = frozenset(at for at, word in enumerate(said) if word[0] == NAME_MARK)
        text, verbs = " ".join(said), []
        for verb in _VERB.finditer(text):
            first = text.count(" ", 0, verb.start())
            verbs.append((verb[0], frozenset(range(first, first + verb[0].count(" ") + 1))))
        # In "come back through the door" there is no back door.
        particles = {
            at for verb, places in verbs for at in places if " " in verb and words[at] == "back"
        }
        found = tuple(
            ""
            if is_small(word) or at in particles or (word in _GRAMMAR and at not in marked)
            else term
            for at, (word, term) in enumerate(zip(words, terms(words), strict=True))
        )
        if not {"i", "we", "she", "he", "been", "many", "any"}.isdisjoint(words):
            verbs = [verb for verb in verbs if verb[0] != "done"]  # "Have we done the washing?"
        if any("finished" in VERBS[verb] and "off" not in verb for verb, _ in verbs):
            verbs = [verb for verb in verbs if verb[0] not in _RUNS]  # "The end of its run".
        # Beside another verb these say nothing: "saw it open".
        verbs = [verb for verb in verbs if verb[0] not in SENSING_VERBS] or verbs
        return cls(words, found, marked, tuple(verbs))

    @property
    def nouns(self) -> frozenset[str]:
        """The terms that are no part of a verb."""
        verbs = {at for _, places in self.verbs for at in places}
        return frozenset(term for at, term in enumerate(self.terms) if term and at not in verbs)

    def places(self, wanted: Collection[str]) -> Places:
        """Where these terms stand. Of a word that is said twice, that in a name is meant."""
        found = {at for at, term in enumerate(self.terms) if term in wanted}
        in_names = {self.words[at] for at in found & self.marked}
        return frozenset(at for at in found if at in self.marked or self.words[at] not in in_names)

    def terms_at(self, places: Iterable[int]) -> frozenset[str]:
        """The terms in these places."""
        return frozenset(self.terms[at] for at in places)

    def stems_at(self, places: Iterable[int]) -> frozenset[str]:
        """The stems in these places, as they were written."""
        return frozenset(stem(self.words[at]) for at in places)

    def rest(self, accounted: Places) -> tuple[str, ...]:
        """The other words, but for those that are understood anywhere."""
        rest = (word for at, word in enumerate(self.words) if at not in accounted)
        return tuple(word for word in rest if not is_small(word))


def is_small(word: str) -> bool:
    """Whether the word is understood in any question: an article, say, or the mark of a time."""
    return word in SMALL_WORDS or word[0] == PERIOD_MARK
