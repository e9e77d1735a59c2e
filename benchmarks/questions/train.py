"""Trains the selector, and writes `selector.json`.

python -m benchmarks.questions.train [--unread]

First it counts which words are understood of what, and which figures each rules out. Then it fits
the weights by maximum likelihood, over the readings that account for every word.
"""

import argparse
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy import sparse

from home_rhythms_engine.memory.questions.matching import features
from home_rhythms_engine.memory.questions.matching.features import Form
from home_rhythms_engine.memory.questions.matching.selector import DECLINE, Selector
from home_rhythms_engine.memory.questions.matching.subject import Family
from home_rhythms_engine.model.arrays import Floats

from .examples import Example, examples
from .vocabulary import rules_out, understood
from .written import Written

WEIGHTS_FILE = Path(features.__file__).with_name("selector.json")
# A pair of words that is rarer than this says more about one question than about English.
LEAST_CUE_COUNT = 3
STEPS, LEARNING_RATE = 120, 0.12
# The first keeps the file small, and the second keeps the chances honest.
L1, L2 = 0.06, 0.12


class _Numbering(dict[str, int]):
    def __missing__(self, name: str) -> int:
        self[name] = len(self)
        return self[name]


def _matrix(rows: Sequence[Sequence[int]], columns: int) -> sparse.csr_array:
    """Each row has a 1 in the columns that it lists."""
    places = np.array([place for row in rows for place in row], np.int64)
    ends = np.cumsum([0, *map(len, rows)])
    return sparse.csr_array((np.ones(len(places)), places, ends), (len(rows), columns))


class _Choices:
    """Every example's choices as sparse matrices. A choice is an outline with labels."""

    def __init__(self, rules: Selector, rows: Sequence[Example]) -> None:
        self.labels, self.pairings = _Numbering({DECLINE: 0}), _Numbering()
        self._outlines: list[list[str]] = []
        self._choices: list[tuple[int, list[int], list[int]]] = []
        self.starts, self.right = np.array(
            [*filter(None, (self._add(rules, row) for row in rows))]
        ).T
        counts = Counter(cue for at in self.right for cue in self._outlines[self._choices[at][0]])
        kept = (cue for cue, count in counts.items() if count >= LEAST_CUE_COUNT or " " not in cue)
        self.cues = {cue: number for number, cue in enumerate(sorted(kept))}
        cues = [[self.cues[cue] for cue in row if cue in self.cues] for row in self._outlines]
        width = len(self.labels)
        labels = [[at * width + label for label in its] for at, its, _ in self._choices]
        self.cues_of = _matrix(cues, len(self.cues))
        self.labels_of = _matrix(labels, len(cues) * width)
        self.pairings_of = _matrix([its for *_, its in self._choices], len(self.pairings))

    def _add(self, rules: Selector, row: Example) -> tuple[int, int] | None:
        """The places of its first choice, which is to decline, and of its right one."""
        clause, compares = row.question.clause, row.question.compares
        whole = [one for one in row.question.subjects if not rules.unknown_words(clause, one)]
        if not whole or (row.subject and row.subject not in whole):
            return None
        start = right = len(self._choices)
        self._choices.append((len(self._outlines), [0], []))
        self._outlines.append(features.doubting(clause, whole, compares))
        for subject in whole:
            for form in rules.forms_of(subject, subject.outline(clause)):
                if subject is row.subject and form == row.form:
                    right = len(self._choices)
                labels = [self.labels[name] for name in features.labels(subject, form)]
                pairings = [self.pairings[name] for name in features.pairings(subject, form)]
                self._choices.append((len(self._outlines), labels, pairings))
            self._outlines.append(features.cues(subject.outline(clause), compares))
        if row.subject and right == start:
            del self._choices[start:]
            return None
        return start, right

    def gradients(self, weights: Floats, biases: Floats) -> tuple[Floats, Floats]:
        """Of the negative log likelihood."""
        scores = self.labels_of @ (self.cues_of @ weights).ravel() + self.pairings_of @ biases
        sizes = np.diff(self.starts, append=len(scores))
        odds = np.exp(scores - np.maximum.reduceat(scores, self.starts).repeat(sizes))
        errors = odds / np.add.reduceat(odds, self.starts).repeat(sizes)
        errors[self.right] -= 1
        by_outline = (self.labels_of.T @ errors).reshape(-1, len(self.labels))
        return self.cues_of.T @ by_outline, self.pairings_of.T @ errors


def train(rows: Sequence[Example], steps: int = STEPS) -> Selector:
    """The selector that fits these examples, by Adam with a proximal step for `L1`."""
    taught = [row for row in rows if row.teaches_words]
    forms: dict[str, set[Form]] = {family.value: set() for family in Family}
    for row in taught:
        assert row.form and row.subject
        forms[row.subject.family].add(row.form)
    rules = Selector(
        {f: sorted(its) for f, its in forms.items()}, understood(taught), rules_out(taught), {}, {}
    )
    choices = _Choices(rules, rows)
    shapes = (len(choices.cues), len(choices.labels)), (len(choices.pairings),)
    values, means, squares = ([np.zeros(shape) for shape in shapes] for _ in range(3))
    for step in range(1, steps + 1):
        for value, mean, square, slope in zip(
            values, means, squares, choices.gradients(*values), strict=True
        ):
            slope += L2 * value
            mean += 0.1 * (slope - mean)
            square += 0.05 * (slope**2 - square)
            rate = (
                LEARNING_RATE
                * min(1, 2 - 2 * step / steps + 0.05)
                / (np.sqrt(square / (1 - 0.95**step)) + 0.05)
            )
            value -= rate * mean / (1 - 0.9**step)
            value -= np.clip(value, -rate * L1, rate * L1)
    table, fit = (value.round(1) for value in values)
    names = list(choices.labels)
    weights = {
        cue: {names[n]: table[at, n] for n in np.flatnonzero(table[at])}
        for cue, at in choices.cues.items()
    }
    return replace(
        rules,
        weights={cue: row for cue, row in weights.items() if row},
        biases={name: fit[at] for name, at in choices.pairings.items() if fit[at]},
    )


def as_json(selector: Selector) -> str:
    """The selector's file, with one line for each word, so that a change can be read."""
    tables = {
        "forms": selector.forms,
        "understood": {word: sorted(its) for word, its in selector.understood.items()},
        "rules_out": {word: sorted(its) for word, its in selector.rules_out.items()},
        "biases": selector.biases,
        "weights": selector.weights,
    }
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), sort_keys=True).encode
    parts = (
        f'"{name}":{{\n'
        + ",\n".join(f"{encode(key)}:{encode(table[key])}" for key in sorted(table))
        + "\n}"
        for name, table in tables.items()
    )
    return "{" + ",\n".join(parts) + "}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--unread", action="store_true", help="list what no reading gets right")
    options = parser.parse_args()
    unread: list[tuple[Written, str]] = []
    rows = list(examples(options.seed, unread))
    WEIGHTS_FILE.write_text(as_json(train(rows)), encoding="utf-8")
    for row, why in unread if options.unread else ():
        print(f"{row.text} [{why}]")
    print(f"{sum(row.teaches_words for row in rows)} written questions, and {len(unread)} unread")


if __name__ == "__main__":
    main()
