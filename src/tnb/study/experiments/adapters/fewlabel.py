"""The few-label classifier. Its label-free work is done once for each pool."""

from collections.abc import Iterator, Sequence

import numpy as np

from tnb.kernels.fewlabel.ensemble import classify, prepare
from tnb.study.experiments.adapters import Outcome, Request, Trials


def run(trials: Trials, requests: Sequence[Request]) -> Iterator[Outcome]:
    pool = trials.pool
    collection = pool.once("collection", lambda: prepare(pool.matrix))
    for request in requests:
        without = "" if request.cell.without == "nothing" else request.cell.without
        scores, shares = np.empty((len(trials.rows), len(pool.rows))), np.empty(len(trials.rows))
        for trial, (rows, codes) in enumerate(zip(trials.rows, trials.codes, strict=True)):
            joint, estimates = classify(collection, pool.corpus_matrix[rows], codes, 2, without)
            scores[trial], shares[trial] = joint[:, 1] - joint[:, 0], estimates[1]
        yield Outcome(request, 0, scores, shares=shares)
