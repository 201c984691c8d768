"""The adapter of scikit-learn's self-training around its multinomial naive Bayes."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse
from sklearn import config_context
from sklearn.naive_bayes import MultinomialNB
from sklearn.semi_supervised import SelfTrainingClassifier

from tnb.study.experiments.adapters import Outcome, Request, Trials


def run(trials: Trials, requests: Sequence[Request]) -> Iterator[Outcome]:
    """Yield each trial's outcome of scikit-learn's self-training around multinomial naive Bayes.

    The pool serves as the unlabelled rows. Both estimators have their defaults, so every request
    gets the same answers.
    """
    pool = trials.pool
    unlabelled_marks = np.full(len(pool.rows), -1)
    for index, rows, codes in trials.draws():
        counts = sparse.vstack([pool.corpus_matrix[rows], pool.matrix], format="csr")
        # The columns that a vectoriser fitted to these documents would have.
        counts = counts[:, np.flatnonzero(counts.getnnz(axis=0))]
        targets = np.concatenate([codes, unlabelled_marks])
        with config_context(assume_finite=True, skip_parameter_validation=True):
            model = SelfTrainingClassifier(MultinomialNB()).fit(counts, targets)
        pool_counts = counts[len(rows) :]
        scores = model.estimator_.predict_joint_log_proba(pool_counts)
        for request in requests:
            yield Outcome.of_trial(request, index, scores)
