"""The same work with scikit-learn and SciPy, each arranged to be as fast as it can."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import Stemmer
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import GaussianNB, MultinomialNB

from tnb.core.arrays import Floats, Ints
from tnb.features.stop_words import stop_list


def multinomial_loop(labelled: Any, codes: Ints, pool: Any, known_pool: Any, rounds: int) -> Floats:
    """Log-odds after some rounds. `known_pool` is the pool without its empty columns."""
    known = np.unique(labelled.indices)
    joint = MultinomialNB().fit(labelled[:, known], codes).predict_joint_log_proba(pool[:, known])
    for _ in range(rounds):
        model = MultinomialNB().fit(known_pool, joint[:, 1] > joint[:, 0])
        joint = model.predict_joint_log_proba(known_pool)
    return np.asarray(joint[:, 1] - joint[:, 0])


def batched_loop(counts: Any, rows: Ints, codes: Ints, pool: Any, rounds: int) -> Floats:
    """All trials as the columns of one dense matrix, so that each step is one sparse product."""
    used = np.flatnonzero(pool.getnnz(axis=0))
    pool = pool[:, used]
    members = np.zeros((2, counts.shape[0], len(rows)))
    members[codes, rows, np.arange(len(rows))[:, None]] = 1
    drawn = np.unique(rows)
    negative, positive = (counts[drawn].T @ side[drawn] for side in members)
    known = (negative + positive) > 0
    vocabulary = known.sum(axis=0)
    shift = np.log(vocabulary + negative.sum(axis=0)) - np.log(vocabulary + positive.sum(axis=0))
    weights = (np.log((1 + positive[used]) / (1 + negative[used])) + shift) * known[used]
    scores = pool @ weights + np.log(codes.sum(axis=1) / (1 - codes).sum(axis=1))

    by_word, lengths = pool.T.tocsr(), np.asarray(pool.sum(axis=1))
    totals = np.asarray(by_word.sum(axis=1))
    for _ in range(rounds):
        labels = (scores > 0).astype(np.float64)
        smoothed = by_word @ labels
        smoothed += 1
        inside, share = smoothed.sum(axis=0), labels.mean(axis=0)
        smoothed /= totals + 2 - smoothed
        shift = np.log((totals.sum() + 2 * len(used) - inside) / inside)
        scores = (
            pool @ np.log(smoothed, out=smoothed) + lengths * shift + np.log(share / (1 - share))
        )
    return np.asarray(scores.T)


def gaussian_labels(X: Floats, y: Ints, tests: Any, usable: Sequence[Any]) -> list[Any]:
    """The three models on each split. `usable` marks columns that vary in both classes."""
    answers = []
    for is_test, columns in zip(tests, usable, strict=True):
        train, test, labels = X[~is_test], X[is_test], y[~is_test]
        answers.append(LinearDiscriminantAnalysis(solver="lsqr").fit(train, labels).predict(test))
        if not columns.all():
            train, test = train[:, columns], test[:, columns]
        quadratic = QuadraticDiscriminantAnalysis(solver="eigen", tol=0)
        answers += [
            m.fit(train, labels).predict(test) for m in (quadratic, GaussianNB(var_smoothing=0))
        ]
    return answers


class _Stems(dict[str, str]):
    def __init__(self) -> None:
        self.stem = Stemmer.Stemmer("porter", 0).stemWord

    def __missing__(self, word: str) -> str:
        self[word] = self.stem(word)
        return self[word]


def stemmed_counts(texts: Sequence[str]) -> Any:
    """CountVectorizer with PyStemmer, stemming each distinct word once."""
    split = CountVectorizer(token_pattern=r"[a-z]{2,}").build_tokenizer()
    stems, stopped = _Stems(), stop_list("english")

    def analyse(text: str) -> list[str]:
        return [stems[word] for word in split(text.lower()) if word not in stopped]

    return CountVectorizer(analyzer=analyse).fit_transform(texts)
