"""Latent semantic analysis of the pool, then logistic regression on the labelled rows."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from tnb.core.arrays import Floats, SparseRows
from tnb.learning.tfidf import inverse_document_frequency, tfidf
from tnb.study.experiments.adapters import Outcome, Pool, Request, Trials


def run(trials: Trials, requests: Sequence[Request]) -> Iterator[Outcome]:
    pool = trials.pool
    for request in requests:
        size, cost = (request.method.parameters[name] for name in ("dimensions", "C"))
        vectors = pool.once(f"lsa {size}", partial(_vectors, pool, size))
        for trial, (rows, codes) in enumerate(zip(trials.rows, trials.codes, strict=True)):
            model = LogisticRegression(C=cost, max_iter=1000).fit(vectors[rows], codes)
            yield Outcome.of_trial(request, trial, model.decision_function(vectors[pool.rows]))


def _vectors(pool: Pool, size: int) -> Floats:
    """Every document along the pool's main directions, at length one."""
    idf = inverse_document_frequency(SparseRows.from_csr(pool.matrix))
    weighted = tfidf(pool.counts, idf).to_csr()
    size = min(size, *pool.matrix.shape)
    directions = randomized_svd(weighted[pool.rows], size, random_state=0)[2]
    return np.asarray(normalize(weighted @ directions.T))
