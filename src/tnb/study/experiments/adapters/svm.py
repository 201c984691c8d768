"""The plain, the gap-weighted and the transductive SVM, on log-tf-idf with the pool's idf."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from tnb.core.arrays import Floats, Ints, SparseRows
from tnb.core.metrics import Bools
from tnb.learning.gap_svm import fit_gap_svm
from tnb.learning.svm import fit_svm, fit_tsvm, margins
from tnb.learning.tfidf import inverse_document_frequency, tfidf
from tnb.models.method import Method
from tnb.study.experiments.adapters import Outcome, Pool, Request, Trials


def run(trials: Trials, requests: Sequence[Request]) -> Iterator[Outcome]:
    pool = trials.pool
    idf, weighted_pool = pool.once("tfidf", lambda: _weighted(pool))
    for request in requests:
        scores = np.empty((len(trials.rows), len(pool.rows)))
        predicted = np.empty(scores.shape, np.int16)
        for trial, (rows, codes) in enumerate(zip(trials.rows, trials.codes, strict=True)):
            labelled = tfidf(SparseRows.from_csr(pool.corpus_matrix[rows]), idf)
            shares = codes if trials.true_codes is None else trials.true_codes
            fit = partial(_against_the_rest, request.method, labelled, codes, weighted_pool, shares)
            if trials.n_classes == 2:
                scores[trial], predicted[trial] = fit(1)
            else:
                each = [fit(code)[0] for code in range(trials.n_classes)]
                scores[trial], predicted[trial] = each[1], np.argmax(each, axis=0)
        yield Outcome(request, 0, scores, predicted)


def _against_the_rest(
    method: Method, labelled: SparseRows, codes: Ints, pool: SparseRows, shares: Ints, code: int
) -> tuple[Floats, Bools]:
    """The pool's margins and labels. The TSVM assumes that the pool is mixed as `shares` are."""
    if inductive := _inductive_fit(method):
        scores = margins(pool, inductive(labelled, codes == code))
        return scores, scores > 0
    fit = fit_tsvm(labelled, codes == code, pool, float(np.mean(shares == code)))
    return margins(pool, fit.weights), fit.pool_positive


def _inductive_fit(method: Method) -> Callable[..., Floats] | None:
    """The kernel of an entry that trains on the labelled rows alone."""
    if str(method.estimator).endswith(":GapWeightedSVM"):
        return fit_gap_svm
    return fit_svm if method.parameters.get("unlabeled_weight") == 0 else None


def _weighted(pool: Pool) -> tuple[Floats, SparseRows]:
    counts = SparseRows.from_csr(pool.matrix)
    idf = inverse_document_frequency(counts)
    return idf, tfidf(counts, idf)
