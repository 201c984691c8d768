"""The paper's Figure 6: after each round, flip pool labels while a flip lowers the error.

The error is measured on the labelled documents, under the model trained on the pool.
"""

from itertools import permutations
from typing import NamedTuple

import numpy as np

from tnb.core.arrays import Ints, SparseRows
from tnb.kernels.bayes.flips import (
    LEAST_GAIN,
    FlipState,
    fill_flip_errors,
    make_flips,
    measure_error,
)
from tnb.learning.bayes.transduction import Transduction

MAX_FLIPS = 100


class Flips(NamedTuple):
    """The outcome of one trial's search for flips. The errors are NaN if a class was empty."""

    n_flips: int  # the number of flips
    error_before: float
    error_after: float


def advance_with_flips(state: Transduction, log_loss: bool, max_flips: int) -> list[Flips]:
    """Run a round of transduction, then relabel pool rows one by one while that lowers the error.

    The error is the labelled documents' log-loss, or else the number of them that are
    misclassified, under the model trained on the pool. `state` is changed in place, by at most
    `max_flips` flips in each trial. Returns for each trial the number of flips, and the error
    before and after.
    """
    state.advance()
    state.count_labels()
    outcomes = [_search_trial(state, trial, log_loss, max_flips) for trial in range(state.n_trials)]
    # The searches moved documents in copies of the counts, so the tally has to catch up.
    state.count_labels()
    return outcomes


def refit_to_flipped_labels(state: Transduction) -> None:
    """Refit `state`'s model to its present pool labels and rescore, in place, without relabelling.

    The error-minimising algorithm (the paper's Figure 6) flips labels and returns only those. This
    gives the model whose error those flips have lowered.
    """
    labels = state.labels
    state.advance()
    state.labels = labels


def _search_trial(state: Transduction, trial: int, log_loss: bool, max_flips: int) -> Flips:
    """Change one trial's pool labels in place, greedily, to lower the labelled documents' error.

    All changes of one label are ranked, and each that still gains is made. That repeats until none
    gains or `max_flips` are made. Returns their number, and the error before and after. If a class
    is empty, nothing changes and the errors are NaN.
    """
    if state.tally.documents[trial].min() == 0:
        return Flips(n_flips=0, error_before=np.nan, error_after=np.nan)
    labels = state.labels[trial]
    flip_state = _new_flip_state(state, trial, log_loss)
    error_before = measure_error(flip_state)
    error = error_before
    n_flips = 0
    while n_flips < max_flips and error > LEAST_GAIN:
        candidates = _rank_improving_flips(flip_state, labels, error)
        n_new_flips, error = make_flips(flip_state, labels, candidates, error, max_flips - n_flips)
        if not n_new_flips:
            break
        n_flips += n_new_flips
    return Flips(n_flips=n_flips, error_before=error_before, error_after=error)


def _rank_improving_flips(flip_state: FlipState, labels: Ints, error: float) -> Ints:
    """Return the changes of one pool label that would each lower the error, the best first.

    Each is coded as `row * n_classes + new_class`.
    """
    n_classes = len(flip_state.documents)
    errors = np.full((len(labels), n_classes), np.inf)
    for source, target in permutations(range(n_classes), 2):
        fill_flip_errors(flip_state, labels, source, target, errors)
    improving = np.flatnonzero(errors < error - LEAST_GAIN)
    return improving[np.argsort(errors.flat[improving], kind="stable")]


def _new_flip_state(state: Transduction, trial: int, log_loss: bool) -> FlipState:
    """Gather the arrays that the search for flips needs, with a copy of one trial's counts."""
    task = state.task
    alpha = float(state.options.alpha)
    labelled = task.rows.to_csr()[state.rows[trial]]
    labelled = labelled[:, : task.n_pool_words]  # a model of the pool skips all other words
    n_labelled = labelled.shape[0]
    postings = SparseRows.from_csr(labelled.tocsc())  # a row for each word
    return FlipState(
        pool=task.rows,
        pool_lengths=task.lengths,
        postings=postings,
        shared_words=np.flatnonzero(np.diff(postings.indptr)),
        labelled_lengths=np.asarray(labelled.sum(axis=1)).ravel(),
        labelled_codes=state.codes[trial],
        words=state.tally.words[trial].astype(np.float64),
        tokens=state.tally.tokens[trial].copy(),
        documents=state.tally.documents[trial].copy(),
        alpha=alpha,
        smoothing_mass=alpha * task.n_pool_words,
        log_loss=log_loss,
        joint=np.empty((state.n_classes, n_labelled)),
        flipped_joint=np.empty((2, n_labelled)),
        rivals=np.empty(n_labelled),
    )
