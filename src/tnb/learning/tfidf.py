"""Turn word counts into log-tf-idf rows of length one."""

import numpy as np

from tnb.core.arrays import Floats, SparseRows


def inverse_document_frequency(counts: SparseRows) -> Floats:
    """Return each word's idf, which is 1 + log((1 + rows) / (1 + rows that have the word))."""
    present_words = counts.indices[counts.data > 0]
    rows_with_word = np.bincount(present_words, minlength=counts.n_columns)
    return 1 + np.log((1 + counts.n_rows) / (1 + rows_with_word))


def tfidf(counts: SparseRows, idf: Floats) -> SparseRows:
    """Return rows of (1 + log count) * idf, scaled to length one. An empty row stays empty.

    A count below 1 is taken as it is: that joins 1 + log smoothly and never goes negative.
    """
    values = np.minimum(counts.data, 1) + np.log(np.maximum(counts.data, 1))
    values *= idf[counts.indices]

    n_entries = np.diff(counts.indptr)
    has_entries = n_entries > 0
    starts = counts.indptr[:-1][has_entries]
    lengths = np.sqrt(np.add.reduceat(values * values, starts))
    divisors = np.where(lengths > 0, lengths, 1)  # a row may hold only stored zeros
    values /= np.repeat(divisors, n_entries[has_entries])
    return counts._replace(data=values)
