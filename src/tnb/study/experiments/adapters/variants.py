"""What the paper proposes but does not run, soft EM, and the controls for the ties."""

from collections.abc import Iterator, Sequence

import numpy as np

from tnb.learning.bayes.error_minimizing import MAX_FLIPS, advance_with_flips, finish
from tnb.learning.bayes.soft_em import SoftEM
from tnb.learning.bayes.transduction import Transduction
from tnb.study.experiments.adapters import Outcome, Request, Trials
from tnb.study.experiments.adapters.bayes import start_loops

# The log-odds of a posterior that prints as 1 at any precision.
_CERTAIN = 1000.0


def run(trials: Trials, requests: Sequence[Request]) -> Iterator[Outcome]:
    for request in requests:
        is_em = request.method.parameters.get("combine") == "em"
        loop = SoftEM if is_em else Transduction
        for first, state in start_loops(trials, request.cell, is_em, loop):
            yield _outcome(request, first, state, trials)


def _outcome(request: Request, first: int, state: Transduction, trials: Trials) -> Outcome:
    name, parameters = request.method.name, request.method.parameters
    if name == "constant":
        return Outcome(request, first, np.zeros(state.labels.shape))
    if name == "nb_labels":
        return Outcome(
            request, first, np.where(state.labels == 1, _CERTAIN, -_CERTAIN), state.labels
        )
    stopped_early = flips = None
    if isinstance(state, SoftEM):
        for _ in range(parameters["n_iter"]):
            state.advance()
    elif name == "tnb_oracle":
        state.labels[:] = np.asarray(trials.true_codes)
        state.advance()
    else:
        flips = np.zeros(len(state.labels), np.int64)
        for _ in range(request.cell.rounds):
            searches = advance_with_flips(state, parameters["error"] == "logloss", MAX_FLIPS)
            flips += [search.made for search in searches]
        stopped_early = state.rounds < request.cell.rounds
        if request.cell.rounds:
            finish(state)
    return Outcome(request, first, state.scores[:, 0], state.labels, None, stopped_early, flips)
