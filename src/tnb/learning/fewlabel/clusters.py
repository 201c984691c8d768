"""Many soft clusterings of a collection, each a mixture of multinomials over the words present."""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from tnb.core.arrays import Ints, Singles, SparseRows
from tnb.core.threads import in_threads, row_blocks
from tnb.kernels.fewlabel.mixture_steps import cosines, estimate, soften, summed_rows

SIZES = (4, 8, 16, 32, 64, 128)
RESTARTS = 6
ROUNDS = 12
LEAST_ROWS = 50
MOST_WORDS = 10_000
SMOOTHING = 0.1
SEED_SHARPNESS = 10.0
FULL_WEIGHT_WORDS = 6.0
TEMPERING = 0.7
_ROWS_PER_BLOCK = 2048


class Clusterings(NamedTuple):
    words: Ints  # the columns that the mixtures model
    log_probabilities: Singles  # words by clusters
    bounds: Ints  # clustering i owns the clusters from bounds[i] up to bounds[i + 1]


def fit_clusterings(
    counts: Any, unit_rows: Any, rng: np.random.Generator, n_function_words: int = 0
) -> Clusterings:
    """Tempered EM from random seed documents. `unit_rows` are the same rows as tf-idf.

    The first `n_function_words` columns are function words. Every other restart ignores them, so
    that some clusterings follow the subject and some the wording.
    """
    frequency = np.bincount(counts.indices, minlength=counts.shape[1])
    commonest = np.argsort(-frequency, kind="stable")[:MOST_WORDS]
    words = np.sort(commonest[frequency[commonest] >= 2])
    present = SparseRows.from_csr(counts[:, words])
    candidates = np.flatnonzero(np.diff(present.indptr))
    if len(candidates) < LEAST_ROWS:
        return Clusterings(words[:0], np.zeros((0, 0), np.float32), np.zeros(1, np.int64))
    prior = SMOOTHING * (0.75 + 0.25 * frequency[words] / frequency[words].mean())
    bounds = np.cumsum([0, *SIZES])
    seed_rows = [rng.choice(candidates, bounds[-1]) for _ in range(RESTARTS)]

    def fit(restart: int) -> Singles:
        seeds, first_column = unit_rows[seed_rows[restart]], n_function_words * (restart % 2)
        seeds.data[seeds.indices < first_column] = 0
        n_ignored = min(int(np.searchsorted(words, first_column)), len(words) - 1)
        scores = cosines(unit_rows, seeds, SEED_SHARPNESS)
        table = np.empty((len(words), bounds[-1]), np.float32)
        for done in range(1, ROUNDS + 1):
            estimate(present, soften(scores, bounds), prior.astype(np.float32), n_ignored, table)
            if done < ROUNDS:
                scores = _log_likelihoods(present, table)
        return table

    tables = in_threads(fit, range(RESTARTS))
    # Clusters are ordered by the size of their clustering, so that each scale is a column range.
    by_size = [table[:, bounds[i] : bounds[i + 1]] for i in range(len(SIZES)) for table in tables]
    return Clusterings(words, np.hstack(by_size), np.cumsum([0, *np.repeat(SIZES, RESTARTS)]))


def memberships(clusterings: Clusterings, counts: Any) -> Any:
    """Sparse rows by clusters: the posterior of each cluster within its clustering."""
    words, table, bounds = clusterings
    present = SparseRows.from_csr(counts[:, words])

    def of_block(rows: slice) -> Any:
        block = present._replace(indptr=present.indptr[rows.start : rows.stop + 1])
        return soften(_log_likelihoods(block, table), bounds).to_csr()

    blocks = in_threads(of_block, row_blocks(counts.shape[0], _ROWS_PER_BLOCK))
    return blocks[0] if len(blocks) == 1 else sparse.vstack(blocks, format="csr")


def _log_likelihoods(present: SparseRows, table: Singles) -> Singles:
    # Words are far from independent, so a long document's evidence is discounted.
    discount = np.maximum(np.diff(present.indptr) / FULL_WEIGHT_WORDS, 1) ** -TEMPERING
    return summed_rows(present, table, discount.astype(np.float32))
