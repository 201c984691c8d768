"""The Gaussian models over many splits of one table into training rows and test rows.

A split's training moments are those of the whole table less those of its test rows, so the work
for a split grows with its test rows only.
"""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from tnb.core.arrays import Bools, Floats, Ints
from tnb.core.errors import InputError, check_choice
from tnb.kernels.gaussian.downdating import LEAST_REMAINDER, remove_rows, subtract_products
from tnb.kernels.gaussian.scoring import to_blocks
from tnb.learning.gaussian.classifiers import (
    ColumnSelection,
    GaussianModel,
    fit_gnb,
    fit_lda,
    fit_qda,
    select_columns,
)
from tnb.learning.gaussian.moments import Moments, subtract_means

MODELS: dict[str, Callable[[Moments, ColumnSelection], tuple[GaussianModel, Bools]]] = {
    "lda": fit_lda,
    "qda": fit_qda,
    "gnb": fit_gnb,
}
# The blog post that the study replicates drops a column from QDA and naive Bayes if its variance
# in a class is below this.
POST_MIN_VARIANCE = 1e-6


def joint_log_densities(
    X: ArrayLike,
    codes: ArrayLike,
    test_masks: ArrayLike,
    models: Sequence[str] = tuple(MODELS),
    column_masks: ArrayLike | None = None,
    min_variance: float = POST_MIN_VARIANCE,
) -> dict[str, list[Floats]]:
    """Fit each model to each split's training rows, and return log P(class, x) of its test rows.

    Parameters
    ----------
    X : array-like of shape (n_rows, n_columns)
        The table, which must be finite.
    codes : array-like of shape (n_rows,)
        Each row's class: 0, 1, 2 and so on. Each split must train on a row of every class.
    test_masks : array-like of shape (n_splits, n_rows)
        True for each split's test rows. The others are its training rows.
    models : sequence of {"lda", "qda", "gnb"}, default=all three
        The models to fit.
    column_masks : array-like of shape (n_splits, n_columns), default=None
        True for the columns that each split may use. None allows all.
    min_variance : float, default=1e-6
        QDA and naive Bayes drop a column whose variance in any class is below this. LDA does not.

    Returns
    -------
    dict of lists of ndarray of shape (n_test_rows, n_classes)
        For each model's name, an array for each split. LDA's values lack a term that is common to
        all classes.
    """
    table = np.require(X, np.float64, ["C", "W"])
    class_codes = np.require(codes, np.int64, ["C", "W"])
    is_test = np.require(test_masks, np.bool_, ["C", "W"])
    if column_masks is None:
        is_allowed = np.ones((len(is_test), table.shape[-1]), dtype=np.bool_)
    else:
        is_allowed = np.asarray(column_masks, dtype=np.bool_)
    _check_splits(table, class_codes, is_test, is_allowed, models)

    sums = _ClassSums(table, class_codes)
    scores: dict[str, list[Floats]] = {name: [] for name in models}
    for test_mask, column_mask in zip(is_test, is_allowed, strict=True):
        test_rows = test_mask.nonzero()[0]
        moments = sums.moments_without(test_rows)
        blocks = to_blocks(table, test_rows)
        lda_columns = select_columns(moments, column_mask, min_variance=0.0)
        other_columns = select_columns(moments, column_mask, min_variance)
        for name, scores_by_split in scores.items():
            columns = lda_columns if name == "lda" else other_columns
            model, _ = MODELS[name](moments, columns)
            scores_by_split.append(model.scores(blocks, len(test_rows)))
    return scores


def resubstitution(X: Floats, codes: Ints) -> tuple[Floats, Ints, Bools]:
    """Return the table, codes and test masks of one split that trains and tests on every row.

    The table holds the rows twice, and the second copy is the test set.
    """
    is_second_copy = np.arange(2 * len(X)) >= len(X)
    return np.vstack([X, X]), np.tile(codes, 2), is_second_copy[np.newaxis]


class _ClassSums:
    """Each class's sums over a whole table, from which any split's test rows can be subtracted.

    The sums are of deviations from the class's mean in the whole table.
    """

    def __init__(self, X: Floats, codes: Ints) -> None:
        self._X = X
        self._codes = codes
        self._counts = np.bincount(codes).astype(np.int64)
        self._class_rows = [np.flatnonzero(codes == code) for code in range(len(self._counts))]
        self._deviations = [X.take(rows, axis=0) for rows in self._class_rows]
        self._means = np.array([subtract_means(values.copy()) for values in self._deviations])
        # Centred just as the test rows will be, so that a mean's rounding error cancels.
        for values, mean in zip(self._deviations, self._means, strict=True):
            values -= mean
        self._totals = np.array([np.ones(len(values)) @ values for values in self._deviations])
        self._products = np.array([values.T @ values for values in self._deviations])
        # Scratch space for the deviations of one class's test rows.
        self._removed = np.empty(X.shape)

    def moments_without(self, test_rows: Ints) -> Moments:
        """Return each class's size, means and sums of products over all rows but `test_rows`.

        An InputError is raised if that leaves a class with no rows.
        """
        counts = self._counts.copy()
        means = self._means.copy()
        totals = self._totals.copy()
        squares = np.empty(means.shape)
        products = np.empty(self._products.shape)
        for code, full_count in enumerate(counts.tolist()):
            mean = means[code]
            total = totals[code]
            class_products = products[code]
            n_removed = remove_rows(
                self._X, self._codes, test_rows, code, mean, total, self._removed
            )
            n_remaining = full_count - n_removed
            if n_remaining == 0:
                raise InputError(f"A split leaves class {code} with no training row.")
            counts[code] = n_remaining
            removed = self._removed[:n_removed]
            removed.T.dot(removed, out=class_products)
            is_accurate = subtract_products(
                self._products[code], total, n_remaining, mean, squares[code], class_products
            )
            if not is_accurate:
                self._recompute_spoilt_columns(code, test_rows, mean, class_products)
                squares[code] = class_products.diagonal()
        priors = counts / (len(self._X) - len(test_rows))
        return Moments(counts, priors, means, squares, products)

    def _recompute_spoilt_columns(
        self, code: int, test_rows: Ints, mean: Floats, products: Floats
    ) -> None:
        """Recompute a class's `mean` and `products` in the columns where subtraction lost digits.

        Those columns are summed afresh from the class's training rows.
        """
        least_squares = LEAST_REMAINDER * self._products[code].diagonal()
        spoilt = np.flatnonzero(products.diagonal() < least_squares)
        is_training = np.ones(len(self._X), dtype=np.bool_)
        is_training[test_rows] = False
        class_rows = self._class_rows[code]
        is_training_in_class = is_training[class_rows]

        values = self._X[class_rows[is_training_in_class, None], spoilt]
        mean[spoilt] = subtract_means(values)
        # Spoilt columns by the class's rows, with zeros for its test rows.
        deviations = np.zeros((len(spoilt), len(class_rows)))
        deviations[:, is_training_in_class] = values.T
        # These sum to zero, so it does not matter where the other columns are centred.
        products[spoilt] = deviations @ self._deviations[code]
        products[:, spoilt] = products[spoilt].T
        products[spoilt[:, None], spoilt] = values.T @ values


def _check_splits(
    X: Floats, codes: Ints, test_masks: Bools, column_masks: Bools, models: Sequence[str]
) -> None:
    """Refuse unknown models, shapes that disagree, gaps in the codes, and NaN or infinity in X."""
    for name in models:
        check_choice("model", name, MODELS)
    if X.ndim != 2 or codes.shape != (len(X),) or test_masks.shape[1:] != (len(X),):
        raise InputError("The class codes, and each test mask, need one value for each row of X.")
    if column_masks.shape != (len(test_masks), X.shape[1]):
        raise InputError("The column masks need one value for each split and column.")
    if not len(codes) or codes.min() < 0 or not np.bincount(codes).all():
        raise InputError("The class codes must be 0, 1, 2 and so on, with none left out.")
    if not np.isfinite(X).all():
        row, column = np.argwhere(~np.isfinite(X))[0]
        raise InputError(f"X contains {X[row, column]} in row {row}, column {column}.")
