"""The adapter of TNB's relatives: what the paper proposes but does not run, soft EM, and controls.

The controls show what tied scores and true test labels do to the breakeven point.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from tnb.learning.bayes.error_minimizing import (
    MAX_FLIPS,
    advance_with_flips,
    refit_to_flipped_labels,
)
from tnb.learning.bayes.soft_em import SoftEM
from tnb.learning.bayes.transduction import Transduction
from tnb.study.experiments.adapters import Outcome, Request, Trials
from tnb.study.experiments.adapters.bayes import start_loops

# The log-odds of a posterior that prints as 1 at any precision.
_CERTAIN = 1000.0


def run(trials: Trials, requests: Sequence[Request]) -> Iterator[Outcome]:
    """Yield the outcomes of the variants of transductive naive Bayes (TNB), and of its controls.

    The variants are soft EM, and TNB that flips labels to lower its training error. The controls
    are a constant score, naive Bayes's labels stated with certainty, and TNB from the true labels.
    """
    for request in requests:
        name = request.method.name
        if name == "constant":
            yield from _score_all_alike(trials, request)
        elif name == "nb_labels":
            yield from _score_by_nb_labels(trials, request)
        elif name == "tnb_oracle":
            yield from _train_on_true_labels(trials, request)
        elif request.method.parameters.get("combine") == "em":
            yield from _run_soft_em(trials, request)
        else:
            yield from _run_error_minimizing(trials, request)


def _score_all_alike(trials: Trials, request: Request) -> Iterator[Outcome]:
    """Yield the outcomes of the control that gives every document the score 0."""
    for first_index, loop in start_loops(trials, request.cell):
        yield Outcome(request, first_index, scores=np.zeros(loop.labels.shape))


def _score_by_nb_labels(trials: Trials, request: Request) -> Iterator[Outcome]:
    """Yield outcomes with naive Bayes's labels, scored 1000 if positive and -1000 if not.

    As log-odds, these state each label with certainty.
    """
    for first_index, loop in start_loops(trials, request.cell):
        scores = np.where(loop.labels == 1, _CERTAIN, -_CERTAIN)
        yield Outcome(request, first_index, scores=scores, predicted=loop.labels)


def _train_on_true_labels(trials: Trials, request: Request) -> Iterator[Outcome]:
    """Yield the outcomes of the oracle that runs a round of TNB from the pool's true labels."""
    for first_index, loop in start_loops(trials, request.cell):
        loop.labels[:] = np.asarray(trials.true_codes)
        loop.advance()
        yield _current_answers(loop, request, first_index)


def _run_soft_em(trials: Trials, request: Request) -> Iterator[Outcome]:
    """Yield the outcomes of EM, which counts each pool document in every class by its posterior."""
    for first_index, loop in start_loops(trials, request.cell, pooled=True, loop_type=SoftEM):
        for _ in range(request.method.parameters["n_iter"]):
            loop.advance()
        yield _current_answers(loop, request, first_index)


def _run_error_minimizing(trials: Trials, request: Request) -> Iterator[Outcome]:
    """Yield the outcomes of TNB that flips pool labels to lower its error on the labelled rows."""
    rounds = request.cell.rounds
    by_log_loss = request.method.parameters["error"] == "logloss"
    for first_index, loop in start_loops(trials, request.cell):
        flips = np.zeros(len(loop.labels), np.int64)
        for _ in range(rounds):
            searches = advance_with_flips(loop, by_log_loss, MAX_FLIPS)
            flips += [search.n_flips for search in searches]
        # Read before `refit_to_flipped_labels`, which trains once more and so counts as a round.
        stopped_early = loop.rounds < rounds
        if rounds:
            refit_to_flipped_labels(loop)
        outcome = _current_answers(loop, request, first_index)
        yield outcome._replace(stopped_early=stopped_early, flips=flips)


def _current_answers(loop: Transduction, request: Request, first_index: int) -> Outcome:
    """Return the scores and labels that the loop has reached, as an outcome."""
    return Outcome(request, first_index, scores=loop.scores[:, 0], predicted=loop.labels)
