"""Choose the rows whose labels would settle most doubt among their neighbours.

This is the uncertainty herding of Bae, Oliveira and Sutherland (2025). A labelled row *covers*
each neighbour as far as the two are similar, and a row is worth the uncertainty that its label
would newly cover.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from tnb.core.arrays import Bools, Floats, Ints
from tnb.learning.ridge import Features

N_NEIGHBOURS = 20
UNCERTAINTY_SCALE = 0.2  # the lead of the best class at which uncertainty has fallen to 1/e
_ROWS_PER_BLOCK = 500
_COMMON_COLUMN_ONE_IN = 50  # a column is common if more than one row in so many has it
_LEAST_SQUARED_LENGTH = 1e-12


class Neighbourhoods(NamedTuple):
    """Each row's nearest rows, itself among them. Both arrays are rows by neighbours."""

    neighbours: Ints
    similarities: Floats  # the squares of the cosines, or 0 for a negative cosine


def find_neighbourhoods(rows: Features) -> Neighbourhoods:
    """Return each row's N_NEIGHBOURS nearest rows by cosine, and its similarity to each.

    They are in no order, and the row itself may be among them. A similarity is the squared cosine,
    or 0 for a negative one. All pairs are compared, so time is quadratic.
    """
    n_rows = len(rows.dense)
    # Columns that many rows have, such as the clusters, multiply far faster as dense ones.
    is_common = rows.sparse.getnnz(axis=0) > n_rows / _COMMON_COLUMN_ONE_IN
    common = np.hstack([rows.sparse[:, is_common].toarray(), rows.dense])
    rare = rows.sparse[:, ~is_common]
    rare_by_column = sparse.csr_matrix(rare.T)
    squares_of_common = np.einsum("ij,ij->i", common, common)
    squares_of_rare = np.asarray(rare.power(2).sum(axis=1)).ravel()
    lengths = np.sqrt(np.maximum(squares_of_common + squares_of_rare, _LEAST_SQUARED_LENGTH))

    n_neighbours = min(N_NEIGHBOURS, n_rows)
    neighbours = []
    similarities = []
    for start in range(0, n_rows, _ROWS_PER_BLOCK):
        block = slice(start, start + _ROWS_PER_BLOCK)
        products = common[block] @ common.T + (rare[block] @ rare_by_column).toarray()
        cosines = products / lengths / lengths[block, None]
        # A copy, since a view would keep the indices of the whole block in memory.
        nearest = np.argpartition(cosines, -n_neighbours, axis=1)[:, -n_neighbours:].copy()
        neighbours.append(nearest)
        similarities.append(np.maximum(np.take_along_axis(cosines, nearest, axis=1), 0) ** 2)
    return Neighbourhoods(np.concatenate(neighbours), np.concatenate(similarities))


def margin_uncertainty(scores: Floats) -> Floats:
    """Return each row's uncertainty: 1 if its two best class scores tie, and less as one leads.

    It is exp(-lead / UNCERTAINTY_SCALE).
    """
    second_best, best = np.partition(scores, -2, axis=1)[:, -2:].T
    return np.asarray(np.exp((second_best - best) / UNCERTAINTY_SCALE))


def choose_by_herding(
    neighbourhoods: Neighbourhoods,
    uncertainty: Floats,
    *,
    is_labelled: Bools,
    is_candidate: Bools,
    count: int,
) -> Ints:
    """Return up to `count` rows to label, each the candidate that would settle most doubt.

    A row is covered by its similarity to its nearest labelled or chosen neighbour. A candidate is
    worth the cover that it would add to each row, times that row's `uncertainty`. Fewer rows are
    returned if no further candidate would add any.
    """
    neighbours = neighbourhoods.neighbours
    similarities = neighbourhoods.similarities
    n_rows = len(neighbours)
    is_taken = is_labelled.copy()
    chosen = []
    for _ in range(min(count, n_rows)):
        coverage = (similarities * is_taken[neighbours]).max(axis=1, keepdims=True)
        gains = uncertainty[:, None] * np.maximum(similarities - coverage, 0)
        worth = np.bincount(neighbours.ravel(), gains.ravel(), n_rows) * is_candidate
        if not worth.max() > 0:
            break
        best = worth.argmax()
        is_taken[best] = True
        chosen.append(best)
    return np.array(chosen, np.int64)
