"""The near-zero-variance filter of R's caret package, for one table or many splits of it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from tnb.core.arrays import Bools, Floats, Ints
from tnb.core.errors import InputError
from tnb.kernels.value_counts import summarise_training_values

# The defaults of caret's freqCut and uniqueCut.
FREQ_CUT = 19.0
UNIQUE_CUT = 10.0


def kept_columns(
    X: ArrayLike | sparse.spmatrix,
    test_masks: ArrayLike,
    freq_cut: float = FREQ_CUT,
    unique_cut: float = UNIQUE_CUT,
) -> Bools:
    """Return a mask (splits, columns) of the columns that pass the near-zero-variance filter.

    Only a split's training rows count, for which `test_masks` (splits, rows) is false. A column
    fails if it is constant. It also fails if its commonest value is over `freq_cut` times as
    frequent as the next, and it has at most `unique_cut` distinct values per hundred rows.
    """
    ratios, percents = value_statistics(X, test_masks)
    return passes_filter(ratios, percents, freq_cut, unique_cut)


def passes_filter(ratios: Floats, percents: Floats, freq_cut: float, unique_cut: float) -> Bools:
    """Return which columns pass the near-zero-variance filter, given their `value_statistics`.

    A column fails if it is constant, or if it has both a dominant value (a ratio above `freq_cut`)
    and few distinct ones (a percentage of at most `unique_cut`).
    """
    varies = np.isfinite(ratios)
    return varies & ((ratios <= freq_cut) | (percents > unique_cut))


def value_statistics(
    X: ArrayLike | sparse.spmatrix, test_masks: ArrayLike
) -> tuple[Floats, Floats]:
    """Return each column's frequency ratio and percentage of distinct values, for each split.

    Both are splits by columns, from the rows of a dense or sparse X where `test_masks` is false.
    The ratio is the frequency of the commonest value over that of the next, which is infinite for a
    constant column. The percentage is the number of distinct values, per hundred training rows. A
    split with no training row is refused.
    """
    table = sparse.csc_matrix(X, dtype=np.float64, copy=True)
    table.sum_duplicates()
    table.eliminate_zeros()
    is_test = np.require(test_masks, np.bool_, ["C", "W"])
    n_rows, n_columns = table.shape
    if is_test.shape[1:] != (n_rows,):
        raise InputError("Each test mask needs one value for each row of X.")
    n_training = (~is_test).sum(axis=1)
    if not n_training.all():
        raise InputError("A split has no training row.")

    values = _number_values(table)
    ratios = np.empty((len(is_test), n_columns))
    n_distinct = np.empty((len(is_test), n_columns))
    for split, test_mask in enumerate(is_test):
        summarise_training_values(
            indptr=values.indptr,
            value_ids=values.ids,
            column_starts=values.column_starts,
            is_test=test_mask,
            counts=values.counts.copy(),
            ratios=ratios[split],
            n_distinct=n_distinct[split],
        )
    return ratios, 100 * n_distinct / n_training[:, None]


class _NumberedValues(NamedTuple):
    """A table in which each distinct non-zero value of each column is replaced by an id."""

    indptr: Ints  # row i has the ids from indptr[i] up to indptr[i + 1]
    ids: Ints
    column_starts: Ints  # column j's values have the ids from column_starts[j] up to the next
    counts: Ints  # the number of rows that have each id


def _number_values(table: sparse.csc_matrix) -> _NumberedValues:
    """Give an id to each distinct non-zero value of each column, column after column."""
    n_columns = table.shape[1]
    entry_columns = np.repeat(np.arange(n_columns), np.diff(table.indptr))
    distinct_values, value_ranks = np.unique(table.data, return_inverse=True)
    # One integer key for each pair of a column and a value, which sorts by column first.
    keys_per_column = max(len(distinct_values), 1)
    keys, entry_ids, counts = np.unique(
        entry_columns * keys_per_column + value_ranks, return_inverse=True, return_counts=True
    )
    ids_by_row = sparse.csc_matrix((entry_ids, table.indices, table.indptr), table.shape).tocsr()
    return _NumberedValues(
        indptr=ids_by_row.indptr.astype(np.int64),
        ids=ids_by_row.data.astype(np.int64),
        column_starts=np.searchsorted(keys // keys_per_column, np.arange(n_columns + 1)),
        counts=counts.astype(np.int64, copy=False),
    )
