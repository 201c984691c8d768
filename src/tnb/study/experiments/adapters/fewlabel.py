"""The adapter of FewLabel, the few-label classifier on word counts."""

from collections.abc import Iterator, Sequence

from tnb.learning.fewlabel.ensemble import classify_pool, prepare_word_pool
from tnb.study.experiments.adapters import Outcome, Request, Trials


def run(trials: Trials, requests: Sequence[Request]) -> Iterator[Outcome]:
    """Fit FewLabel for each request and trial, and yield its scores of the pool as an outcome.

    The part of FewLabel that the request's axis `without` names is left out. The work that needs no
    labels is done once for each pool.
    """
    pool = trials.pool
    collection = pool.memo.once("fewlabel collection", lambda: prepare_word_pool(pool.matrix))
    for request in requests:
        part_left_out = "" if request.cell.without == "nothing" else request.cell.without
        for index, rows, codes in trials.draws():
            labelled = pool.corpus_matrix[rows]
            scores, shares = classify_pool(
                collection, labelled, codes, trials.n_classes, part_left_out
            )
            yield Outcome.of_trial(request, index, scores, class_shares=shares)
