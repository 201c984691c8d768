"""The few-label classifier. Its label-free work is done once for each pool."""

from collections.abc import Iterator, Sequence

from tnb.learning.fewlabel.ensemble import classify, prepare
from tnb.study.experiments.adapters import Outcome, Request, Trials


def run(trials: Trials, requests: Sequence[Request]) -> Iterator[Outcome]:
    pool = trials.pool
    collection = pool.once("collection", lambda: prepare(pool.matrix))
    for request in requests:
        without = "" if request.cell.without == "nothing" else request.cell.without
        for trial, (rows, codes) in enumerate(zip(trials.rows, trials.codes, strict=True)):
            labelled = pool.corpus_matrix[rows]
            joint, shares = classify(collection, labelled, codes, trials.n_classes, without)
            yield Outcome.of_trial(request, trial, joint, shares=shares[1:2])
