"""Any method with no fast path: its estimator is fitted once for each trial."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse

from tnb.models.fitting import FittedMethod
from tnb.models.labels import UNLABELED
from tnb.study.experiments.adapters import Outcome, Request, Trials


def run(trials: Trials, requests: Sequence[Request]) -> Iterator[Outcome]:
    pool = trials.pool
    for trial, (rows, codes) in enumerate(zip(trials.rows, trials.codes, strict=True)):
        counts = sparse.vstack([pool.corpus_matrix[rows], pool.matrix], format="csr")
        labels = np.r_[codes, np.full(len(pool.rows), UNLABELED)]
        for request in requests:
            settings = {axis: getattr(request.cell, axis) for axis in request.method.axes}
            fitted = FittedMethod.fit(request.method, counts, labels, **settings)
            yield Outcome(request, trial, fitted.scores(pool.matrix)[None, :, 1])
