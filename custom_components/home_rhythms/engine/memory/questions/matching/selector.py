"""Gives each reading of a question its chance of being the one that is meant.

It is a conditional logit (a softmax over linear scores) with one choice for each reading and one
for declining. A reading has labels, such as its figure and its topic, and each label has a weight
for each word and pair of words. `benchmarks/questions/train.py` writes `selector.json`, so train
again after any change to the lexicon, the subjects or these features.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

from ..query import Figure, Tell
from ..reading.ideas import ideas
from ..reading.periods import PERIOD_MARK
from ..reading.tokens import stem
from .clause import Clause, is_small
from .subject import Subject

# These traits are never taken for granted: one of their ideas must be said.
_NEEDS = {
    "throughout": ("<throughout>", "<left>", "<overnight>"),
    "overnight": ("<throughout>", "<left>", "<overnight>"),
    "longest": ("<longest>", "<highest>"),
    "shortest": ("<shortest>", "<lowest>"),
    "tell when": ("<when>", "<which day>"),
}
_ARTICLES = ("the", "our", "my")

SURE = 0.75
"""The chance that an answer must have. A wrong one costs about three refusals."""
EVERYWHERE = "*"
"""The scope of a word that is understood of every subject."""
DECLINE = "decline"
"""The label of the choice to take no reading."""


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


@dataclass(frozen=True, slots=True)
class Reading:
    """One way to understand a whole question."""

    subject: Subject
    form: Form
    chance: float


@dataclass(frozen=True, slots=True)
class Selector:
    """What training found."""

    forms: Mapping[str, Sequence[Form]]
    """By family of subject, what can be asked of it."""
    understood: Mapping[str, frozenset[str]]
    """By `root`, the topics and families of which it is understood."""
    rules_out: Mapping[str, frozenset[str]]
    """By word, the traits that no question with it has."""
    weights: Mapping[str, Mapping[str, float]]
    """By cue, and then by label."""
    biases: Mapping[str, float]
    """By pairing."""

    def unknown_words(self, clause: Clause, subject: Subject) -> list[str]:
        """The words that would be ignored if the clause were taken to be about this subject."""
        scopes = {subject.topic, subject.family.value, EVERYWHERE}
        rest = clause.rest(subject.accounted)
        return [word for word in rest if scopes.isdisjoint(self.understood.get(root(word), ()))]

    def forms_of(self, subject: Subject, outline: Sequence[str]) -> list[Form]:
        """What a clause with this outline can be asking of its subject."""
        said = telling(outline)
        unsaid = {trait for trait, needs in _NEEDS.items() if said.isdisjoint(needs)}
        if not any("night" in word for word in outline):
            unsaid.add("overnight")
        forms = (form for form in self.forms[subject.family] if form.tell in subject.tells)
        return [form for form in forms if unsaid.isdisjoint(form.traits(False))]

    def readings(
        self, clause: Clause, subjects: Sequence[Subject], compares: bool
    ) -> list[Reading]:
        """The readings, the likeliest first. What their chances leave is that of declining.

        So is the chance of a reading that a word rules out: it must not pass to the next best.
        """
        choices: list[tuple[Subject, Form] | None] = [None]
        scores = [self._by_label(doubting(clause, subjects, compares)).get(DECLINE, 0.0)]
        for subject in subjects:
            outline = subject.outline(clause)
            by_label = self._by_label(cues(outline, compares))
            barred = {trait for word in telling(outline) for trait in self.rules_out.get(word, ())}
            for form in self.forms_of(subject, outline):
                choices.append(
                    (subject, form) if barred.isdisjoint(form.traits(compares)) else None
                )
                score = sum(by_label.get(label, 0) for label in labels(subject, form))
                scores.append(score + sum(self.biases.get(n, 0) for n in pairings(subject, form)))
        odds = np.exp(np.array(scores) - max(scores))
        chances = zip(choices, (odds / odds.sum()).tolist(), strict=True)
        found = (Reading(*choice, chance) for choice, chance in chances if choice)
        return sorted(found, key=lambda reading: -reading.chance)

    def _by_label(self, said: Sequence[str]) -> dict[str, float]:
        totals: dict[str, float] = {}
        for cue in said:
            for label, weight in self.weights.get(cue, {}).items():
                totals[label] = totals.get(label, 0) + weight
        return totals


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


@cache
def trained() -> Selector:
    """The selector in `selector.json`. The first call reads that file."""
    stored = json.loads(files(__package__).joinpath("selector.json").read_text(encoding="utf-8"))
    return Selector(
        {
            family: [Form(Figure(figure), Tell(tell), *rest) for figure, tell, *rest in forms]
            for family, forms in stored["forms"].items()
        },
        {word: frozenset(scopes) for word, scopes in stored["understood"].items()},
        {word: frozenset(traits) for word, traits in stored["rules_out"].items()},
        stored["weights"],
        stored["biases"],
    )
