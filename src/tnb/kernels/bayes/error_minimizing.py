"""The paper's Figure 6: after each round, flip pool labels while a flip lowers Error.

Error is measured on the labelled documents, under the model trained on the pool. A flip is
scored from the counts that it would change, without retraining.
"""

from typing import Any, NamedTuple

import numpy as np

from tnb.kernels.bayes.transduction import Transduction, log_add
from tnb.kernels.jit import kernel, subroutine
from tnb.kernels.rows import Floats, Ints, SparseRows

# Smaller gains in log-loss are rounding noise.
_LEAST_GAIN = 1e-9
_TINY = np.finfo(float).tiny
MAX_FLIPS = 100


class Flips(NamedTuple):
    made: int
    error_before: float
    error_after: float


def advance_with_flips(state: Transduction, log_loss: bool, max_flips: int) -> list[Flips]:
    """Run a round, then improve `state.labels`, trial by trial."""
    state.advance()
    state.count_labels()
    trials = range(len(state.rows))
    searches = [_search(state, trial, log_loss, max_flips) for trial in trials]
    state.count_labels()
    return searches


def finish(state: Transduction) -> None:
    """Figure 6 returns only labels. For scores, train on them: that model has the least Error."""
    labels = state.labels
    state.advance()
    state.labels = labels


class _Model(NamedTuple):
    """One trial's counts of the pool, and what they say of its labelled documents."""

    pool: Any  # the arrays of the pool's rows, and their lengths
    postings: Any  # the labelled documents' arrays by word, and the words that they have
    lengths: Floats
    codes: Ints
    tally: Any  # words, tokens and documents, by class
    alpha: float
    mass: float  # alpha times the size of the vocabulary
    log_loss: bool
    joint: Floats  # classes by labelled documents
    moved: Floats  # the same after a flip


def _search(state: Transduction, trial: int, log_loss: bool, max_flips: int) -> Flips:
    """One trial's greedy search: rank all flips by gain, then take each that still gains."""
    task, labels, alpha = state.task, state.labels[trial], float(state.options.alpha)
    # The search moves documents in a copy of the counts, and `count_labels` catches up.
    tally = tuple(part[trial].astype(np.float64) for part in state.tally[:3])
    if tally[2].min() == 0:
        return Flips(0, np.nan, np.nan)
    labelled = task.rows.to_csr()[state.rows[trial]][:, : len(task.pool_totals)]
    by_word = SparseRows.from_csr(labelled.tocsc())
    model = _Model(
        (*task.rows[:3], task.lengths),
        (*by_word[:3], np.flatnonzero(np.diff(by_word.indptr))),
        np.asarray(labelled.sum(axis=1)).ravel(),
        state.codes[trial],
        tally,
        *(alpha, alpha * len(task.pool_totals), log_loss),
        *np.empty((2, len(tally[2]), labelled.shape[0])),
    )
    errors, count = np.empty((len(labels), len(tally[2]))), 0
    start = error = _refresh(model)
    while count < max_flips and error > _LEAST_GAIN:
        _flip_errors(model, labels, errors)
        improving = np.flatnonzero(errors < error - _LEAST_GAIN)
        best_first = improving[np.argsort(errors.flat[improving], kind="stable")]
        made, error = _take_flips(model, labels, best_first, error, max_flips - count)
        if not made:
            break
        count += made
    return Flips(count, start, error)


@subroutine
def _error(joint: Floats, codes: Ints, log_loss: bool) -> float:
    error = 0.0
    for document in range(len(codes)):
        rival = -np.inf
        for code in range(len(joint)):
            if code != codes[document]:
                other = joint[code, document]
                rival = log_add(rival, other) if log_loss else other if other > rival else rival
        margin = rival - joint[codes[document], document]
        error += log_add(0.0, margin) if log_loss else margin > -_LEAST_GAIN
    return error


@kernel
def _refresh(model: _Model) -> float:
    """Recompute the labelled documents' joint log-probabilities, and return Error."""
    starts, holders, held, shared_words = model.postings
    (words, tokens, documents), joint = model.tally, model.joint
    for code in range(len(joint)):
        total = model.mass + tokens[code]
        per_token, prior = np.log(total if total > _TINY else _TINY), np.log(documents[code])
        for document in range(len(model.codes)):
            joint[code, document] = prior - model.lengths[document] * per_token
        for word in shared_words:
            log_count = np.log(model.alpha + (words[code, word] if words[code, word] > 0 else 0.0))
            for posting in range(starts[word], starts[word + 1]):
                joint[code, holders[posting]] += held[posting] * log_count
    return _error(joint, model.codes, model.log_loss)


@subroutine
def _flip_error(model: _Model, row: int, source: int, target: int) -> float:
    """Error after moving this row alone."""
    indptr, indices, data, pool_lengths = model.pool
    starts, holders, held, _ = model.postings
    (words, tokens, documents), moved = model.tally, model.moved
    if source == target or documents[source] == 1:
        return np.inf
    for code in range(len(moved)):
        sign = 1.0 * (code == target) - (code == source)
        prior = np.log1p(sign / documents[code])
        per_token = np.log1p(sign * pool_lengths[row] / (model.mass + tokens[code]))
        for document in range(len(model.codes)):
            moved[code, document] = model.joint[code, document] + prior
            if model.lengths[document] > 0:
                moved[code, document] -= model.lengths[document] * per_token
        for entry in range(indptr[row], indptr[row + 1] if sign else indptr[row]):
            word = np.int64(indices[entry])
            if starts[word] < starts[word + 1]:
                change = np.log(1 + sign * data[entry] / (model.alpha + words[code, word]))
                for posting in range(np.uint64(starts[word]), np.uint64(starts[word + 1])):
                    moved[code, holders[posting]] += held[posting] * change
    return _error(moved, model.codes, model.log_loss)


@kernel
def _flip_errors(model: _Model, labels: Ints, errors: Floats) -> None:
    for row in range(len(labels)):
        for target in range(errors.shape[1]):
            is_flip = target != labels[row]
            errors[row, target] = (
                _flip_error(model, row, labels[row], target) if is_flip else np.inf
            )


@kernel
def _take_flips(
    model: _Model, labels: Ints, flips: Ints, error: float, most: int
) -> tuple[int, float]:
    """A flip is a place in a table of rows by classes. Returns how many were made, and Error."""
    (indptr, indices, data, pool_lengths), (words, tokens, documents) = model.pool, model.tally
    made = 0
    for flip in flips:
        row, target = flip // len(documents), flip % len(documents)
        source = labels[row]
        if _flip_error(model, row, source, target) < error - _LEAST_GAIN:
            for code, sign in ((source, -1.0), (target, 1.0)):
                for entry in range(indptr[row], indptr[row + 1]):
                    words[code, indices[entry]] += sign * data[entry]
                tokens[code] += sign * pool_lengths[row]
                documents[code] += sign
            labels[row], made, error = target, made + 1, _refresh(model)
        if made == most or error <= _LEAST_GAIN:
            break
    return made, error
