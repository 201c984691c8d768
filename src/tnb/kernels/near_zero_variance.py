"""The near-zero-variance filter of R's caret package, for one table or many splits of it."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from tnb.core.arrays import Floats, Ints
from tnb.core.errors import InputError
from tnb.kernels.jit import kernel

FREQ_CUT = 19.0
UNIQUE_CUT = 10.0


def kept_columns(
    X: Any, test_masks: ArrayLike, freq_cut: float = FREQ_CUT, unique_cut: float = UNIQUE_CUT
) -> NDArray[np.bool_]:
    """Splits by columns: which pass the filter on each split's training rows."""
    return passes(*value_statistics(X, test_masks), freq_cut, unique_cut)


def passes(
    ratios: Floats, percents: Floats, freq_cut: float, unique_cut: float
) -> NDArray[np.bool_]:
    """False for a constant column, and for one with a dominant value and few distinct ones."""
    return np.isfinite(ratios) & ((ratios <= freq_cut) | (percents > unique_cut))


def value_statistics(X: Any, test_masks: ArrayLike) -> tuple[Floats, Floats]:
    """Two arrays of splits by columns, from the training rows of a dense or sparse X.

    The first is the frequency of the commonest value over that of the next, which is infinite
    for a constant column. The second is the number of distinct values, as a percentage of rows.
    """
    table = sparse.csc_matrix(X, dtype=np.float64, copy=True)
    table.sum_duplicates()
    table.eliminate_zeros()
    tests = np.require(test_masks, np.bool_, ["C", "W"])
    if tests.shape[1:] != table.shape[:1]:
        raise InputError("Each test mask needs one value for each row of X.")
    n_training = (~tests).sum(axis=1)
    if not n_training.all():
        raise InputError("A split has no training row.")

    # Number the distinct non-zero values, column after column.
    columns = np.repeat(np.arange(table.shape[1]), np.diff(table.indptr))
    values, ranks = np.unique(table.data, return_inverse=True)
    stride = max(len(values), 1)
    keys, ids, counts = np.unique(columns * stride + ranks, return_inverse=True, return_counts=True)
    starts = np.searchsorted(keys // stride, np.arange(table.shape[1] + 1))
    by_row = sparse.csc_matrix((ids, table.indices, table.indptr), table.shape).tocsr()
    indptr, row_ids = by_row.indptr.astype(np.int64), by_row.data.astype(np.int64)

    ratios, distinct = np.empty((2, len(tests), table.shape[1]))
    for split, is_test in enumerate(tests):
        remaining = counts.astype(np.int64)
        _tally(indptr, row_ids, starts, is_test, remaining, ratios[split], distinct[split])
    return ratios, 100 * distinct / n_training[:, None]


@kernel
def _tally(
    indptr: Ints,
    ids: Ints,
    starts: Ints,
    is_test: NDArray[np.bool_],
    counts: Ints,
    ratios: Floats,
    distinct: Floats,
) -> None:
    """Take the test rows out of `counts`, and fill `ratios` and `distinct` from what is left."""
    n_training = len(is_test)
    for row in range(len(is_test)):
        if is_test[row]:
            n_training -= 1
            for entry in range(indptr[row], indptr[row + 1]):
                counts[ids[entry]] -= 1
    for column in range(len(ratios)):
        zeros = n_training
        for value in range(starts[column], starts[column + 1]):
            zeros -= counts[value]
        first, second, n_values = zeros, 0, int(zeros > 0)
        for value in range(starts[column], starts[column + 1]):
            count = counts[value]
            n_values += count > 0
            if count > first:
                first, second = count, first
            elif count > second:
                second = count
        ratios[column] = first / second
        distinct[column] = n_values
