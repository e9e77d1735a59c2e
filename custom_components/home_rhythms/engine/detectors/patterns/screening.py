"""Picks, from all pairs and lags, the few that could pass the exact test."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...model.arrays import Floats, Ints
from ...model.entities import EventType
from ...model.spans import Spans
from ...scene import Scene
from ...stats.daily_profiles import HALF_HOUR, half_hours_of, profile
from ...stats.tails import binomial_surprise
from .lags import MIN_AFTER_PER_BEFORE, lags, slides
from .model import Status, Variant
from .pair_counts import PairCounts

# The screen knows chance only roughly, so it asks for this share of the surprise that is needed.
# Lower sends more pairs to the slow exact test, and higher risks losing real patterns. `python -m
# benchmarks.patterns --screen` checks what it loses.
SHARE_OF_SURPRISE = 0.6
# The counts end about an hour ago, so the screen of the order allows for this many hits since.
UNCOUNTED_HITS = 5
# Keeps each array operation within the processor's cache.
CELLS_AT_ONCE = 50_000

Pair = tuple[tuple[int, str], tuple[int, str]]
"""The event types A and B. Plain tuples will do, which are quicker to make."""


@dataclass(frozen=True, slots=True)
class Shortlist:
    """What passed the screen."""

    tests: int
    """The Bonferroni divisor: all pairs and lags of frequent enough types that had a hit."""
    pairs: list[tuple[EventType, EventType, float]]
    """A, B and the lag, with the shorter lags first."""


def shortlist(
    scene: Scene, counts: PairCounts, observed: Spans, known: Mapping[Pair, Variant]
) -> Shortlist:
    """Pick the pairs and lags with far more hits than chance would roughly give.

    A pair is left out if it is a candidate or confirmed already, or if B too often comes first.
    """
    if not (types := list(counts.numbers)):
        return Shortlist(0, [])
    floor, trials = scene.settings.min_occurrences, counts.anchors.sum(axis=2).astype(np.float32)
    # Never an entity with itself, nor one person with another.
    owners = np.array([-1 if scene.entity(key).domain == "person" else key for key, _ in types])
    allowed = (owners[:, None] != owners) & (counts.events >= floor)[:, None]
    tests = 0
    for hits, enough in zip(counts.hits, trials >= floor, strict=True):
        scene.allow_stop()
        tests += int(np.count_nonzero((hits > 0) & allowed & enough))
    if not tests:
        return Shortlist(0, [])

    needed = SHARE_OF_SURPRISE * math.log(tests / scene.settings.alpha)
    seconds = _seconds_by_half_hour(scene, counts, observed).astype(np.float32)
    rows = max(CELLS_AT_ONCE // len(types), 1)
    ladder, pairs = lags(scene.settings), []
    for rung, lag in enumerate(ladder):
        chances = np.minimum(counts.covered[rung].astype(np.float32) / seconds, 1)
        anchors = counts.anchors[rung].T.astype(np.float32)
        for first in range(0, len(types), rows):
            scene.allow_stop()
            part = slice(first, first + rows)
            hits, expected = counts.hits[rung, part], chances[part] @ anchors
            # A cheap first cut: Pearson's chi-squared is never below the surprise, and takes no
            # logarithm.
            excess = np.maximum(hits - expected, 0)
            odd = excess * excess * trials[rung] > needed * expected * (trials[rung] - expected)
            b, a = np.divmod(np.flatnonzero(odd & (hits >= floor) & allowed[part]), len(types))
            followed = hits[b, a].astype(float)
            by_chance = expected[b, a].astype(float)
            if (reach := slides(lag) * lag) in ladder:
                near = _times_near(counts, trials, ladder.index(reach), a, b + first)
                by_chance = np.maximum(by_chance, trials[rung, a] * near / (2 * slides(lag)))
            surprises = binomial_surprise(followed, trials[rung, a], by_chance)
            preceded = counts.preceded[rung, part][b, a].astype(float)
            ordered = followed + UNCOUNTED_HITS >= MIN_AFTER_PER_BEFORE * preceded
            columns = (column[surprises >= needed].tolist() for column in (a, b + first, ordered))
            for one, other, in_order in zip(*columns, strict=True):
                before = known.get(pair := (types[one], types[other]))
                # One that failed is tested on the days since, of whose order the counts say little.
                if in_order if before is None else before.status is Status.UNCONFIRMED:
                    pairs.append((*pair, lag))
    return Shortlist(tests, pairs)


def _times_near(
    counts: PairCounts, trials: NDArray[np.float32], rung: int, a: Ints, b: Ints
) -> Floats:
    """How often, at least, B comes within a lag of an anchor, before it or after.

    Where a shorter window slides just that far, this tells what a busy moment gives it.
    """
    near = counts.hits[rung, b, a].astype(float) + counts.preceded[rung, b, a]
    return np.asarray(near / np.maximum(trials[rung, a], 1))


def _seconds_by_half_hour(scene: Scene, pair_counts: PairCounts, observed: Spans) -> Floats:
    first = pair_counts.start // HALF_HOUR * HALF_HOUR
    edges = np.arange(first, pair_counts.until + HALF_HOUR, HALF_HOUR, dtype=float)
    seconds = np.diff(observed.elapsed(edges))
    return np.maximum(profile(half_hours_of(scene.clock.wall(edges[:-1])), seconds), 1.0)
