import numpy as np
import pytest
from scipy import stats

from tnb.statistics import mean_interval, resampled_means, statistic_interval


def test_intervals_agree_with_scipys_bootstrap():
    values = np.random.default_rng(0).exponential(size=100)
    options = {"method": "percentile", "random_state": 0}
    expected = stats.bootstrap([values], np.mean, **options).confidence_interval
    assert mean_interval(values) == pytest.approx((values.mean(), *expected), abs=0.015)
    assert statistic_interval(resampled_means(values)) == pytest.approx(mean_interval(values))
