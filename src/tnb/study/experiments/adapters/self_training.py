"""scikit-learn's self-training around its multinomial naive Bayes, at their defaults."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse
from sklearn import config_context
from sklearn.naive_bayes import MultinomialNB
from sklearn.semi_supervised import SelfTrainingClassifier

from tnb.study.experiments.adapters import Outcome, Request, Trials


def run(trials: Trials, requests: Sequence[Request]) -> Iterator[Outcome]:
    pool = trials.pool
    unlabelled = np.full(len(pool.rows), -1)
    for trial, (rows, codes) in enumerate(zip(trials.rows, trials.codes, strict=True)):
        counts = sparse.vstack([pool.corpus_matrix[rows], pool.matrix], format="csr")
        # The columns that a vectoriser fitted to these documents would have.
        counts = counts[:, np.flatnonzero(counts.getnnz(axis=0))]
        with config_context(assume_finite=True, skip_parameter_validation=True):
            model = SelfTrainingClassifier(MultinomialNB()).fit(counts, np.r_[codes, unlabelled])
        joint = model.estimator_.predict_joint_log_proba(counts[len(rows) :])
        for request in requests:
            yield Outcome.of_trial(request, trial, joint)
