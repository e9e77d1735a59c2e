"""Counting and tails, against their definitions."""

import math
from itertools import product

import numpy as np
import pytest

from home_rhythms_engine.detectors.patterns.lags import lags, quiet_seconds
from home_rhythms_engine.detectors.patterns.pair_counts import updated_counts
from home_rhythms_engine.model.clock import DAY
from home_rhythms_engine.model.spans import NEVER
from home_rhythms_engine.stats.flurries import flurries
from home_rhythms_engine.stats.pairs import count_pairs, waits
from home_rhythms_engine.stats.tails import ShiftTails
from tests.engine.homes import Home


@pytest.mark.parametrize(
    ("first", "second", "pairs"),
    [([1, 2, 3], [4, 5, 6], 3), ([1, 2, 3], [4], 1), ([1], [2, 3], 1), ([1], [1, 12], 0)],
)
def test_no_event_is_in_two_pairs(first, second, pairs):
    assert count_pairs(np.array(first, float), np.array(second, float), 10) == pairs


def test_a_flurry_is_one_anchor():
    assert flurries(np.array([0.0, 100, 200, 500]), 120).tolist() == [0, 500]


def tails_of(*tests):
    """Each test is a list of blocks, and a block its count at each shift, the real one first."""
    gains = np.arange(-30, 31)
    blocks = [np.subtract(block, block[0]) for test in tests for block in test]
    tallies = np.array([[(block == gain).sum() for block in blocks] for gain in gains])
    return ShiftTails(tallies, gains, np.repeat(np.arange(len(tests)), list(map(len, tests))))


@pytest.mark.parametrize("seed", range(20))
def test_the_tail_is_the_share_of_all_placements_that_count_as_many(seed):
    random = np.random.default_rng(seed)
    tests = [[random.integers(0, 4, random.integers(1, 5)) for _ in range(n)] for n in (5, 1, 6)]
    shares = [
        np.mean([sum(one) >= sum(block[0] for block in test) for one in product(*test)])
        for test in tests
    ]
    assert np.exp(-tails_of(*tests).surprises(-np.inf)) == pytest.approx(shares)
    assert np.exp(-tails_of(*tests).surprises(-np.log(shares))) == pytest.approx(shares)


@pytest.mark.parametrize("hits", [5, 20, 30, 40, 48])
def test_a_small_tail_is_exact(hits):
    blocks = [[1] + [0] * 9] * hits + [[0] * 9 + [1]] * (200 - hits)
    share = sum(math.comb(200, n) * 0.1**n * 0.9 ** (200 - n) for n in range(hits, 201))
    assert np.exp(-tails_of(blocks).surprises(-np.inf)) == pytest.approx([share], rel=1e-6, abs=0)


def test_a_far_tail_is_never_understated():
    (surprise,) = tails_of([[1] + [0] * 9] * 50).surprises(-np.inf)
    assert 0.99 * 50 * math.log(10) < surprise <= 50 * math.log(10)


@pytest.mark.parametrize("seed", range(3))
def test_counts_added_day_by_day_equal_those_counted_pair_by_pair(seed):
    home, random = Home(12), np.random.default_rng(seed)
    for number, count in enumerate((30, 300, 2000)):
        home.pulses(f"switch.s{number}", random.uniform(home.at(number), home.until, count).round())
    engine = home.load(discovery_days=8)
    for day in np.sort(random.uniform(3, 12, 9)):
        scene = engine.scene(home.at(0, 24 * day))
        tally = updated_counts(scene, "", NEVER)
    for (rung, lag), a, b in product(enumerate(lags(scene.settings)), *[tally.numbers] * 2):
        anchors = flurries(scene.history.times(a, 0), quiet_seconds(lag))
        anchors = anchors[(anchors >= tally.start) & (anchors < tally.until)]
        cell = rung, tally.numbers[b], tally.numbers[a]
        times = scene.history.times(b, 0)
        assert tally.hits[cell] == (waits(anchors, times) <= lag).sum()
        inside = anchors[anchors >= scene.now - 8 * DAY]
        assert (
            tally.preceded_at(rung, np.array([cell[2]]), np.array([cell[1]]))
            <= (waits(inside - lag, times) < lag).sum()
        )
    assert all(table.any() for table in tally.preceded.values())
