"""The loops that add documents to the counts of each trial's classes, or move them between classes.

Each changes `words` (trials by classes by words), and `tokens` and `documents` (trials by classes)
in place. `lengths` holds the number of tokens in each row.
"""

import numpy as np
from numpy.typing import NDArray

from tnb.core.arrays import Bools, Floats, Indices, Ints
from tnb.kernels.jit import kernel

# Small whole counts are kept as integers, which can index a table of logarithms.
WordCounts = NDArray[np.int32] | Floats

# Most posteriors are so small that adding them would change no weight.
_LEAST_POSTERIOR = 1e-20


@kernel
def add_documents(
    indptr: Ints,
    indices: Indices,
    data: Floats,
    lengths: Floats,
    rows: Ints,
    codes: Ints,
    weight: float,
    words: WordCounts,
    tokens: Floats,
    documents: Floats,
    known: Bools,
) -> None:
    """Add each trial's `rows`, `weight` times over, to the counts of the classes in `codes`.

    `rows` and `codes` are trials by labelled documents. `words`, `tokens` and `documents` grow in
    place, and the rows' words are marked as `known` in that trial, even at a weight of 0.
    """
    for trial in range(rows.shape[0]):
        for position in range(rows.shape[1]):
            row = rows[trial, position]
            code = codes[trial, position]
            for entry in range(np.uint64(indptr[row]), np.uint64(indptr[row + 1])):
                words[trial, code, indices[entry]] += weight * data[entry]
                known[trial, indices[entry]] = True
            tokens[trial, code] += weight * lengths[row]
            documents[trial, code] += weight


@kernel
def add_soft_documents(
    indptr: Ints,
    indices: Indices,
    data: Floats,
    lengths: Floats,
    posteriors: Floats,
    words: WordCounts,
    tokens: Floats,
    documents: Floats,
) -> None:
    """Add each row of the pool to the counts of every class, in proportion to its posterior.

    `posteriors` is trials by classes by rows, and negligible ones are skipped. `words`, `tokens`
    and `documents` grow in place, and `words` must hold floats.
    """
    n_trials, n_classes, n_rows = posteriors.shape
    for trial in range(n_trials):
        for code in range(n_classes):
            for row in range(n_rows):
                share = posteriors[trial, code, row]
                if share < _LEAST_POSTERIOR:
                    continue
                for entry in range(np.uint64(indptr[row]), np.uint64(indptr[row + 1])):
                    words[trial, code, indices[entry]] += share * data[entry]
                tokens[trial, code] += share * lengths[row]
                documents[trial, code] += share


@kernel
def move_documents(
    indptr: Ints,
    indices: Indices,
    data: Floats,
    lengths: Floats,
    counted_as: Ints,
    labels: Ints,
    words: WordCounts,
    tokens: Floats,
    documents: Floats,
) -> None:
    """Move each pool row's counts, in place, from its class in `counted_as` to that in `labels`.

    Both are trials by rows. `counted_as` is updated too, and afterwards equals `labels`.
    """
    n_trials, n_rows = labels.shape
    changed_rows = np.empty(n_rows + 1, np.uint64)
    for trial in range(n_trials):
        # Listing the rows first, without a branch, spares the processor many wrong guesses.
        n_changed = 0
        for candidate in range(n_rows):
            changed_rows[np.uint64(n_changed)] = candidate
            n_changed += counted_as[trial, candidate] != labels[trial, candidate]
        for position in range(n_changed):
            row = changed_rows[position]
            old_code = np.uint64(counted_as[trial, row])
            new_code = np.uint64(labels[trial, row])
            for entry in range(np.uint64(indptr[row]), np.uint64(indptr[row + np.uint64(1)])):
                word = indices[entry]
                count = words.dtype.type(data[entry])
                words[trial, old_code, word] -= count
                words[trial, new_code, word] += count
            tokens[trial, old_code] -= lengths[row]
            tokens[trial, new_code] += lengths[row]
            documents[trial, old_code] -= 1
            documents[trial, new_code] += 1
            counted_as[trial, row] = new_code
