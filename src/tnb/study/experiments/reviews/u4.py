"""ASReview's default model, ELAS u4, from its published settings and scikit-learn's parts."""

from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from tnb.core.arrays import Floats, Ints, SparseRows
from tnb.learning.svm import fit_weighted_svm

COST, RATIO = 0.11, 9.8
_TOLERANCE = 1e-3


def u4_features(texts: list[str]) -> Any:
    return TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True, max_df=0.95).fit_transform(texts)


def u4_weights(is_relevant: Any) -> Floats:
    weights = np.where(is_relevant, 1, is_relevant.sum() / (RATIO * (~is_relevant).sum()))
    return np.asarray(weights / weights.mean())


def u4_scores(features: Any, rows: Ints, is_relevant: Any) -> Floats:
    """The problem of `LinearSVC` with u4's weights, by our solver, which starts faster."""
    known, no_dense = SparseRows.from_csr(features[rows]), np.zeros((len(rows), 0), np.float32)
    costs = COST * u4_weights(is_relevant)
    fitted = fit_weighted_svm(known, no_dense, is_relevant, costs, _TOLERANCE)
    return np.asarray(features @ fitted[:-1] + fitted[-1])


def u4_order(features: Any, is_relevant: Any, rows: Ints, seed: int) -> Ints:
    """It is trained after every label. Once all are found, the order changes no measure."""
    unread = np.random.default_rng(seed).permutation(np.delete(np.arange(len(is_relevant)), rows))
    while is_relevant[unread].any():
        best = u4_scores(features, rows, is_relevant[rows])[unread].argmax()
        rows, unread = np.r_[rows, unread[best]], np.delete(unread, best)
    return np.r_[rows, unread]
