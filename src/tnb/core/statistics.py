"""95% intervals: bootstraps for means over trials, Student's for others, Wilson's for shares."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtrit

from tnb.core.metrics import Floats

RESAMPLES = 2000
_ROWS_AT_ONCE = 1000


class Interval(NamedTuple):
    mean: Floats
    low: Floats
    high: Floats


def mean_interval(values: ArrayLike) -> Interval:
    """Bootstrap the mean along the last axis. Pass per-trial differences for a paired interval."""
    array = np.asarray(values, dtype=np.float64)
    rows = array.reshape(-1, array.shape[-1])
    weights = _resampling_weights(array.shape[-1])
    bounds = np.empty((len(rows), 2))
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        some = slice(start, start + _ROWS_AT_ONCE)
        bounds[some] = _percentiles(rows[some] @ weights)
    # The order of a sum depends on the array's shape. Rounding its noise away keeps one topic's
    # figures independent of the others, even on the edge between two printed values.
    columns = rows.mean(axis=1), bounds[:, 0], bounds[:, 1]
    return Interval(*(column.round(10).reshape(array.shape[:-1])[()] for column in columns))


def t_interval(values: ArrayLike, overlap: float = 0.0) -> Interval:
    """Student's interval for the mean of a vector. One value gives no bounds.

    For overlapping random splits, `overlap` is the number of test rows over that of training rows
    (Nadeau and Bengio, 2003).
    """
    array = np.asarray(values, dtype=np.float64)
    count, mean = len(array), array.mean()
    variance = array.var(ddof=1) * (1 / count + overlap) if count > 1 else np.nan
    margin = stdtrit(count - 1, 0.975) * np.sqrt(variance)
    return Interval(*np.round([mean, mean - margin, mean + margin], 10))


def wilson_interval(hits: int, count: int) -> tuple[float, float]:
    from scipy.stats import binomtest  # slow to load

    low, high = binomtest(hits, count).proportion_ci(method="wilson")
    return float(low), float(high)


def resampled_means(values: Floats) -> Floats:
    """Along the last axis: the mean, then the mean of each resample.

    Equally long arrays get the same resamples, so any function of the results is paired.
    """
    means = values.mean(axis=-1, keepdims=True), values @ _resampling_weights(values.shape[-1])
    return np.concatenate(means, axis=-1)


def statistic_interval(statistic: Floats) -> tuple[float, float, float]:
    """The value and interval of a function of `resampled_means`."""
    value, low, high = np.round([statistic[0], *_percentiles(statistic[1:])], 10).tolist()
    return value, low, high


def _percentiles(resamples: Floats) -> Floats:
    tail = RESAMPLES // 40
    return np.sort(resamples, axis=-1)[..., [tail - 1, -tail]]


@cache
def _resampling_weights(trials: int) -> Floats:
    """Trials by resamples. Every statistic uses the same resamples, fixed by the trial count."""
    generator = np.random.default_rng(trials)
    return generator.multinomial(trials, np.full(trials, 1 / trials), RESAMPLES).T / trials
