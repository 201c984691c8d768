"""Many soft clusterings of a collection, each a mixture of multinomials over the words present."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from tnb.kernels.jit import kernel
from tnb.kernels.rows import Ints, SparseRows

Singles = NDArray[np.float32]

SIZES = (4, 8, 16, 32, 64, 128)
RESTARTS = 6
ROUNDS = 12
LEAST_ROWS = 50
MOST_WORDS = 10_000
SMOOTHING = 0.1
SEED_SHARPNESS = 10.0
FULL_WEIGHT_WORDS = 6.0
TEMPERING = 0.7
LEAST_MEMBERSHIP = 0.02
_NEGLIGIBLE_LOG_RATIO = 8.0
_ROWS_PER_BLOCK = 512


class Clusterings(NamedTuple):
    words: Ints  # the columns that the mixtures model
    log_probabilities: Singles  # words by clusters
    bounds: Ints  # clustering i owns the clusters from bounds[i] up to bounds[i + 1]


def fit_clusterings(
    counts: Any, unit_rows: Any, rng: np.random.Generator, n_minor: int = 0
) -> Clusterings:
    """Tempered EM from random seed documents. `unit_rows` are the same rows as tf-idf.

    The first `n_minor` columns are function words. Every other restart ignores them, so that some
    clusterings follow the subject and some the wording.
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
    tables = []
    for restart in range(RESTARTS):
        seeds = unit_rows[rng.choice(candidates, bounds[-1])]
        first_column = n_minor * (restart % 2)
        seeds.data[seeds.indices < first_column] = 0
        n_ignored = min(np.searchsorted(words, first_column), len(words) - 1)
        scores = (SEED_SHARPNESS * (unit_rows @ seeds.T)).astype(np.float32).toarray()
        for _ in range(ROUNDS):
            table = _word_totals(present, _soften(scores, bounds), bounds[-1], prior)
            table /= table[n_ignored:].sum(axis=0)
            table[:n_ignored] = 1
            np.log(table, out=table)
            scores = _log_likelihoods(present, table)
        tables.append(table)
    # Clusters are ordered by the size of their clustering, so that each scale is a column range.
    by_size = [table[:, bounds[i] : bounds[i + 1]] for i in range(len(SIZES)) for table in tables]
    return Clusterings(words, np.hstack(by_size), np.cumsum([0, *np.repeat(SIZES, RESTARTS)]))


def memberships(clusterings: Clusterings, counts: Any) -> Any:
    """Sparse rows by clusters: the posterior of each cluster within its clustering."""
    words, table, bounds = clusterings
    present = SparseRows.from_csr(counts[:, words])
    blocks = []
    for start in range(0, max(counts.shape[0], 1), _ROWS_PER_BLOCK):
        block = present._replace(indptr=present.indptr[start : start + _ROWS_PER_BLOCK + 1])
        blocks.append(_soften(_log_likelihoods(block, table), bounds).to_csr())
    return blocks[0] if len(blocks) == 1 else sparse.vstack(blocks, format="csr")


def _log_likelihoods(present: SparseRows, table: Singles) -> Singles:
    # Words are far from independent, so a long document's evidence is discounted.
    lengths = np.diff(present.indptr)
    discount = np.maximum(lengths / FULL_WEIGHT_WORDS, 1) ** -TEMPERING
    scores = np.zeros((len(lengths), table.shape[1]), np.float32)
    _add_table_rows(present.indptr, present.indices, discount.astype(np.float32), table, scores)
    return scores


def _soften(scores: Singles, bounds: Ints) -> SparseRows:
    """The softmax within each clustering, without its negligible entries."""
    indptr = np.zeros(len(scores) + 1, np.int64)
    indices, data = np.empty(scores.size, np.uint32), np.empty(scores.size)
    _sparse_softmax(scores, bounds, LEAST_MEMBERSHIP, indptr, indices, data)
    return SparseRows(indptr, indices[: indptr[-1]].copy(), data[: indptr[-1]].copy(), bounds[-1])


def _word_totals(present: SparseRows, members: SparseRows, n_clusters: int, prior: Any) -> Singles:
    totals = np.empty((present.n_columns, n_clusters), np.float32)
    totals[:] = prior[:, None]
    _add_members(present.indptr, present.indices, *members[:3], totals)
    return totals


@kernel
def _add_table_rows(indptr: Ints, words: Any, scale: Singles, table: Singles, out: Singles) -> None:
    for row in range(len(out)):
        total = out[row]
        for entry in range(indptr[row], indptr[row + 1]):
            of_word = table[words[entry]]
            for cluster in range(len(total)):
                total[cluster] += of_word[cluster]
        for cluster in range(len(total)):
            total[cluster] *= scale[row]


@kernel
def _sparse_softmax(
    scores: Singles, bounds: Ints, least: float, indptr: Ints, indices: Any, data: Any
) -> None:
    end = 0
    for row in range(len(scores)):
        for group in range(len(bounds) - 1):
            top = -np.inf
            for cluster in range(bounds[group], bounds[group + 1]):
                top = max(top, scores[row, cluster])
            start, stop, total = end, end, 0.0
            for cluster in range(bounds[group], bounds[group + 1]):
                if scores[row, cluster] > top - _NEGLIGIBLE_LOG_RATIO:
                    indices[stop] = cluster
                    data[stop] = np.exp(scores[row, cluster] - top)
                    total += data[stop]
                    stop += 1
            for entry in range(start, stop):
                if data[entry] > least * total:
                    indices[end] = indices[entry]
                    data[end] = data[entry] / total
                    end += 1
        indptr[row + 1] = end


@kernel
def _add_members(
    indptr: Ints, words: Any, member_indptr: Ints, clusters: Any, shares: Any, totals: Singles
) -> None:
    dense = np.zeros(totals.shape[1], np.float32)
    for row in range(len(indptr) - 1):
        for member in range(member_indptr[row], member_indptr[row + 1]):
            dense[clusters[member]] = shares[member]
        for entry in range(indptr[row], indptr[row + 1]):
            of_word = totals[words[entry]]
            for cluster in range(len(dense)):
                of_word[cluster] += dense[cluster]
        for member in range(member_indptr[row], member_indptr[row + 1]):
            dense[clusters[member]] = 0
