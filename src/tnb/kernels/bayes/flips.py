"""The loops that score and make flips of pool labels, for the paper's Figure 6.

A *flip* moves one row of the pool from a source class to a target class. The *error* is measured
on the labelled documents, under the model trained on the pool. A flip is scored from the counts
that it would change, without retraining.
"""

from typing import NamedTuple

import numpy as np

from tnb.core.arrays import Floats, Ints, SparseRows
from tnb.kernels.bayes.mixing import log_add
from tnb.kernels.bayes.multinomial import smoothed_log
from tnb.kernels.jit import kernel, subroutine

# Smaller gains in log-loss are rounding noise.
LEAST_GAIN = 1e-9
_TINY = np.finfo(float).tiny


class FlipState(NamedTuple):
    """One trial's counts of the pool, and what a model of them says of the labelled documents."""

    pool: SparseRows  # word counts; rows after the pool's are ignored
    pool_lengths: Floats

    postings: SparseRows  # the labelled documents' counts, with a row for each of the pool's words
    shared_words: Ints  # the pool's words that some labelled document has
    labelled_lengths: Floats  # counting only those words
    labelled_codes: Ints

    # The pool's counts under its present labels. Making a flip changes them.
    words: Floats  # classes by words
    tokens: Floats  # for each class
    documents: Floats  # for each class

    alpha: float
    smoothing_mass: float  # alpha times the size of the vocabulary
    log_loss: bool  # whether the error is the log-loss, or else the number of mistakes

    # Work arrays, which the kernels fill. Each has an entry for each labelled document.
    joint: Floats  # classes by documents: log P(class, document), up to a constant
    flipped_joint: Floats  # the same after a flip, for its source class and its target class
    rivals: Floats  # the strength of the classes other than the document's own and a flip's two


@kernel
def measure_error(state: FlipState) -> float:
    """Return the error on the labelled documents of naive Bayes trained on the pool's counts.

    The error is the summed log-loss or the number of mistakes, as `state.log_loss` says.
    `state.joint` and `state.rivals` are overwritten.
    """
    word_starts = state.postings.indptr
    posting_documents = state.postings.indices
    posting_counts = state.postings.data
    words = state.words
    joint = state.joint
    n_classes, n_labelled = joint.shape
    for code in range(n_classes):
        smoothed_tokens = state.smoothing_mass + state.tokens[code]
        log_tokens = np.log(smoothed_tokens if smoothed_tokens > _TINY else _TINY)
        log_prior = np.log(state.documents[code])
        for document in range(n_labelled):
            joint[code, document] = log_prior - state.labelled_lengths[document] * log_tokens
        for word in state.shared_words:
            log_count = smoothed_log(words[code, word], state.alpha)
            for posting in range(word_starts[word], word_starts[word + 1]):
                joint[code, posting_documents[posting]] += posting_counts[posting] * log_count

    no_class = n_classes
    _fill_rivals(state, no_class, no_class)
    error = 0.0
    for document in range(n_labelled):
        true_joint = joint[state.labelled_codes[document], document]
        error += _document_loss(state.rivals[document] - true_joint, state.log_loss)
    return error


@kernel
def fill_flip_errors(
    state: FlipState, labels: Ints, source: int, target: int, errors: Floats
) -> None:
    """Score the move of each pool row from the class `source` to `target`, without making it.

    `errors[row, target]` is set to the labelled documents' error after that move alone, or to
    infinity if it would empty the class. Rows with other labels are skipped. `state.joint` must be
    up to date.
    """
    _fill_rivals(state, source, target)
    for row in range(len(labels)):
        if labels[row] == source:
            errors[row, target] = _error_after_flip(state, row, labels[row], target)


@kernel
def make_flips(
    state: FlipState, labels: Ints, candidates: Ints, error: float, max_flips: int
) -> tuple[int, float]:
    """Relabel pool rows, one candidate after another, wherever that still lowers the `error`.

    A candidate is `row * n_classes + target`, where `target` is the new class. It stops after
    `max_flips` flips, or when no error is left. Changes `labels` and the state's counts, and
    returns the number of flips made and the new error.
    """
    indptr = state.pool.indptr
    indices = state.pool.indices
    data = state.pool.data
    words = state.words
    n_classes = len(state.documents)
    n_flips = 0
    for candidate in candidates:
        row = candidate // n_classes
        target = candidate % n_classes
        source = labels[row]
        _fill_rivals(state, source, target)
        if _error_after_flip(state, row, source, target) < error - LEAST_GAIN:
            for code, sign in ((source, -1.0), (target, 1.0)):
                for entry in range(indptr[row], indptr[row + 1]):
                    words[code, indices[entry]] += sign * data[entry]
                state.tokens[code] += sign * state.pool_lengths[row]
                state.documents[code] += sign
            labels[row] = target
            n_flips += 1
            error = measure_error(state)
        if n_flips == max_flips or error <= LEAST_GAIN:
            break
    return n_flips, error


@subroutine
def _error_after_flip(state: FlipState, row: int, source: int, target: int) -> float:
    """Return the labelled documents' error if this pool row alone moved from `source` to `target`.

    The move is not made. One that changes nothing, or empties a class, gives infinity.
    `_fill_rivals` must have been called for these two classes.
    """
    indptr = state.pool.indptr
    indices = state.pool.indices
    data = state.pool.data
    word_starts = state.postings.indptr
    posting_documents = state.postings.indices
    posting_counts = state.postings.data
    words = state.words
    flipped_joint = state.flipped_joint
    codes = state.labelled_codes
    if source == target or state.documents[source] == 1:
        return np.inf

    # Side 0 is the source class, which loses the row, and side 1 the target, which gains it.
    for side in range(2):
        code = target if side else source
        sign = 1.0 if side else -1.0
        prior_change = np.log1p(sign / state.documents[code])
        smoothed_tokens = state.smoothing_mass + state.tokens[code]
        tokens_change = np.log1p(sign * state.pool_lengths[row] / smoothed_tokens)
        for document in range(len(codes)):
            flipped_joint[side, document] = state.joint[code, document] + prior_change
            if state.labelled_lengths[document] > 0:
                flipped_joint[side, document] -= state.labelled_lengths[document] * tokens_change
        for entry in range(indptr[row], indptr[row + 1]):
            word = np.int64(indices[entry])
            start = word_starts[word]
            stop = word_starts[word + 1]
            if start < stop:
                word_change = np.log(1 + sign * data[entry] / (state.alpha + words[code, word]))
                for posting in range(np.uint64(start), np.uint64(stop)):
                    change = posting_counts[posting] * word_change
                    flipped_joint[side, posting_documents[posting]] += change

    error = 0.0
    for document in range(len(codes)):
        true_joint = state.joint[codes[document], document]
        rival = state.rivals[document]
        for side in range(2):
            code = target if side else source
            if codes[document] == code:
                true_joint = flipped_joint[side, document]
            else:
                rival = _combine_rivals(rival, flipped_joint[side, document], state.log_loss)
        error += _document_loss(rival - true_joint, state.log_loss)
    return error


@subroutine
def _fill_rivals(state: FlipState, source: int, target: int) -> None:
    """Set `state.rivals` to each labelled document's log-probability of being in a wrong class.

    The classes `source` and `target` are left out. The other wrong classes' joint probabilities are
    added up for log-loss, and otherwise the largest is taken. With no such class the value is minus
    infinity.
    """
    for document in range(len(state.labelled_codes)):
        rival = -np.inf
        for code in range(len(state.joint)):
            if code != state.labelled_codes[document] and code != source and code != target:
                rival = _combine_rivals(rival, state.joint[code, document], state.log_loss)
        state.rivals[document] = rival


@subroutine
def _combine_rivals(first: float, second: float, log_loss: bool) -> float:
    """Return two log-probabilities as one: that of their sum for log-loss, or else the larger."""
    if log_loss:
        return log_add(first, second)
    return first if first > second else second


@subroutine
def _document_loss(rival_lead: float, log_loss: bool) -> float:
    """Return the loss of a document whose wrong classes lead its true one by these log-odds.

    That is the log-loss, or else 1 for a mistake or a tie and 0 otherwise.
    """
    if log_loss:
        return log_add(0.0, rival_lead)
    return 1.0 if rival_lead > -LEAST_GAIN else 0.0
