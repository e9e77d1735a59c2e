"""Counting and tails, against their definitions."""

import math
from itertools import product

import numpy as np
import pytest

from home_rhythms_engine.detectors.patterns.lags import lags, quiet_seconds
from home_rhythms_engine.detectors.patterns.pair_counts import updated_counts
from home_rhythms_engine.model.spans import NEVER
from home_rhythms_engine.stats.flurries import flurries
from home_rhythms_engine.stats.pairs import count_pairs, waits
from home_rhythms_engine.stats.tails import ShiftTail
from tests.engine.homes import Home


@pytest.mark.parametrize(
    ("first", "second", "pairs"),
    [([1, 2, 3], [4, 5, 6], 3), ([1, 2, 3], [4], 1), ([1], [2, 3], 1), ([1], [1, 12], 0)],
)
def test_no_event_is_in_two_pairs(first, second, pairs):
    assert count_pairs(np.array(first, float), np.array(second, float), 10) == pairs


def test_a_flurry_is_one_anchor():
    assert flurries(np.array([0.0, 100, 200, 500]), 120).tolist() == [0, 500]


@pytest.mark.parametrize("seed", range(20))
def test_the_tail_is_the_share_of_all_placements_that_count_as_many(seed):
    random = np.random.default_rng(seed)
    shifted, usable = random.integers(0, 4, (4, 5)), random.random((4, 5)) < 0.8
    usable[0] = True
    totals = [sum(one) for one in product(*(shifted[usable[:, b], b] for b in range(5)))]
    share = np.mean(np.array(totals) >= shifted[0].sum())
    tail = ShiftTail(shifted[0], shifted, usable)
    assert math.exp(-tail.surprise) == pytest.approx(share)
    assert tail.is_below(share * 1.01)
    assert not tail.is_below(share * 0.99)


def test_a_far_tail_is_never_understated():
    shifted = np.zeros((10, 50), np.int64)
    shifted[0] = 1
    surprise = ShiftTail(shifted[0], shifted, np.ones_like(shifted, bool)).surprise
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
        counted = sum(int(period.hits[cell]) for period in tally.periods.values())
        assert counted == (waits(anchors, scene.history.times(b, 0)) <= lag).sum()
