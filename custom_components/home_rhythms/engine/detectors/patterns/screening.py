"""Picks, from all pairs and lags, the few that could pass the exact test."""

import math
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...model.arrays import Bools, Floats
from ...model.entities import EventType
from ...model.spans import Spans
from ...scene import Scene
from ...stats.daily_profiles import HALF_HOUR, half_hours_of, profile
from ...stats.tails import binomial_surprise
from .lags import lags
from .pair_counts import PairCounts, PeriodCounts

# The screen knows chance only roughly, so it asks for this share of the surprise that is needed.
# Lower sends more pairs to the slow exact test, and higher risks losing real patterns. `python -m
# benchmarks.patterns --screen` checks what it loses.
SHARE_OF_SURPRISE = 0.6


@dataclass(frozen=True, slots=True)
class Shortlist:
    """The pairs that passed the screen, each with the lags at which it did."""

    tests: int
    """The Bonferroni divisor: all pairs and lags of frequent enough types that had a hit."""
    lags: dict[tuple[EventType, EventType], list[float]]


def shortlist(scene: Scene, pair_counts: PairCounts, observed: Spans) -> Shortlist:
    """Pick the pairs and lags with far more hits than the two daily profiles would give."""
    if not (periods := list(pair_counts.periods.values())):
        return Shortlist(0, {})
    types, floor = list(pair_counts.numbers), scene.settings.min_occurrences
    anchors = np.array([period.anchors for period in periods], np.float32).sum(axis=0)
    covered = np.sum([period.covered for period in periods], axis=0, dtype=np.float32)
    chances: NDArray[np.float32] = np.minimum(
        covered / _seconds_by_half_hour(scene, pair_counts, observed).astype(np.float32), 1
    )
    trials = anchors.sum(axis=2)
    frequent = np.sum([period.events for period in periods], axis=0) >= floor
    allowed = _may_pair(scene, types) & frequent[:, None]
    all_hits = [_hits(periods, rung) * allowed for rung in range(len(trials))]
    tests = sum(
        int(np.count_nonzero(hits * enough))
        for hits, enough in zip(all_hits, trials >= floor, strict=True)
    )
    if not tests:
        return Shortlist(0, {})

    needed = SHARE_OF_SURPRISE * math.log(tests / scene.settings.alpha)
    chosen = defaultdict(list)
    for rung, lag in enumerate(lags(scene.settings)):
        scene.allow_stop()
        hits = all_hits[rung].astype(np.float32)
        expected = chances[rung] @ anchors[rung].T
        # A cheap first cut: Pearson's chi-squared is never below the surprise, and takes no
        # logarithm.
        excess = np.maximum(hits - expected, 0)
        odd = excess * excess * trials[rung] > needed * expected * (trials[rung] - expected)
        b, a = np.divmod(np.flatnonzero(odd & (hits >= floor)), len(types))
        counts = (column.astype(float) for column in (hits[b, a], trials[rung, a], expected[b, a]))
        passed = binomial_surprise(*counts) >= needed
        for first, second in zip(a[passed].tolist(), b[passed].tolist(), strict=True):
            chosen[types[first], types[second]].append(lag)
    return Shortlist(tests, dict(sorted(chosen.items())))


def _hits(periods: list[PeriodCounts], rung: int) -> NDArray[np.uint32]:
    total: NDArray[np.uint32] = periods[0].hits[rung].astype(np.uint32)
    for period in periods[1:]:
        total += period.hits[rung]
    return total


def _may_pair(scene: Scene, types: list[EventType]) -> Bools:
    """Which types may be paired: never an entity with itself, nor one person with another."""
    owners = np.array([-1 if scene.entity(key).domain == "person" else key for key, _ in types])
    return np.asarray(owners[:, None] != owners)


def _seconds_by_half_hour(scene: Scene, pair_counts: PairCounts, observed: Spans) -> Floats:
    edges = np.arange(pair_counts.start, pair_counts.until + HALF_HOUR, HALF_HOUR, dtype=float)
    seconds = np.diff(observed.elapsed(edges))
    return np.maximum(profile(half_hours_of(scene.clock.wall(edges[:-1])), seconds), 1.0)
