"""LDA, QDA and Gaussian naive Bayes: from class moments to a model, and from that to scores.

The textbook formulas apply wherever they are defined. A constant column is dropped. A variance
of zero, or a singular covariance, gets a ridge in each column's own unit, so that rescaling or
shifting a column never changes a prediction. Only `min_variance` is an absolute rule.
"""

from typing import NamedTuple

import numpy as np

from tnb.core.arrays import Floats, aligned_zeros
from tnb.kernels.gaussian import fitting, scoring
from tnb.kernels.gaussian.fitting import Mask
from tnb.kernels.gaussian.scoring import BLOCK
from tnb.learning.gaussian.moments import Moments


class Columns(NamedTuple):
    kept: Mask
    units: Floats  # a typical variance
    noise: Floats  # the variance that rounding alone would give


class Linear(NamedTuple):
    origin: Floats  # the mean row; scoring from it keeps a large offset from costing digits
    slopes: Floats  # classes by columns
    offsets: Floats

    def scores(self, blocks: Floats, n_rows: int) -> Floats:
        """Rows by classes: log P(class, x), less a term that is the same for every class."""
        scores = _start(self.offsets, blocks)
        scoring.add_linear(blocks, self.origin, self.slopes, scores)
        return scores.T[:n_rows]


class Quadratic(NamedTuple):
    means: Floats
    factors: Floats  # the lower triangle is the Cholesky factor of each class's covariance
    scales: Floats  # the reciprocals of their diagonals
    offsets: Floats

    def scores(self, blocks: Floats, n_rows: int) -> Floats:
        """Rows by classes: log P(class, x)."""
        scores = _start(self.offsets, blocks)
        work = aligned_zeros(BLOCK * (blocks.shape[1] + 1))
        scoring.add_quadratic(blocks, self.means, self.factors, self.scales, work, scores)
        return scores.T[:n_rows]


class Naive(NamedTuple):
    means: Floats
    scales: Floats  # the reciprocals of the standard deviations
    offsets: Floats

    def scores(self, blocks: Floats, n_rows: int) -> Floats:
        """Rows by classes: log P(class, x)."""
        scores = _start(self.offsets, blocks)
        scoring.add_naive(blocks, self.means, self.scales, scores)
        return scores.T[:n_rows]


def select_columns(moments: Moments, allowed: Mask, min_variance: float) -> Columns:
    """Keep the allowed columns that vary, with at least `min_variance` in every class."""
    counts, priors, means, squares, _ = moments
    columns = Columns(allowed.copy(), np.empty(len(allowed)), np.empty(len(allowed)))
    fitting.measure_columns(counts, priors, means, squares, float(min_variance), *columns)
    return columns


def fit_lda(moments: Moments, columns: Columns) -> tuple[Linear, Mask]:
    """The model, and the columns that made the pooled covariance singular."""
    counts, priors, means, _, products = moments
    n_classes, n_columns = means.shape
    pooled, freedom = sum(products[1:], products[0]), sum(counts.tolist()) - n_classes
    factor, scales = np.empty(pooled.shape), np.empty(n_columns)
    singular = np.zeros(n_columns, np.bool_)
    fitting.factorise(pooled, freedom, *columns, factor, scales, singular)
    origin, slopes, offsets = priors.dot(means), np.empty(means.shape), np.empty(n_classes)
    fitting.solve_planes(priors, means, origin, factor, scales, slopes, offsets)
    return Linear(origin, slopes, offsets), singular


def fit_qda(moments: Moments, columns: Columns) -> tuple[Quadratic, Mask]:
    """The model, and the columns that made some class's covariance singular."""
    counts, priors, means, _, products = moments
    factors, scales, peaks = np.empty(products.shape), np.empty(means.shape), np.empty(len(means))
    singular = np.zeros(means.shape[1], np.bool_)
    for code, count in enumerate(counts.tolist()):
        results = factors[code], scales[code], singular
        fitting.factorise(products[code], count - 1, *columns, *results)
    fitting.log_peaks(priors, scales, peaks)
    return Quadratic(means, factors, scales, peaks), singular


def fit_gnb(moments: Moments, columns: Columns) -> tuple[Naive, Mask]:
    """The model, and the columns that have no variance in some class."""
    counts, priors, means, squares, _ = moments
    scales, peaks = np.empty(means.shape), np.empty(len(means))
    flat = np.zeros(means.shape[1], np.bool_)
    fitting.naive_scales(counts, squares, *columns, scales, flat)
    fitting.log_peaks(priors, scales, peaks)
    return Naive(means, scales, peaks), flat


def _start(offsets: Floats, blocks: Floats) -> Floats:
    return offsets[:, None].repeat(len(blocks) * BLOCK, axis=1)
