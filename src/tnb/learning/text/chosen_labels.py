"""The text classifier for labels that are no random sample of their classes.

It is one ridge regression, on a document's words, clusters and embedding together.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax

from tnb.core.arrays import Floats, Ints
from tnb.core.threads import one_blas_thread, row_blocks
from tnb.learning.fewlabel.ensemble import BlendedRule
from tnb.learning.fewlabel.features import featurize, sample_rows
from tnb.learning.ridge import Features, LinearRule, RidgeSolver
from tnb.learning.text.collection import CollectionStructure, Documents, fit_structure
from tnb.learning.text.ensemble import EmbeddingRule, TextModel
from tnb.learning.text.neighbours import smoothed_embeddings


class SquaredLengths(NamedTuple):
    """The mean squared length that each part of a row's features is scaled to."""

    words: float
    clusters: float
    embedding: float


WITHOUT_EMBEDDING = SquaredLengths(words=0.45, clusters=0.55, embedding=0.0)
WITH_EMBEDDING = SquaredLengths(words=0.2, clusters=0.15, embedding=0.65)
PENALTY = 1.0
USUAL_SLOPE = 4
LOG_SLOPE_BOUNDS = (0, 4)
_ROWS_PER_BLOCK = 10_000


class RidgeFeaturizer(NamedTuple):
    """Turns documents into the features of a ridge regression, with each part at its own scale."""

    structure: CollectionStructure
    column_scales: Floats  # (words + clusters,)
    embedding_scale: float

    def features(self, documents: Documents) -> Features:
        """Return the documents' features, of which each part is scaled to its set length.

        The sparse part has the words and the clusters. The dense part has the embeddings, each
        mixed with its neighbours', and no columns if there are none.
        """
        sparse_blocks = []
        dense_blocks = []
        for rows in row_blocks(len(documents), _ROWS_PER_BLOCK):
            block = documents[rows]
            scaled = featurize(self.structure.featurizer, block.counts) @ sparse.diags(
                self.column_scales
            )
            sparse_blocks.append(scaled.astype(np.float32))
            if self.structure.graph is None:
                dense_blocks.append(block.vectors)  # which have no columns
            else:
                views = self.structure.embedding_views(block.vectors)
                dense_blocks.append(self.embedding_scale * smoothed_embeddings(views))
        return Features(
            sparse=sparse.vstack(sparse_blocks, format="csr"), dense=np.concatenate(dense_blocks)
        )


def fit_ridge_featurizer(documents: Documents) -> RidgeFeaturizer:
    """Return a featurizer that has learnt a collection's words, clusters and embedding neighbours.

    It scales the words, the clusters and any embedding each to a set mean squared length, and these
    add up to 1. No labels are used.
    """
    structure = fit_structure(documents)
    wanted = WITHOUT_EMBEDDING if structure.graph is None else WITH_EMBEDDING
    sample = featurize(structure.featurizer, sample_rows(documents.counts))
    n_rows, n_features = sample.shape
    n_words = structure.featurizer.n_words

    # These have one item for the words, and one for the clusters.
    is_cluster_entry = sample.indices >= n_words
    squared_lengths = np.bincount(is_cluster_entry, sample.data**2, minlength=2) / n_rows
    scales = np.sqrt([wanted.words, wanted.clusters] / np.maximum(squared_lengths, 1e-9))
    return RidgeFeaturizer(
        structure=structure,
        column_scales=np.repeat(scales, [n_words, n_features - n_words]),
        embedding_scale=wanted.embedding**0.5,
    )


def make_ridge_features(documents: Documents) -> Features:
    """Return the features of a whole collection for a ridge regression, learnt from it alone."""
    return fit_ridge_featurizer(documents).features(documents)


def balancing_weights(codes: Ints, power: float) -> Floats:
    """Return a weight for each labelled row that favours the small classes. Their mean is 1.

    At power 1 each class weighs the same, however many of its rows happened to be chosen. At power
    0 each row does.
    """
    size_of_class = np.bincount(codes)[codes]
    weights = size_of_class ** -float(power)
    return np.asarray(weights / weights.mean())


@one_blas_thread()
def fit_to_chosen_labels(
    featurizer: RidgeFeaturizer, labelled: Documents, codes: Ints
) -> TextModel:
    """Fit a text classifier to labelled documents that need not be typical of their classes.

    It is a ridge regression in which every class weighs the same, with its scores scaled into
    log-odds by held-out fits. It infers nothing from where the labelled rows lie in the pool, and
    its class shares are those of the labels.
    """
    rule, _, slope = fit_balanced_ridge(featurizer.features(labelled), codes)
    return _as_text_model(featurizer, rule, slope, shares=np.bincount(codes) / len(codes))


def fit_balanced_ridge(labelled: Features, codes: Ints) -> tuple[LinearRule, Floats, float]:
    """Fit a ridge regression in which every class weighs the same, however many labels it has.

    `codes` number the classes from 0 without gaps. Return the rule, each row's class scores by a
    fit that left it out, and the factor that turns such scores into log-odds.
    """
    weights = balancing_weights(codes, 1)
    solver = RidgeSolver(labelled, PENALTY)
    rule, held_out = solver.fit_holding_out(np.arange(len(codes)), codes, codes.max() + 1, weights)
    return rule, held_out, fit_slope(held_out, codes, weights)


def fit_slope(held_out: Floats, codes: Ints, weights: Floats) -> float:
    """Return the factor that best turns held-out ridge scores (rows, classes) into log-odds.

    It maximises the softmax likelihood of the classes `codes`, with each row at its weight. A prior
    keeps it near USUAL_SLOPE when the labels say little, and its logarithm stays within
    LOG_SLOPE_BOUNDS.
    """

    def loss(log_slope: float) -> float:
        """Return minus the log-posterior of a slope, given as its logarithm."""
        log_probabilities = log_softmax(np.exp(log_slope) * held_out, axis=1)
        log_likelihood = weights @ log_probabilities[np.arange(len(codes)), codes]
        return float((log_slope - np.log(USUAL_SLOPE)) ** 2 - log_likelihood)

    optimum = minimize_scalar(loss, bounds=LOG_SLOPE_BOUNDS, method="bounded")
    return float(np.exp(optimum.x))


def _as_text_model(
    featurizer: RidgeFeaturizer, rule: LinearRule, slope: float, shares: Floats
) -> TextModel:
    """Return a ridge rule, times `slope`, as a `TextModel` that can be saved and applied.

    The featurizer's scales are folded into the weights, and features with no weight are dropped.
    """
    structure = featurizer.structure
    columns = np.flatnonzero(rule.sparse.any(axis=1))
    word_rule = BlendedRule(
        featurizer=structure.featurizer,
        is_known_word=structure.featurizer.is_seen_word,
        columns=columns,
        weights=slope * featurizer.column_scales[columns, None] * rule.sparse[columns],
        intercepts=slope * rule.intercepts,
        shares=shares,
    )
    if structure.graph is None:
        return TextModel(structure=structure, words=word_rule, embedding=None)
    n_dimensions, n_classes = rule.dense.shape
    embedding_rule = EmbeddingRule(
        landmarks=np.zeros((0, 0, n_dimensions), np.float32),
        landmark_weights=np.zeros((0, 0, n_classes)),
        linear_weights=slope * featurizer.embedding_scale * rule.dense.astype(np.float64),
        intercepts=np.zeros(n_classes),
    )
    return TextModel(structure=structure, words=word_rule, embedding=embedding_rule)
