"""The work of speed.py in scikit-learn and SciPy, each arranged to be as fast as it can."""

from collections.abc import Sequence

import numpy as np
import Stemmer
from scipy import sparse
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import GaussianNB, MultinomialNB

from tnb.core.arrays import Bools, Floats, Ints
from tnb.features.stop_words import stop_list


def refit_multinomial_nb(
    labelled: sparse.csr_matrix,
    codes: Ints,
    pool: sparse.spmatrix,
    compact_pool: sparse.csr_matrix,
    n_rounds: int,
) -> Floats:
    """Run one trial of transductive naive Bayes on `MultinomialNB`. Return the pool's log-odds.

    The pool is the unlabelled rows, and `compact_pool` is the same without its empty columns.
    """
    known_words = np.unique(labelled.indices)
    model = MultinomialNB().fit(labelled[:, known_words], codes)
    joint = model.predict_joint_log_proba(pool[:, known_words])
    for _ in range(n_rounds):
        model = MultinomialNB().fit(compact_pool, joint[:, 1] > joint[:, 0])
        joint = model.predict_joint_log_proba(compact_pool)
    return np.asarray(joint[:, 1] - joint[:, 0])


def run_batched_trials(
    counts: sparse.csr_matrix, rows: Ints, codes: Ints, pool: sparse.csr_matrix, n_rounds: int
) -> Floats:
    """Run many trials of transductive naive Bayes at once. Return log-odds as trials by pool rows.

    `rows` and `codes` are trials by labelled documents: their rows in `counts`, and 0 or 1. All
    trials are the columns of one dense matrix, so that each step is one sparse product.
    """
    pool_words = np.flatnonzero(pool.getnnz(axis=0))
    pool = pool[:, pool_words]
    weights, prior_log_odds = _fit_labelled_rows(counts, rows, codes, pool_words)
    scores = pool @ weights + prior_log_odds

    by_word = pool.T.tocsr()
    lengths = np.asarray(pool.sum(axis=1))
    word_totals = np.asarray(by_word.sum(axis=1))
    for _ in range(n_rounds):
        is_positive = (scores > 0).astype(np.float64)
        positive_share = is_positive.mean(axis=0)
        # To save time, one array holds in turn the positive class's smoothed counts, their ratios
        # to the negative class's, and the logarithms of those.
        weights = by_word @ is_positive
        weights += 1
        positive_total = weights.sum(axis=0)
        negative_total = word_totals.sum() + 2 * len(pool_words) - positive_total
        weights /= word_totals + 2 - weights
        np.log(weights, out=weights)
        per_word = np.log(negative_total / positive_total)
        prior_log_odds = np.log(positive_share / (1 - positive_share))
        scores = pool @ weights + lengths * per_word + prior_log_odds
    return np.asarray(scores.T)


def _fit_labelled_rows(
    counts: sparse.csr_matrix, rows: Ints, codes: Ints, words: Ints
) -> tuple[Floats, Floats]:
    """Fit naive Bayes to each trial's labelled rows, and return the terms of its log-odds.

    Those are the weights of some `words`, as words by trials, and each trial's prior.
    """
    n_trials = len(rows)
    is_member = np.zeros((2, counts.shape[0], n_trials))  # classes by documents by trials
    is_member[codes, rows, np.arange(n_trials)[:, np.newaxis]] = 1
    drawn = np.unique(rows)
    negative = counts[drawn].T @ is_member[0][drawn]
    positive = counts[drawn].T @ is_member[1][drawn]
    is_known = (negative + positive) > 0
    n_known = is_known.sum(axis=0)
    per_word = np.log(n_known + negative.sum(axis=0)) - np.log(n_known + positive.sum(axis=0))
    weights = (np.log((1 + positive[words]) / (1 + negative[words])) + per_word) * is_known[words]
    return weights, np.log(codes.sum(axis=1) / (1 - codes).sum(axis=1))


def predict_with_gaussians(
    X: Floats, y: Ints, test_masks: Bools, column_masks: Sequence[Bools]
) -> list[Ints]:
    """Return the predictions of LDA, QDA and Gaussian NB in turn, for one split after another.

    Each split's column mask marks the columns that vary in both classes. LDA takes all columns.
    """
    predictions = []
    for is_test, is_usable in zip(test_masks, column_masks, strict=True):
        train = X[~is_test]
        labels = y[~is_test]
        test = X[is_test]
        lda = LinearDiscriminantAnalysis(solver="lsqr")
        predictions.append(lda.fit(train, labels).predict(test))
        if not is_usable.all():
            train = train[:, is_usable]
            test = test[:, is_usable]
        qda = QuadraticDiscriminantAnalysis(solver="eigen", tol=0)
        predictions.append(qda.fit(train, labels).predict(test))
        predictions.append(GaussianNB(var_smoothing=0).fit(train, labels).predict(test))
    return predictions


class _Stems(dict[str, str]):
    """The Porter stem of each word, worked out when it is first needed."""

    def __init__(self) -> None:
        self.stem = Stemmer.Stemmer("porter", 0).stemWord

    def __missing__(self, word: str) -> str:
        """Stem a new word, and remember its stem."""
        self[word] = self.stem(word)
        return self[word]


def count_stems(texts: Sequence[str]) -> sparse.csr_matrix:
    """Count the texts' stems with CountVectorizer and PyStemmer, stemming each word only once."""
    split = CountVectorizer(token_pattern=r"[a-z]{2,}").build_tokenizer()
    stems = _Stems()
    stop_words = stop_list("english")

    def list_stems(text: str) -> list[str]:
        """Return the stems of a text's words, without the stop words."""
        return [stems[word] for word in split(text.lower()) if word not in stop_words]

    return CountVectorizer(analyzer=list_stems).fit_transform(texts)
