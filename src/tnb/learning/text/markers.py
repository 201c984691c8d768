"""The view that a class is the rows with one word, such as "wheat", averaged over the words."""

from typing import Any

import numpy as np
from scipy import sparse

from tnb.core.arrays import Floats, Ints

ODDS_OF_WORD = 4.0  # that an example was drawn from the rows with the word, and not from all
RAREST = 0.002
EVIDENCE = 2.4  # a class's examples count as this many, however many they are


def fit_markers(presence: Any, codes: Ints, means: Floats) -> tuple[Floats, Floats]:
    """Weights by word and class, and each row's centred scores by weights that never saw it.

    `presence` is CSR, from 0 to 1, and `means` are its columns' means in the collection. A word
    weighs most if all of a class's examples have it and few other rows do.
    """
    sizes, rows = np.bincount(codes), np.repeat(np.arange(len(codes)), np.diff(presence.indptr))
    words, own = presence.indices, codes[rows]
    evidence = np.log1p(ODDS_OF_WORD * presence.data / (means[words] + RAREST))
    totals = sparse.coo_matrix((evidence, (words, own)), (len(means), len(sizes))).toarray()
    weights = np.exp(EVIDENCE * totals / sizes)
    weights /= weights.sum(axis=0)
    held_out = presence @ weights - means @ weights

    # Leaving a row out changes only its own class, and there only its own words.
    rate = EVIDENCE / np.maximum(sizes - 1, 1)
    with_row = np.exp(rate * totals)
    before = with_row[words, own]
    after = before * np.exp(-rate[own] * evidence)

    def by_row(values: Floats) -> Any:
        return np.bincount(rows, values, len(codes))

    total = with_row.sum(axis=0)[codes] - by_row(before) + by_row(after)
    mean = (means @ with_row)[codes] - by_row(before * means[words]) + by_row(after * means[words])
    scores = by_row(after * presence.data) - mean
    held_out[np.arange(len(codes)), codes] = scores / np.maximum(total, 1)
    return weights, held_out
