"""The paper's Figure 6: after each round, flip pool labels while a flip lowers Error.

Error is measured on the labelled documents, under the model trained on the pool. A flip is
scored from the counts that it would change, without retraining.
"""

from itertools import permutations
from typing import Any, NamedTuple

import numpy as np

from tnb.core.arrays import Floats, Ints, SparseRows
from tnb.kernels.jit import kernel, subroutine
from tnb.learning.bayes.transduction import Transduction, log_add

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
    moved: Floats  # the same after a flip, for its two classes
    rivals: Floats  # for each document, the strongest class besides its own and a flip's


def _search(state: Transduction, trial: int, log_loss: bool, max_flips: int) -> Flips:
    """One trial's greedy search: rank all flips by gain, then take each that still gains."""
    task, labels, alpha = state.task, state.labels[trial], float(state.options.alpha)
    # The search moves documents in a copy of the counts, and `count_labels` catches up.
    tally = tuple(part[trial].astype(np.float64) for part in state.tally[:3])
    if tally[2].min() == 0:
        return Flips(0, np.nan, np.nan)
    labelled = task.rows.to_csr()[state.rows[trial]][:, : len(task.pool_totals)]
    by_word, n_classes = SparseRows.from_csr(labelled.tocsc()), len(tally[2])
    model = _Model(
        (*task.rows[:3], task.lengths),
        (*by_word[:3], np.flatnonzero(np.diff(by_word.indptr))),
        np.asarray(labelled.sum(axis=1)).ravel(),
        state.codes[trial],
        tally,
        *(alpha, alpha * len(task.pool_totals), log_loss),
        *(np.empty((*shape, labelled.shape[0])) for shape in ([n_classes], [2], [])),
    )
    start = error = _refresh(model)
    count = 0
    while count < max_flips and error > _LEAST_GAIN:
        errors = np.full((len(labels), n_classes), np.inf)
        for source, target in permutations(range(n_classes), 2):
            _flip_errors(model, labels, source, target, errors)
        improving = np.flatnonzero(errors < error - _LEAST_GAIN)
        best_first = improving[np.argsort(errors.flat[improving], kind="stable")]
        made, error = _take_flips(model, labels, best_first, error, max_flips - count)
        if not made:
            break
        count += made
    return Flips(count, start, error)


@subroutine
def _stronger(first: float, second: float, log_loss: bool) -> float:
    if log_loss:
        return log_add(first, second)
    return first if first > second else second


@subroutine
def _loss(margin: float, log_loss: bool) -> float:
    return log_add(0.0, margin) if log_loss else 1.0 * (margin > -_LEAST_GAIN)


@subroutine
def _find_rivals(model: _Model, source: int, target: int) -> None:
    for document in range(len(model.codes)):
        rival = -np.inf
        for code in range(len(model.joint)):
            if code != model.codes[document] and code != source and code != target:
                rival = _stronger(rival, model.joint[code, document], model.log_loss)
        model.rivals[document] = rival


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
    error, no_class = 0.0, len(joint)
    _find_rivals(model, no_class, no_class)
    for document in range(len(model.codes)):
        own = joint[model.codes[document], document]
        error += _loss(model.rivals[document] - own, model.log_loss)
    return error


@subroutine
def _flip_error(model: _Model, row: int, source: int, target: int) -> float:
    """Error after moving this row alone. The rivals must have been found for these classes."""
    indptr, indices, data, pool_lengths = model.pool
    starts, holders, held, _ = model.postings
    (words, tokens, documents), moved, codes = model.tally, model.moved, model.codes
    if source == target or documents[source] == 1:
        return np.inf
    for side in range(2):
        code, sign = target if side else source, 2.0 * side - 1.0
        prior = np.log1p(sign / documents[code])
        per_token = np.log1p(sign * pool_lengths[row] / (model.mass + tokens[code]))
        for document in range(len(codes)):
            moved[side, document] = model.joint[code, document] + prior
            if model.lengths[document] > 0:
                moved[side, document] -= model.lengths[document] * per_token
        for entry in range(indptr[row], indptr[row + 1]):
            word = np.int64(indices[entry])
            if starts[word] < starts[word + 1]:
                change = np.log(1 + sign * data[entry] / (model.alpha + words[code, word]))
                for posting in range(np.uint64(starts[word]), np.uint64(starts[word + 1])):
                    moved[side, holders[posting]] += held[posting] * change
    error = 0.0
    for document in range(len(codes)):
        own, rival = model.joint[codes[document], document], model.rivals[document]
        for side in range(2):
            if codes[document] == (target if side else source):
                own = moved[side, document]
            else:
                rival = _stronger(rival, moved[side, document], model.log_loss)
        error += _loss(rival - own, model.log_loss)
    return error


@kernel
def _flip_errors(model: _Model, labels: Ints, source: int, target: int, errors: Floats) -> None:
    _find_rivals(model, source, target)
    for row in range(len(labels)):
        if labels[row] == source:
            errors[row, target] = _flip_error(model, row, labels[row], target)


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
        _find_rivals(model, source, target)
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
