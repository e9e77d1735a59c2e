"""Gives each reading of a question its chance of being the one that is meant.

It is a conditional logit (a softmax over linear scores) with one choice for each reading and one
for declining. A reading has labels, such as its figure and its topic, and each label has a weight
for each word and pair of words. `benchmarks/questions/train.py` writes `selector.json`, so train
again after any change to the lexicon, the subjects or the features.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from ..query import Figure, Tell
from .clause import Clause
from .features import Form, cues, doubting, labels, pairings, root, telling
from .subject import Subject

# These traits are never taken for granted: one of their ideas must be said.
_NEEDS = {
    "throughout": ("<throughout>", "<left>", "<overnight>"),
    "overnight": ("<throughout>", "<left>", "<overnight>"),
    "longest": ("<longest>", "<highest>"),
    "shortest": ("<shortest>", "<lowest>"),
    "tell when": ("<when>", "<which day>"),
}

SURE = 0.75
"""The chance that an answer must have. A wrong one costs about three refusals."""
EVERYWHERE = "*"
"""The scope of a word that is understood of every subject."""
DECLINE = "decline"
"""The label of the choice to take no reading."""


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
