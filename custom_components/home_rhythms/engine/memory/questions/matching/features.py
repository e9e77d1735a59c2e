"""What the selector sees of a question, which are its cues, and of a reading, its labels."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, pairwise
from typing import NamedTuple

from ..query import Figure, Tell
from ..reading.ideas import ideas
from ..reading.periods import PERIOD_MARK
from ..reading.tokens import stem
from .clause import Clause, is_small
from .subject import Subject

_ARTICLES = ("the", "our", "my")


class Form(NamedTuple):
    """What is asked of a subject."""

    figure: Figure
    tell: Tell = Tell.VALUE
    per_day: bool = False
    overnight: bool = False

    def traits(self, compares: bool) -> tuple[str, ...]:
        """All that some word may rule out: "usually" rules out the last time."""
        return (
            self.figure.value,
            "compared" if compares or self.figure is Figure.CHANGES else f"tell {self.tell}",
            "per day" if self.per_day else "in all",
            "overnight" if self.overnight else "any time",
        )


def root(word: str) -> str:
    """What a word is looked up by. "Sam" is no form of "same", nor "filled" of "fill me in"."""
    return stem(word) if len(stem(word)) > 3 and not word.endswith("ed") else word


def telling(words: Sequence[str]) -> set[str]:
    """What may rule out a trait: the ideas, and each word that is one by itself."""
    plain = [word for word in words if word[0] != PERIOD_MARK and word not in _ARTICLES]
    return {*ideas(plain), *(word for word in plain if not is_small(word) and _is_idea(word))}


@lru_cache(maxsize=4096)
def _is_idea(word: str) -> bool:
    return bool(ideas([word]))


def doubting(clause: Clause, subjects: Sequence[Subject], compares: bool) -> list[str]:
    """The cues for declining, which are those of the subject that accounts for most."""
    return cues(max(subjects, key=lambda row: len(row.accounted)).outline(clause), compares)


def cues(words: Sequence[str], compares: bool) -> list[str]:
    """The words, their stems and their pairs, and the first word with each sort of time."""
    words = [word for word in words if word not in (",", "-")]
    times = [word for word in words if word[0] == PERIOD_MARK] or [f"{PERIOD_MARK}none"]
    plain = [word for word in words if word[0] != PERIOD_MARK and word not in _ARTICLES]
    found = ["", *words, *times, *(f"{stem(word)}~" for word in plain)]
    found += map(" ".join, (*pairwise(["^", *plain, "$"]), *pairwise(words)))
    found += (f"{' '.join(plain[:2])} … {time}" for time in times)
    found += (f"{' '.join(plain[:1])} … {word}" for word in (*times, *plain[2:]))
    said = [*ideas(plain), *(["<compared>"] if compares else [])]
    found += (*said, *map(" ".join, combinations((*said, *times), 2)))
    return sorted({*found})


def labels(subject: Subject, form: Form) -> list[str]:
    """What a reading has in common with others."""
    marks = (
        form.tell is not Tell.VALUE and f"tell {form.tell}",
        form.per_day and "per day",
        form.overnight and "overnight",
        not subject.is_thing and f"of {subject.topic}",
    )
    family, figure = subject.family.value, form.figure.value
    return [
        figure,
        f"{family} {figure}",
        family,
        *subject.doubts,
        *(mark for mark in marks if mark),
    ]


def pairings(subject: Subject, form: Form) -> list[str]:
    """What makes a figure more or less likely, whatever the words."""
    return [
        f"{about}: {form.figure}"
        for about in (*[subject.topic] * (not subject.is_thing), *subject.doubts)
    ]
