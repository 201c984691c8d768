import numpy as np
import pytest
from scipy import stats

from tnb.core.statistics import mean_interval, resampled_means, statistic_interval, t_interval


def test_intervals_agree_with_scipys_bootstrap():
    values = np.random.default_rng(0).exponential(size=100)
    options = {"method": "percentile", "random_state": 0}
    expected = stats.bootstrap([values], np.mean, **options).confidence_interval
    assert mean_interval(values) == pytest.approx((values.mean(), *expected), abs=0.015)
    assert statistic_interval(resampled_means(values)) == pytest.approx(mean_interval(values))


def test_students_interval_agrees_with_scipy_and_needs_two_values():
    values = np.random.default_rng(0).normal(size=10)
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert t_interval(values) == pytest.approx((values.mean(), *expected))
    assert t_interval([0.5]) == pytest.approx((0.5, np.nan, np.nan), nan_ok=True)


def test_only_the_corrected_interval_covers_the_population_mean_on_overlapping_splits():
    random = np.random.default_rng(0)
    covered = []
    for _ in range(300):
        rows, is_test = random.normal(size=500), random.random((100, 500)) < 0.1
        scores = is_test @ rows / is_test.sum(axis=1)
        intervals = t_interval(scores), t_interval(scores, overlap=1 / 9)
        covered.append([low < 0 < high for _, low, high in intervals])
    plain, corrected = np.mean(covered, axis=0)
    assert plain < 0.6
    assert 0.92 < corrected < 0.99
