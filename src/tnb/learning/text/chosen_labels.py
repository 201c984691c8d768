"""The text classifier for labels that are no random sample of their classes."""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax

from tnb.core.arrays import Floats, Ints
from tnb.core.threads import one_blas_thread, row_blocks
from tnb.learning.fewlabel.ensemble import BlendedRule
from tnb.learning.fewlabel.features import encode, sample_rows
from tnb.learning.ridge import Features, LeastSquares
from tnb.learning.text.collection import Documents, Space, fit_space
from tnb.learning.text.ensemble import EmbeddingRule, Model
from tnb.learning.text.neighbours import joined

# The mean squared length of a row's words, clusters and embedding.
WORDS_ONLY, WITH_EMBEDDING = (0.45, 0.55, 0.0), (0.2, 0.15, 0.65)
PENALTY = 1.0
_ROWS_PER_BLOCK = 10_000


class Scaling(NamedTuple):
    space: Space
    columns: Floats
    embedding: float

    def features(self, documents: Documents) -> Features:
        blocks, dense = [], []
        for rows in row_blocks(len(documents), _ROWS_PER_BLOCK):
            block = documents[rows]
            scaled = encode(self.space.encoder, block.counts) @ sparse.diags(self.columns)
            blocks.append(scaled.astype(np.float32))
            views = self.space.views(block.vectors)
            dense.append(self.embedding * joined(views) if len(views) else block.vectors)
        return Features(sparse.vstack(blocks, format="csr"), np.concatenate(dense))


def fit_scaling(documents: Documents) -> Scaling:
    space = fit_space(documents)
    rows, n_words = encode(space.encoder, sample_rows(documents.counts)), documents.counts.shape[1]
    squares = np.bincount(rows.indices >= n_words, rows.data**2, 2) / rows.shape[0]
    *shares, embedding = WITH_EMBEDDING if space.graph else WORDS_ONLY
    scales = np.sqrt(shares / np.maximum(squares, 1e-9))
    return Scaling(space, np.repeat(scales, [n_words, rows.shape[1] - n_words]), embedding**0.5)


def collection_features(documents: Documents) -> Features:
    return fit_scaling(documents).features(documents)


def evening_weights(codes: Ints, power: float) -> Floats:
    """At power 1 each class weighs the same, however many of its rows happened to be chosen."""
    weights = np.bincount(codes)[codes] ** -float(power)
    return np.asarray(weights / weights.mean())


@one_blas_thread()
def learn_from_chosen(scaling: Scaling, labelled: Documents, codes: Ints) -> Model:
    """Unlike `ensemble.learn`, it infers nothing from where the labelled rows lie in the pool."""
    n_classes, weights = codes.max() + 1, evening_weights(codes, 1)
    solver, encoder = LeastSquares(scaling.features(labelled), PENALTY), scaling.space.encoder
    rule, held_out = solver.fit_holding_out(np.arange(len(codes)), codes, n_classes, weights)
    slope = _slope(held_out, codes, weights)
    columns = np.flatnonzero(rule.sparse.any(axis=1))
    on_words = slope * scaling.columns[columns, None] * rule.sparse[columns]
    shares = np.bincount(codes) / len(codes)
    linear = columns, on_words, slope * rule.intercepts
    words, embedding = BlendedRule(encoder, encoder.seen, *linear, shares), None
    if scaling.space.graph:
        no_landmarks: Any = np.zeros((0, 0, len(rule.dense)), np.float32)
        on_vectors = slope * scaling.embedding * rule.dense.astype(np.float64)
        embedding = EmbeddingRule(no_landmarks, np.zeros((0, 0, n_classes)), on_vectors, 0 * shares)
    return Model(scaling.space, words, embedding)


def _slope(held_out: Floats, codes: Ints, weights: Floats) -> float:
    """From scores to log-odds. A few labels, or only hard ones, leave it near a usual value."""

    def loss(log_slope: float) -> float:
        fit = log_softmax(np.exp(log_slope) * held_out, axis=1)[np.arange(len(codes)), codes]
        return float((log_slope - np.log(4)) ** 2 - weights @ fit)

    return float(np.exp(minimize_scalar(loss, bounds=(0, 4), method="bounded").x))
