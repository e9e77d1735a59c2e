"""The rank-sum scores."""

import numpy as np
import pytest
from scipy.stats import mannwhitneyu, norm

from home_rhythms_engine.stats.rank_sums import rank_sum_scores


@pytest.mark.parametrize("seed", range(3))
def test_with_one_stratum_every_split_scores_as_in_scipy(seed):
    values = np.random.default_rng(seed).poisson(np.linspace(1, 3, 30)).astype(float)
    scores = rank_sum_scores(values, np.zeros(30, bool))
    for split in range(1, 30):
        parts = values[split:], values[:split]
        test = mannwhitneyu(*parts, False, "greater", method="asymptotic")
        assert scores[split] == pytest.approx(norm.isf(test.pvalue), abs=1e-9)


def test_the_level_of_a_stratum_does_not_count():
    values, weekend = np.random.default_rng(1).normal(size=40), np.arange(40) % 7 > 4
    assert rank_sum_scores(values + 9 * weekend, weekend) == pytest.approx(
        rank_sum_scores(values, weekend)
    )


@pytest.mark.parametrize("count", [0, 1, 9])
def test_values_that_are_all_equal_score_nothing(count):
    assert rank_sum_scores(np.ones(count), np.arange(count) > 6).tolist() == [0] * count
