"""The adapter of the plain, the gap-weighted and the transductive SVM (TSVM).

They see log-tf-idf, with the inverse document frequencies of the pool, unless their parameter
`tfidf` is false.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tnb.core.arrays import Bools, Floats, Ints, SparseRows
from tnb.learning.gap_svm import fit_gap_svm
from tnb.learning.svm import fit_svm, fit_tsvm, margins
from tnb.models.method import Method
from tnb.study.experiments.adapters import Outcome, Pool, Request, Trials
from tnb.study.experiments.adapters.weighting import tfidf_of_pool, tfidf_of_rows


class _Problem(NamedTuple):
    """One trial as an SVM sees it."""

    labelled: SparseRows
    codes: Ints
    pool: SparseRows
    # The TSVM assumes that the classes have the same shares in the pool as here: the labelled rows'
    # codes, or for an oracle the pool's own.
    codes_for_shares: Ints


def run(trials: Trials, requests: Sequence[Request]) -> Iterator[Outcome]:
    """Fit each requested SVM in every trial, and yield one outcome a request, for all the trials.

    With more than two classes, each is fitted against the rest.
    """
    pool = trials.pool
    for request in requests:
        scores = np.empty((trials.n_trials, len(pool.rows)))
        predicted = np.empty(scores.shape, np.int16)
        for index, rows, codes in trials.draws():
            labelled, unlabelled = _features(request.method, pool, rows)
            problem = _Problem(
                labelled=labelled,
                codes=codes,
                pool=unlabelled,
                codes_for_shares=codes if trials.true_codes is None else trials.true_codes,
            )
            scores[index], predicted[index] = _classify(request.method, problem, trials.n_classes)
        yield Outcome(request, first_index=0, scores=scores, predicted=predicted)


def _features(method: Method, pool: Pool, rows: Ints) -> tuple[SparseRows, SparseRows]:
    """Return the labelled rows and the pool, as tf-idf or as raw counts."""
    if method.parameters.get("tfidf", True):
        return tfidf_of_rows(pool, rows), tfidf_of_pool(pool)
    return SparseRows.from_csr(pool.corpus_matrix[rows]), SparseRows.from_csr(pool.matrix)


def _classify(method: Method, problem: _Problem, n_classes: int) -> tuple[Floats, Bools | Ints]:
    """Fit the SVM, and return the pool's margins for class 1 and the pool's predicted classes.

    With more than two classes, each is fitted against the rest, and the largest margin wins.
    """
    if n_classes == 2:
        return _fit_against_the_rest(method, problem, code=1)
    margins_by_class = []
    for code in range(n_classes):
        class_margins, _ = _fit_against_the_rest(method, problem, code)
        margins_by_class.append(class_margins)
    return margins_by_class[1], np.argmax(margins_by_class, axis=0)


def _fit_against_the_rest(method: Method, problem: _Problem, code: int) -> tuple[Floats, Bools]:
    """Fit the method's SVM for one class, and return the pool's margins and which are in it.

    The transductive SVM assumes that the class has the same share of the pool as of
    `problem.codes_for_shares`, and predicts the labels that it gave the pool while fitting. The
    plain and the gap-weighted SVM predict the class where the margin is above 0.
    """
    is_positive = problem.codes == code
    C = float(method.parameters.get("C", 1))
    if str(method.estimator).endswith(":GapWeightedSVM"):
        weights = fit_gap_svm(problem.labelled, is_positive, C)
    elif method.parameters.get("unlabeled_weight") == 0:
        weights = fit_svm(problem.labelled, is_positive, C)
    else:
        assumed_share = float(np.mean(problem.codes_for_shares == code))
        fit = fit_tsvm(problem.labelled, is_positive, problem.pool, assumed_share, C=C)
        return margins(problem.pool, fit.weights), fit.pool_positive
    scores = margins(problem.pool, weights)
    return scores, scores > 0
