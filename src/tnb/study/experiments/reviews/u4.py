"""ASReview's default model, ELAS u4, from its published settings and scikit-learn's parts."""

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer

from tnb.core.arrays import Bools, Floats, Ints, SparseRows
from tnb.learning.svm import fit_weighted_svm

COST = 0.11
BALANCE_RATIO = 9.8  # of the total weight of the relevant rows to that of the others
_TOLERANCE = 1e-3


def u4_features(texts: list[str]) -> sparse.csr_matrix:
    """Return the features of ASReview's model u4: log-tf-idf of words and pairs of words.

    The sparse matrix has a row for each text. Terms in over 95% of the texts are dropped.
    """
    return TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True, max_df=0.95).fit_transform(texts)


def u4_weights(is_relevant: Bools) -> Floats:
    """Return the weight that ASReview's model u4 gives each labelled row. The mean is 1.

    Together the relevant rows weigh `BALANCE_RATIO` times as much as the others.
    """
    irrelevant_weight = is_relevant.sum() / (BALANCE_RATIO * (~is_relevant).sum())
    weights = np.where(is_relevant, 1, irrelevant_weight)
    return np.asarray(weights / weights.mean())


def u4_scores(features: sparse.csr_matrix, labelled: Ints, is_relevant: Bools) -> Floats:
    """Fit u4's SVM to the `labelled` rows, and return the score of every row.

    This is the problem of `LinearSVC`, solved by our solver, which starts faster.
    """
    training_rows = SparseRows.from_csr(features[labelled])
    no_dense_columns = np.zeros((len(labelled), 0), np.float32)
    costs = COST * u4_weights(is_relevant)
    signs = np.where(is_relevant, 1.0, -1.0)
    fitted = fit_weighted_svm(training_rows, no_dense_columns, signs, costs, _TOLERANCE)
    weights = fitted[:-1]
    intercept = fitted[-1]
    return np.asarray(features @ weights + intercept)


def u4_order(
    features: sparse.csr_matrix, is_relevant: Bools, starting_rows: Ints, seed: int
) -> Ints:
    """Return all row numbers in the order in which ASReview's model u4 would have them read.

    After the starting rows, it reads the best-scoring row and fits again. Once all relevant rows
    are found, the rest follow at random, since that changes no measure.
    """
    read = starting_rows
    unread = np.random.default_rng(seed).permutation(np.delete(np.arange(len(is_relevant)), read))
    while is_relevant[unread].any():
        best = u4_scores(features, read, is_relevant[read])[unread].argmax()
        read = np.append(read, unread[best])
        unread = np.delete(unread, best)
    return np.concatenate([read, unread])
