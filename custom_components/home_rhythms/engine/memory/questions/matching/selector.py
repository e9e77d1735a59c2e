"""Chooses among the candidates, or declines to.

The policy is a conditional logit (a softmax over linear scores) with one action for each candidate
and one for declining. `benchmarks/questions/train.py` fits its weights to `features` by policy
gradient, so train again after any change to those or to the ranking.
"""

import json
from collections.abc import Callable
from functools import cache
from importlib.resources import files

import numpy as np

from ....model.arrays import Floats
from ....model.entities import EventType
from ..answer import cannot_answer
from ..reading.grammar import Clause
from ..reading.lexicon import GENERIC, VERBS
from ..reading.tokens import stems
from .index import Candidate, EntityIndex, choices

Selector = Callable[[Clause, list[Candidate]], int | None]
"""Gives the place of the candidate that is meant, or None where that cannot be told."""

FEATURES = (
    "bm25", "whole_name", "name_as_written", "name_but_generic_words", "name_but_area",
    "said_in_name", "own_verb", "only_candidate", "decline",
)  # fmt: skip


def select(index: EntityIndex, clause: Clause, selector: Selector) -> tuple[EventType, ...]:
    """The event types whose events are the evidence: one, or one for each thing of a kind."""
    candidates = index.candidates(clause)
    if (chosen := index.every(clause, candidates)) is None:
        place = selector(clause, candidates)
        chosen = [] if place is None else [candidates[place]]
    if chosen and len({row.event_type.key for row in chosen}) == len(chosen):
        return tuple(row.event_type for row in chosen)
    entities = [row.entry.entity for row in candidates]
    if len(set(entities)) == 1:
        words = [row.word for row in candidates]
        raise cannot_answer("answer.ambiguous_thing.words", entity=entities[0], words=words)
    raise cannot_answer("answer.ambiguous_thing.entities", choices=choices(entities))


def features(clause: Clause, candidates: list[Candidate]) -> Floats:
    """The values of `FEATURES`: a row for each candidate, and a last one for declining."""
    table = np.zeros((len(candidates) + 1, len(FEATURES)))
    best = max(candidate.score for candidate in candidates) or 1.0
    written = frozenset(stems(clause.nouns))
    for row, candidate in zip(table, candidates, strict=False):
        entry, said = candidate.entry, candidate.said
        row[:-1] = (
            candidate.score / best,
            any(name <= said <= name | entry.area for name in entry.names) or said == entry.id,
            written in entry.spellings,
            any(name - GENERIC == written - GENERIC for name in entry.spellings),
            any(name - GENERIC - entry.area <= said for name in entry.names),
            max(len(said & name) for name in entry.names) / max(len(said), 1),
            any(VERBS[verb] == {candidate.word} for verb in clause.verbs),
            len(candidates) == 1,
        )
    table[-1, -1] = 1
    return table


def choose(weights: Floats, table: Floats) -> int | None:
    """The policy's likeliest action. Candidates that differ only in rank are never told apart."""
    best = int(np.argmax(table @ weights))
    twins = (table[:, 1:] == table[best, 1:]).all(axis=1).sum() > 1
    return None if twins or best == len(table) - 1 else best


def by_policy(clause: Clause, candidates: list[Candidate]) -> int | None:
    """The trained policy's choice."""
    return choose(trained_weights(), features(clause, candidates))


def by_rank(clause: Clause, candidates: list[Candidate]) -> int | None:
    """The filter and BM25 alone: the top of the ranking, unless it is shared."""
    return None if candidates[1:] and np.isclose(candidates[0].score, candidates[1].score) else 0


@cache
def trained_weights() -> Floats:
    """The weights in `selector.json`, in the order of `FEATURES`."""
    stored = json.loads(files(__package__).joinpath("selector.json").read_text(encoding="utf-8"))
    return np.array([stored["weights"][name] for name in FEATURES])
