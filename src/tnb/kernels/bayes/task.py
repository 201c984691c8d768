"""The documents of a transductive task, copied side by side with their words renumbered."""

from typing import Any, NamedTuple

import numpy as np

from tnb.core.arrays import Floats, Ints, SparseRows
from tnb.kernels.jit import kernel


class Task(NamedTuple):
    """The unlabelled pool comes first among the rows, and its words first among the columns."""

    rows: SparseRows
    lengths: Floats
    n_pool: int
    pool_totals: Floats  # the count of each of the pool's words
    columns: Ints  # each word's column in the original matrix
    whole_numbers: bool


def gather_task(counts: SparseRows, pool_rows: Ints, labelled_rows: Ints) -> Task:
    """Labelled row i of the result is at position `n_pool + i`."""
    chosen = np.concatenate([pool_rows, labelled_rows]).astype(np.int64)
    room = int((counts.indptr[chosen + 1] - counts.indptr[chosen]).sum())
    most_words = min(room, counts.n_columns) + 1
    gathered = np.zeros(len(chosen) + 1, np.int64), np.empty(room, np.uint32), np.empty(room)
    lengths, totals = np.empty(len(chosen)), np.zeros(most_words)
    columns, renumbered = np.empty(most_words, np.int64), np.full(counts.n_columns, -1, np.int32)
    n_pool_words, n_words, whole_numbers = _gather(
        *counts[:3], chosen, len(pool_rows), renumbered, *gathered, lengths, totals, columns
    )
    indptr, indices, data = gathered
    rows = SparseRows(indptr, indices[: indptr[-1]], data[: indptr[-1]], n_words)
    return Task(
        rows, lengths, len(pool_rows), totals[:n_pool_words], columns[:n_words], whole_numbers
    )


@kernel
def _gather(
    indptr: Ints,
    indices: Any,
    data: Floats,
    chosen: Ints,
    n_pool: int,
    renumbered: Any,
    new_indptr: Ints,
    new_indices: Any,
    new_data: Floats,
    lengths: Floats,
    pool_totals: Floats,
    columns: Ints,
) -> tuple[int, int, bool]:
    n_words = n_pool_words = 0
    filled = np.uint64(0)
    whole_numbers = True
    for position in range(len(chosen)):
        row = chosen[position]
        in_pool = position < n_pool
        length = 0.0
        for entry in range(np.uint64(indptr[row]), np.uint64(indptr[row + 1])):
            count, column = data[entry], indices[entry]
            if count == 0:
                continue
            if renumbered[column] < 0:
                renumbered[column] = n_words
                columns[n_words] = column
                n_words += 1
            word = np.uint32(renumbered[column])
            new_indices[filled] = word
            new_data[filled] = count
            filled += np.uint64(1)
            length += count
            whole_numbers &= count == np.floor(count)
            if in_pool:
                pool_totals[word] += count
        new_indptr[position + 1] = filled
        lengths[position] = length
        if in_pool:
            n_pool_words = n_words
    return n_pool_words, n_words, whole_numbers
