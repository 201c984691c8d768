"""The label-independent half of the few-label classifier: counts to word and cluster features."""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from tnb.core.arrays import Floats, SparseRows
from tnb.learning.fewlabel.clusters import Clusterings, fit_clusterings, memberships
from tnb.learning.tfidf import inverse_document_frequency, tfidf

MOST_SAMPLED_ROWS = 20_000
SATURATION = 1.6
LENGTH_WEIGHT = 0.75
MOST_REPEATS = 10
CLUSTER_WEIGHT = 0.3


class Encoder(NamedTuple):
    """What a collection says about its words and clusters."""

    word_weights: Floats
    seen: Any  # whether each word occurs at all
    mean_length: float
    clusterings: Clusterings
    cluster_weights: Floats


def sample_rows(counts: Any) -> Any:
    """The rows themselves, or a fixed random sample when they are too many."""
    if counts.shape[0] <= MOST_SAMPLED_ROWS:
        return counts
    chosen = np.random.default_rng(0).choice(counts.shape[0], MOST_SAMPLED_ROWS, replace=False)
    return counts[np.sort(chosen)]


def fit_encoder(counts: Any, n_function_words: int = 0) -> Encoder:
    rows = SparseRows.from_csr(counts)
    idf = inverse_document_frequency(rows)
    documents = np.bincount(rows.indices[rows.data > 0], minlength=rows.n_columns)
    repeats = np.bincount(rows.indices, np.minimum(rows.data, MOST_REPEATS), rows.n_columns)
    # A word that names a document's subject tends to recur in it.
    word_weights = idf * np.sqrt((1 + repeats) / (1 + documents))
    mean_length = float(rows.data.sum()) / max(counts.shape[0], 1) or 1.0
    sample = _without_zeros(sample_rows(counts))
    unit_rows = tfidf(SparseRows.from_csr(sample), idf).to_csr()
    clusterings = fit_clusterings(sample, unit_rows, np.random.default_rng(0), n_function_words)
    sizes = np.asarray(memberships(clusterings, sample).sum(axis=0)).ravel()
    cluster_weights = CLUSTER_WEIGHT / np.cbrt(sizes / max(sample.shape[0], 1) + 1e-3)
    return Encoder(word_weights, documents > 0, mean_length, clusterings, cluster_weights)


def encode(encoder: Encoder, counts: Any) -> Any:
    """CSR features: a BM25 weight for each word, then a weighted membership for each cluster."""
    words = _without_zeros(counts)
    clusters = memberships(encoder.clusterings, words)
    clusters.data *= encoder.cluster_weights[clusters.indices]
    lengths = np.asarray(words.sum(axis=1)).ravel() / encoder.mean_length
    half_way = SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * lengths)
    words.data /= words.data + np.repeat(half_way, np.diff(words.indptr))
    words.data *= encoder.word_weights[words.indices]
    return sparse.hstack([words, clusters], format="csr")


def _without_zeros(counts: Any) -> Any:
    copy = sparse.csr_matrix(counts, dtype=np.float64, copy=True)
    copy.eliminate_zeros()
    return copy
