"""Word counts to log-tf-idf rows of length one."""

import numpy as np

from tnb.core.arrays import Floats, SparseRows


def inverse_document_frequency(counts: SparseRows) -> Floats:
    """1 + log((1 + rows) / (1 + rows that have the word)), for each column."""
    n_rows = len(counts.indptr) - 1
    present = counts.indices[counts.data > 0]
    return 1 + np.log((1 + n_rows) / (1 + np.bincount(present, minlength=counts.n_columns)))


def tfidf(counts: SparseRows, idf: Floats) -> SparseRows:
    """Rows of (1 + log count) * idf, scaled to length one. An empty row stays empty.

    A count below 1 is taken as it is: that joins 1 + log smoothly and never goes negative.
    """
    values = np.minimum(counts.data, 1) + np.log(np.maximum(counts.data, 1))
    values *= idf[counts.indices]
    sizes = np.diff(counts.indptr)
    filled = sizes > 0
    lengths = np.sqrt(np.add.reduceat(values * values, counts.indptr[:-1][filled]))
    values /= np.repeat(np.where(lengths > 0, lengths, 1), sizes[filled])
    return counts._replace(data=values)
