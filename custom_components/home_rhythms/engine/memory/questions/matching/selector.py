"""Chooses among the candidates, or declines to."""

import json
from collections.abc import Callable
from functools import cache
from importlib.resources import files

import numpy as np

from ....model.arrays import Floats
from ....model.entities import EventType
from ....phrases import did, the
from ..answer import CannotAnswer, Reason
from ..reading.grammar import Clause
from ..reading.lexicon import GENERIC, VERBS
from .index import Candidate, Catalogue, choices
from ..reading.tokens import stems

Selector = Callable[[Clause, list[Candidate]], int | None]
"""Gives the place of the candidate that is meant, or None where that cannot be told."""

FEATURES = (
    "bm25", "whole_name", "name_as_written", "name_but_generic_words", "name_but_area",
    "said_in_name", "own_verb", "only_candidate", "decline",
)  # fmt: skip


def select(catalogue: Catalogue, clause: Clause, selector: Selector) -> tuple[EventType, ...]:
    """The event types whose events are the evidence: one, or one for each thing of a kind."""
    candidates = catalogue.candidates(clause)
    if (chosen := catalogue.every(clause, candidates)) is None:
        place = selector(clause, candidates)
        chosen = [] if place is None else [candidates[place]]
    if chosen and len({row.event_type.key for row in chosen}) == len(chosen):
        return tuple(row.event_type for row in chosen)
    entities = [row.thing.entity for row in candidates]
    if len(set(entities)) == 1:
        words = " or ".join(did(row.word) for row in candidates)
        raise CannotAnswer(Reason.AMBIGUOUS_THING, f"that could mean {the(entities[0])} {words}")
    raise CannotAnswer(Reason.AMBIGUOUS_THING, f"that could be {choices(entities)}")


def features(clause: Clause, candidates: list[Candidate]) -> Floats:
    """A row for each candidate, and a last one for declining."""
    table = np.zeros((len(candidates) + 1, len(FEATURES)))
    best = max(candidate.score for candidate in candidates) or 1.0
    written = frozenset(stems(clause.nouns))
    for row, candidate in zip(table, candidates, strict=False):
        thing, said = candidate.thing, candidate.said
        row[:-1] = (
            candidate.score / best,
            any(name <= said <= name | thing.area for name in thing.names) or said == thing.id,
            written in thing.spellings,
            any(name - GENERIC == written - GENERIC for name in thing.spellings),
            any(name - GENERIC - thing.area <= said for name in thing.names),
            max(len(said & name) for name in thing.names) / max(len(said), 1),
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
    return choose(trained_weights(), features(clause, candidates))


def by_rank(clause: Clause, candidates: list[Candidate]) -> int | None:
    """The filter and BM25 alone: the top of the ranking, unless it is shared."""
    return None if candidates[1:] and np.isclose(candidates[0].score, candidates[1].score) else 0


@cache
def trained_weights() -> Floats:
    stored = json.loads(files(__package__).joinpath("selector.json").read_text(encoding="utf-8"))
    return np.array([stored["weights"][name] for name in FEATURES])
