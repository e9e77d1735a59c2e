"""Picks, from all pairs and lags, the few that could pass the exact test."""

import math
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...extract.taxonomy import is_context
from ...model.arrays import Bools, Floats, Ints
from ...model.entities import EventType
from ...model.spans import Spans
from ...scene import Scene
from ...stats.daily_profiles import HALF_HOUR, half_hours_of, profile
from ...stats.tails import binomial_surprise
from .lags import MIN_AFTER_PER_BEFORE, lags, slides
from .model import Pattern, Status
from .pair_counts import PairCounts

# The screen knows chance only roughly, so it asks for this share of the surprise that is needed.
# Lower sends more pairs to the slow exact test, and higher risks losing real patterns. `python -m
# benchmarks.patterns --screen` checks what it loses.
SHARE_OF_SURPRISE = 0.6
# The counts end about an hour ago, so the screen of the order allows for this many hits since.
UNCOUNTED_HITS = 5
# Keeps each array operation within the processor's cache.
CELLS_AT_ONCE = 50_000


@dataclass(frozen=True, slots=True)
class Shortlist:
    """What passed the screen."""

    tests: int
    """The Bonferroni divisor: all pairs and lags of frequent enough types that had a hit."""
    pairs: list[tuple[EventType, EventType, float]]
    """A, B and the lag, with the shorter lags first."""


def shortlist(scene: Scene, counts: PairCounts, observed: Spans) -> Shortlist:
    """Pick the pairs and lags with far more hits than chance would roughly give.

    A pair is left out if it is a candidate or confirmed already, or if B too often comes first.
    """
    if not (types := list(counts.numbers)):
        return Shortlist(0, [])
    floor, trials = scene.settings.min_occurrences, counts.anchors.sum(axis=2).astype(np.float32)
    # Never an entity with itself, nor one person with another.
    owners = np.array([-1 if scene.entity(key).domain == "person" else key for key, _ in types])
    allowed = (owners[:, None] != owners) & (counts.events >= floor)[:, None]
    # Nothing in a home makes the sun set.
    allowed[[is_context(scene.entity(key)) for key, _ in types]] = False
    tests = 0
    for hits, enough in zip(counts.hits, trials >= floor, strict=True):
        scene.allow_stop()
        tests += int(np.count_nonzero((hits > 0) & allowed & enough))
    if not tests:
        return Shortlist(0, [])

    needed = SHARE_OF_SURPRISE * math.log(tests / scene.settings.alpha)
    seconds = _seconds_by_half_hour(scene, counts, observed).astype(np.float32)
    rows = max(CELLS_AT_ONCE // len(types), 1)
    is_live, has_failed = _known(scene, counts.numbers)
    allowed &= ~is_live
    ladder = lags(scene.settings)
    pairs: list[tuple[EventType, EventType, float]] = []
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
            preceded = counts.preceded_at(rung, a, b + first)
            ordered = followed + UNCOUNTED_HITS >= MIN_AFTER_PER_BEFORE * preceded
            # One that failed is tested on the days since, of whose order the counts say little.
            passed = (surprises >= needed) & (ordered | has_failed[b + first, a])
            chosen = zip(a[passed].tolist(), (b[passed] + first).tolist(), strict=True)
            pairs += ((types[one], types[other], lag) for one, other in chosen)
    return Shortlist(tests, pairs)


def _known(scene: Scene, numbers: dict[EventType, int]) -> tuple[Bools, Bools]:
    """[B, A]: whether it is a candidate or confirmed, and whether it is unconfirmed."""
    by_key: dict[int, dict[str, int]] = defaultdict(dict)
    for (key, word), number in numbers.items():
        by_key[key][word] = number
    is_live, has_failed = np.zeros((2, len(numbers), len(numbers)), bool)
    for pattern in scene.shelf(Pattern).values():
        scene.allow_stop()
        of_a, of_b = by_key[pattern.entities[0]], by_key[pattern.entities[1]]
        for variant in pattern.variants:
            if variant.word_a in of_a and variant.word_b in of_b:
                table = has_failed if variant.status is Status.UNCONFIRMED else is_live
                table[of_b[variant.word_b], of_a[variant.word_a]] = True
    return is_live, has_failed


def _times_near(
    counts: PairCounts, trials: NDArray[np.float32], rung: int, a: Ints, b: Ints
) -> Floats:
    """How often, at least, B comes within a lag of an anchor, before it or after.

    Where a shorter window slides just that far, this tells what a busy moment gives it.
    """
    near = counts.hits[rung, b, a] + counts.preceded_at(rung, a, b)
    return np.asarray(near / np.maximum(trials[rung, a], 1))


def _seconds_by_half_hour(scene: Scene, pair_counts: PairCounts, observed: Spans) -> Floats:
    first = pair_counts.start // HALF_HOUR * HALF_HOUR
    edges = np.arange(first, pair_counts.until + HALF_HOUR, HALF_HOUR, dtype=float)
    seconds = np.diff(observed.elapsed(edges))
    return np.maximum(profile(half_hours_of(scene.clock.wall(edges[:-1])), seconds), 1.0)
