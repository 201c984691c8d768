"""The Gaussian models over many splits of one table.

A split's training moments are those of the whole table less those of its test rows, so the work
for a split grows with its test rows only.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from tnb.core.arrays import Floats, Ints
from tnb.core.errors import InputError, check_choice
from tnb.kernels.gaussian.fitting import Mask
from tnb.kernels.gaussian.scoring import to_blocks
from tnb.kernels.jit import kernel
from tnb.learning.gaussian.classifiers import fit_gnb, fit_lda, fit_qda, select_columns
from tnb.learning.gaussian.moments import Moments, centre

MODELS: dict[str, Callable[..., Any]] = {"lda": fit_lda, "qda": fit_qda, "gnb": fit_gnb}
# The post drops a column from QDA and naive Bayes if its variance in a class is below this.
POST_MIN_VARIANCE = 1e-6
# If less than this share of a sum of squares is left, subtraction has cost too many digits.
LEAST_REMAINDER = 1e-3


def joint_log_densities(
    X: ArrayLike,
    codes: ArrayLike,
    test_masks: ArrayLike,
    models: Sequence[str] = tuple(MODELS),
    column_masks: ArrayLike | None = None,
    min_variance: float = POST_MIN_VARIANCE,
) -> dict[str, list[Floats]]:
    """For each model and split, log P(class, x) as test rows by classes.

    `test_masks` is splits by rows, and `column_masks`, the columns to use, splits by columns.
    `min_variance` does not apply to LDA, whose values lack a term common to all classes.
    """
    table = np.require(X, np.float64, ["C", "W"])
    classes = np.require(codes, np.int64, ["C", "W"])
    tests = np.require(test_masks, np.bool_, ["C", "W"])
    everything = np.ones((len(tests), table.shape[-1]))
    allowed = np.asarray(everything if column_masks is None else column_masks, dtype=np.bool_)
    _check(table, classes, tests, allowed, models)

    sums = _FullSums(table, classes)
    scores: dict[str, list[Floats]] = {name: [] for name in models}
    for is_test, usable in zip(tests, allowed, strict=True):
        rows = is_test.nonzero()[0]
        moments = sums.without(rows)
        blocks = to_blocks(table, rows)
        varying = select_columns(moments, usable, 0.0)
        wide = select_columns(moments, usable, min_variance)
        for name, results in scores.items():
            model, _ = MODELS[name](moments, varying if name == "lda" else wide)
            results.append(model.scores(blocks, len(rows)))
    return scores


def resubstitution(X: Floats, codes: Ints) -> tuple[Floats, Ints, Mask]:
    """The table, codes and mask of one split that trains on every row and tests on every row."""
    second_copy = np.arange(2 * len(X))[None] >= len(X)
    return np.vstack([X, X]), np.tile(codes, 2), second_copy


class _FullSums:
    """Each class's sums over the whole table, taken about its mean there."""

    def __init__(self, X: Floats, codes: Ints) -> None:
        self._X, self._codes = X, codes
        self._counts = np.bincount(codes).astype(np.int64)
        self._members = [np.flatnonzero(codes == code) for code in range(len(self._counts))]
        self._centred = [X.take(members, axis=0) for members in self._members]
        self._means = np.array([centre(rows.copy()) for rows in self._centred])
        # Centred just as the test rows will be, so that a mean's rounding error cancels.
        for rows, mean in zip(self._centred, self._means, strict=True):
            rows -= mean
        self._totals = np.array([np.ones(len(rows)) @ rows for rows in self._centred])
        self._products = np.array([rows.T @ rows for rows in self._centred])
        self._removed = np.empty(X.shape)

    def without(self, test_rows: Ints) -> Moments:
        """The moments of the other rows."""
        X, codes = self._X, self._codes
        counts, means, totals = self._counts.copy(), self._means.copy(), self._totals.copy()
        squares, products = np.empty(means.shape), np.empty(self._products.shape)
        for code, count in enumerate(counts.tolist()):
            full, left = self._products[code], products[code]
            mean, total = means[code], totals[code]
            n_removed = _remove(X, codes, test_rows, code, mean, total, self._removed)
            if n_removed == count:
                raise InputError(f"A split leaves class {code} with no training row.")
            counts[code] = count - n_removed
            removed = self._removed[:n_removed]
            removed.T.dot(removed, out=left)
            if not _subtract(full, total, count - n_removed, mean, squares[code], left):
                self._recompute(code, test_rows, mean, left)
                squares[code] = left.diagonal()
        return Moments(counts, counts / (len(X) - len(test_rows)), means, squares, products)

    def _recompute(self, code: int, test_rows: Ints, mean: Floats, products: Floats) -> None:
        """Take from the training rows themselves the columns that subtraction has spoilt."""
        least = LEAST_REMAINDER * self._products[code].diagonal()
        spoilt = np.flatnonzero(products.diagonal() < least)
        is_training = np.ones(len(self._X), dtype=np.bool_)
        is_training[test_rows] = False
        members = self._members[code]
        training = is_training[members]
        values = self._X[members[training, None], spoilt]
        mean[spoilt] = centre(values)
        deviations = np.zeros((len(spoilt), len(members)))
        deviations[:, training] = values.T
        # These sum to zero, so it does not matter where the other columns are centred.
        products[spoilt] = deviations @ self._centred[code]
        products[:, spoilt] = products[spoilt].T
        products[spoilt[:, None], spoilt] = values.T @ values


@kernel
def _remove(
    X: Floats, codes: Ints, rows: Ints, code: int, mean: Floats, total: Floats, removed: Floats
) -> int:
    """Centre the rows of one class into `removed`, take them out of `total`, and count them."""
    count = 0
    for row in rows:
        if codes[row] == code:
            for j in range(len(mean)):
                removed[count, j] = deviation = X[row, j] - mean[j]
                total[j] -= deviation
            count += 1
    return count


@kernel
def _subtract(
    full: Floats, total: Floats, count: int, mean: Floats, squares: Floats, products: Floats
) -> bool:
    """Turn the removed rows' `products` into the moments of the rest. False if inaccurate."""
    accurate = True
    for j in range(len(total)):
        shift = total[j] / count
        mean[j] += shift
        for k in range(len(total)):
            products[j, k] = full[j, k] - products[j, k] - shift * total[k]
        squares[j] = products[j, j]
        accurate &= squares[j] >= LEAST_REMAINDER * full[j, j]
    return accurate


def _check(X: Floats, codes: Ints, tests: Mask, allowed: Mask, models: Sequence[str]) -> None:
    for name in models:
        check_choice("model", name, MODELS)
    if X.ndim != 2 or codes.shape != (len(X),) or tests.shape[1:] != (len(X),):
        raise InputError("The class codes, and each test mask, need one value for each row of X.")
    if allowed.shape != (len(tests), X.shape[1]):
        raise InputError("The column masks need one value for each split and column.")
    if not len(codes) or codes.min() < 0 or not np.bincount(codes).all():
        raise InputError("The class codes must be 0, 1, 2 and so on, with none left out.")
    if not np.isfinite(X).all():
        row, column = np.argwhere(~np.isfinite(X))[0]
        raise InputError(f"X contains {X[row, column]} in row {row}, column {column}.")
