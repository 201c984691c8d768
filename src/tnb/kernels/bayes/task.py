"""The documents of a transductive task, copied side by side with their words renumbered."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tnb.core.arrays import Floats, Indices, Ints, SparseRows
from tnb.kernels.jit import kernel

_UNSEEN = -1


class Task(NamedTuple):
    """The word counts of an unlabelled pool and of labelled documents, over only their own words.

    The pool comes first among the rows, and its words first among the columns.
    """

    rows: SparseRows
    lengths: Floats  # the number of tokens in each row
    n_pool: int  # the number of rows in the pool
    pool_totals: Floats  # how often each of the pool's words occurs in the pool
    columns: Ints  # each word's column in the original matrix
    whole_numbers: bool  # whether every count is a whole number

    @property
    def n_pool_words(self) -> int:
        """The number of distinct words in the pool."""
        return len(self.pool_totals)


def gather_task(counts: SparseRows, pool_rows: Ints, labelled_rows: Ints) -> Task:
    """Copy the pool's rows and then the labelled rows of a matrix of word counts into a `Task`.

    Only the words that occur in those rows get a column, numbered as they first appear.
    `labelled_rows[i]` becomes the task's row `n_pool + i`. Stored zeros are left out.
    """
    source_rows = np.concatenate([pool_rows, labelled_rows]).astype(np.int64)
    n_pool = len(pool_rows)
    most_entries = int((counts.indptr[source_rows + 1] - counts.indptr[source_rows]).sum())
    most_words = min(most_entries, counts.n_columns) + 1

    indptr = np.zeros(len(source_rows) + 1, np.int64)
    indices = np.empty(most_entries, np.uint32)
    data = np.empty(most_entries)
    lengths = np.empty(len(source_rows))
    pool_totals = np.zeros(most_words)
    column_of_word = np.empty(most_words, np.int64)
    n_pool_words, n_words, whole_numbers = _copy_and_renumber(
        indptr=counts.indptr,
        indices=counts.indices,
        data=counts.data,
        source_rows=source_rows,
        n_pool=n_pool,
        word_of_column=np.full(counts.n_columns, _UNSEEN, np.int32),
        new_indptr=indptr,
        new_indices=indices,
        new_data=data,
        lengths=lengths,
        pool_totals=pool_totals,
        column_of_word=column_of_word,
    )
    n_entries = indptr[-1]
    return Task(
        rows=SparseRows(indptr, indices[:n_entries], data[:n_entries], n_columns=n_words),
        lengths=lengths,
        n_pool=n_pool,
        pool_totals=pool_totals[:n_pool_words],
        columns=column_of_word[:n_words],
        whole_numbers=whole_numbers,
    )


@kernel
def _copy_and_renumber(
    indptr: Ints,
    indices: Indices,
    data: Floats,
    source_rows: Ints,
    n_pool: int,
    word_of_column: NDArray[np.int32],
    new_indptr: Ints,
    new_indices: Indices,
    new_data: Floats,
    lengths: Floats,
    pool_totals: Floats,
    column_of_word: Ints,
) -> tuple[int, int, bool]:
    """Copy `source_rows` to a new sparse matrix, numbering their words as they first appear.

    Fills the arguments from `word_of_column` on. Returns the number of words in the first `n_pool`
    rows, the number in all, and whether every count is a whole number.
    """
    n_words = 0
    n_pool_words = 0
    n_entries = np.uint64(0)
    whole_numbers = True
    for new_row in range(len(source_rows)):
        row = source_rows[new_row]
        in_pool = new_row < n_pool
        length = 0.0
        for entry in range(np.uint64(indptr[row]), np.uint64(indptr[row + 1])):
            count = data[entry]
            column = indices[entry]
            if count == 0:
                continue
            if word_of_column[column] == _UNSEEN:
                word_of_column[column] = n_words
                column_of_word[n_words] = column
                n_words += 1
            word = np.uint32(word_of_column[column])
            new_indices[n_entries] = word
            new_data[n_entries] = count
            n_entries += np.uint64(1)
            length += count
            whole_numbers &= count == np.floor(count)
            if in_pool:
                pool_totals[word] += count
        new_indptr[new_row + 1] = n_entries
        lengths[new_row] = length
        if in_pool:
            n_pool_words = n_words
    return n_pool_words, n_words, whole_numbers
