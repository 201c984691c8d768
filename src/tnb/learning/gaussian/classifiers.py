"""LDA, QDA and Gaussian naive Bayes: from class moments to a model, and from that to scores.

The textbook formulas apply wherever they are defined. A constant column is dropped. A variance
of zero, or a singular covariance, gets a ridge in each column's own unit, so that rescaling or
shifting a column never changes a prediction. Only `min_variance` is an absolute rule.

A model scores rows that `tnb.kernels.gaussian.scoring.to_blocks` has laid out as `blocks`.
"""

from typing import NamedTuple

import numpy as np

from tnb.core.arrays import Bools, Floats, aligned_zeros
from tnb.kernels.gaussian import fitting, scoring
from tnb.kernels.gaussian.fitting import PANEL, RIDGE
from tnb.kernels.gaussian.scoring import BLOCK
from tnb.learning.gaussian.moments import Moments


class ColumnSelection(NamedTuple):
    """Which columns a model uses, and the variances by which each is judged and regularised."""

    kept: Bools
    typical_variances: Floats  # the unit of a ridge
    noise_variances: Floats  # what rounding alone would give


class LinearModel(NamedTuple):
    """A fitted LDA model: a linear score for each class."""

    origin: Floats  # the mean row; scoring from it keeps a large offset from costing digits
    slopes: Floats  # classes by columns
    offsets: Floats  # each class's score at the origin

    def scores(self, blocks: Floats, n_rows: int) -> Floats:
        """Return log P(class, x) as rows by classes, less a term that all classes share."""
        scores = _initial_scores(self.offsets, blocks)
        scoring.add_linear_scores(blocks, self.origin, self.slopes, scores)
        return scores.T[:n_rows]


class QuadraticModel(NamedTuple):
    """A fitted QDA model: a normal distribution with a full covariance for each class."""

    means: Floats  # classes by columns
    factors: Floats  # the lower triangle is the Cholesky factor of each class's covariance
    scales: Floats  # the reciprocals of their diagonals, or zero for a dropped column
    offsets: Floats  # each class's score at its mean

    def scores(self, blocks: Floats, n_rows: int) -> Floats:
        """Return log P(class, x), as rows by classes."""
        n_columns = blocks.shape[1]
        scores = _initial_scores(self.offsets, blocks)
        work = aligned_zeros(BLOCK * (n_columns + 1))
        scoring.add_quadratic_scores(blocks, self.means, self.factors, self.scales, work, scores)
        return scores.T[:n_rows]


class NaiveModel(NamedTuple):
    """A fitted Gaussian naive Bayes model: a normal distribution for each class and column."""

    means: Floats  # classes by columns
    scales: Floats  # the reciprocals of the standard deviations, or zero for a dropped column
    offsets: Floats  # each class's score at its mean

    def scores(self, blocks: Floats, n_rows: int) -> Floats:
        """Return log P(class, x), as rows by classes."""
        scores = _initial_scores(self.offsets, blocks)
        scoring.add_naive_scores(blocks, self.means, self.scales, scores)
        return scores.T[:n_rows]


GaussianModel = LinearModel | QuadraticModel | NaiveModel


def select_columns(moments: Moments, allowed: Bools, min_variance: float) -> ColumnSelection:
    """Return a mask of the columns to use, with each column's typical and rounding variance.

    A column is kept if it is `allowed`, is not constant, and has a variance of at least
    `min_variance` in every class.
    """
    kept = allowed.copy()
    typical_variances = np.empty(len(allowed))
    noise_variances = np.empty(len(allowed))
    fitting.measure_columns(
        moments.counts,
        moments.priors,
        moments.means,
        moments.squares,
        float(min_variance),
        kept,
        typical_variances,
        noise_variances,
    )
    return ColumnSelection(kept, typical_variances, noise_variances)


def fit_lda(moments: Moments, columns: ColumnSelection) -> tuple[LinearModel, Bools]:
    """Fit LDA, and return the model and a mask of the columns that made its covariance singular.

    If there are any, a ridge is added to the variance of every column.
    """
    n_classes, n_columns = moments.means.shape
    pooled_products = sum(moments.products[1:], start=moments.products[0])
    freedom = sum(moments.counts.tolist()) - n_classes
    factor = np.empty((n_columns, n_columns))
    scales = np.empty(n_columns)
    singular = np.zeros(n_columns, np.bool_)
    _factorise_covariance(pooled_products, freedom, columns, factor, scales, singular)

    origin = moments.priors.dot(moments.means)
    slopes = np.empty((n_classes, n_columns))
    offsets = np.empty(n_classes)
    fitting.fill_linear_discriminants(
        moments.priors, moments.means, origin, factor, scales, slopes, offsets
    )
    return LinearModel(origin, slopes, offsets), singular


def fit_qda(moments: Moments, columns: ColumnSelection) -> tuple[QuadraticModel, Bools]:
    """Fit QDA, and return the model and a mask of the columns that made a covariance singular.

    In a class that has any, a ridge is added to the variance of every column.
    """
    n_classes, n_columns = moments.means.shape
    factors = np.empty((n_classes, n_columns, n_columns))
    scales = np.empty((n_classes, n_columns))
    singular = np.zeros(n_columns, np.bool_)
    for code, count in enumerate(moments.counts.tolist()):
        freedom = count - 1
        _factorise_covariance(
            moments.products[code], freedom, columns, factors[code], scales[code], singular
        )
    offsets = _log_peaks(moments.priors, scales)
    return QuadraticModel(moments.means, factors, scales, offsets), singular


def fit_gnb(moments: Moments, columns: ColumnSelection) -> tuple[NaiveModel, Bools]:
    """Fit Gaussian naive Bayes. Return the model, and a mask of the columns constant in a class.

    In that class, such a column gets a share of its typical variance in place of zero.
    """
    n_classes, n_columns = moments.means.shape
    scales = np.empty((n_classes, n_columns))
    flat = np.zeros(n_columns, np.bool_)
    fitting.fill_naive_scales(
        moments.counts,
        moments.squares,
        columns.kept,
        columns.typical_variances,
        columns.noise_variances,
        scales,
        flat,
    )
    offsets = _log_peaks(moments.priors, scales)
    return NaiveModel(moments.means, scales, offsets), flat


def _factorise_covariance(
    products: Floats,
    freedom: int,
    columns: ColumnSelection,
    factor: Floats,
    scales: Floats,
    singular: Bools,
) -> None:
    """Write the Cholesky factor of the covariance `products / freedom` into `factor`.

    The factor is in the lower triangle, and mirrored in the upper. `scales` gets the reciprocals
    of its diagonal. Columns with no variance of their own are marked `singular`, and if there are
    any, a second attempt adds a ridge to all columns.
    """
    per_freedom = 1 / freedom if freedom else 0.0
    ridge_if_singular = RIDGE if freedom else 1.0
    for ridge in (0.0, ridge_if_singular):
        is_regular = True
        for start in range(0, len(scales), PANEL):
            _start_panel(factor, scales, start)
            is_regular &= fitting.factorise_panel(
                products,
                per_freedom,
                ridge,
                start,
                columns.kept,
                columns.typical_variances,
                columns.noise_variances,
                factor,
                scales,
                singular,
            )
        if is_regular:
            return


def _start_panel(factor: Floats, scales: Floats, start: int) -> None:
    """Fill a Cholesky factor's next PANEL rows with the covariance that earlier rows explain."""
    if start == 0:
        factor[:PANEL] = 0.0
        return
    # Rows with no scale are zero, as most are in a table of more columns than rows.
    n_useful_rows = len(np.trim_zeros(scales[:start], "b"))
    earlier_rows = factor[:n_useful_rows, start:]
    factor[start : start + PANEL, start:] = earlier_rows[:, :PANEL].T @ earlier_rows


def _log_peaks(priors: Floats, scales: Floats) -> Floats:
    """Return log P(class, x) at each class's own mean."""
    peaks = np.empty(len(priors))
    fitting.fill_log_peaks(priors, scales, peaks)
    return peaks


def _initial_scores(offsets: Floats, blocks: Floats) -> Floats:
    """Return each class's offset repeated for every row of the blocks, as classes by rows."""
    return offsets[:, None].repeat(len(blocks) * BLOCK, axis=1)
