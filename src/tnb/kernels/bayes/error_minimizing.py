"""The paper's Figure 6: after each round, flip pool labels while a flip lowers Error.

Error is measured on the labelled documents, under the model trained on the pool. A flip is
scored from the counts that it would change, without retraining.
"""

from typing import Any, NamedTuple

import numpy as np

from tnb.kernels.bayes.transduction import Transduction, log_add
from tnb.kernels.jit import kernel, subroutine
from tnb.kernels.rows import Floats, Ints

# Smaller gains in log-loss are rounding noise.
_LEAST_GAIN = 1e-9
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
    return [_Search(state, trial, log_loss).run(max_flips) for trial in trials]


def finish(state: Transduction) -> None:
    """Figure 6 returns only labels. For scores, train on them: that model has the least Error."""
    labels = state.labels
    state.advance()
    state.labels = labels


class _Search:
    """One trial's greedy search: rank all flips by gain, then take each that still gains."""

    def __init__(self, state: Transduction, trial: int, log_loss: bool) -> None:
        self.state, self.trial, self.log_loss = state, trial, log_loss
        task = state.task
        self.labelled = task.rows.to_csr()[state.rows[trial]][:, : len(task.pool_totals)]
        by_word = self.labelled.tocsc()
        self.postings = by_word.indptr.astype(np.int64), by_word.indices.astype(np.int64)
        self.posting_counts = by_word.data
        self.lengths = np.asarray(self.labelled.sum(axis=1)).ravel()
        self.shared_words = np.flatnonzero(np.diff(by_word.indptr))
        self.labelled = self.labelled[:, self.shared_words]
        self.mass = state.options.alpha * len(task.pool_totals)

    def run(self, max_flips: int) -> Flips:
        labels, documents = self.state.labels[self.trial], self.state.tally.documents[self.trial]
        if documents.min() == 0:
            return Flips(0, np.nan, np.nan)
        self._refresh()
        start, count = self.error, 0
        while count < max_flips and self.error > _LEAST_GAIN:
            count_before = count
            for row, target in self._improving_flips():
                if self._errors(np.array([row]), target)[0] < self.error - _LEAST_GAIN:
                    labels[row] = target
                    self.state.count_labels()
                    self._refresh()
                    count += 1
                if count == max_flips or self.error <= _LEAST_GAIN:
                    break
            if count == count_before:
                break
        return Flips(count, start, self.error)

    def _refresh(self) -> None:
        """Recompute the labelled documents' joint log-probabilities, and Error."""
        words, tokens, documents = (part[self.trial] for part in self.state.tally[:3])
        logs = np.log(self.state.options.alpha + np.maximum(words[:, self.shared_words], 0))
        totals = np.log(np.maximum(self.mass + tokens, np.finfo(float).tiny))
        self.joint = self.labelled @ logs.T - np.outer(self.lengths, totals) + np.log(documents)
        codes = self.state.codes[self.trial]
        own = self.joint[np.arange(len(codes)), codes]
        margins = self._strongest_rivals() - own
        losses = np.logaddexp(0, margins) if self.log_loss else margins > -_LEAST_GAIN
        self.error = float(losses.sum())
        self._arguments: dict[tuple[int, int], Any] = {}

    def _strongest_rivals(self, *without: int) -> Floats:
        codes = self.state.codes[self.trial]
        rivals = self.joint.copy()
        rivals[np.arange(len(codes)), codes] = -np.inf
        rivals[:, list(without)] = -np.inf
        return np.logaddexp.reduce(rivals, axis=1) if self.log_loss else rivals.max(axis=1)

    def _improving_flips(self) -> Ints:
        """Pairs of row and new label, best first."""
        labels, n_classes = self.state.labels[self.trial], self.joint.shape[1]
        errors = np.empty((len(labels), n_classes))
        for source in range(n_classes):
            rows = np.flatnonzero(labels == source)
            for target in range(n_classes):
                errors[rows, target] = self._errors(rows, target)
        improving = errors < self.error - _LEAST_GAIN
        return np.argwhere(improving)[np.argsort(errors[improving], kind="stable")]

    def _errors(self, rows: Ints, target: int) -> Floats:
        """Error after moving each of these rows, which share a label, alone to target."""
        errors = np.empty(len(rows))
        pair = int(self.state.labels[self.trial, rows[0]]), int(target)
        if pair[0] == target or self.state.tally.documents[self.trial, pair[0]] == 1:
            return np.full(len(rows), np.inf)
        if pair not in self._arguments:
            self._arguments[pair] = self._kernel_arguments(pair)
        arguments: Any = (*self._arguments[pair], rows, errors)
        _flip_errors(*arguments)
        return errors

    def _kernel_arguments(self, pair: tuple[int, int]) -> tuple[Any, ...]:
        state = self.state
        words, tokens, documents = (part[self.trial] for part in state.tally[:3])
        return (
            (*state.task.rows[:3], state.task.lengths),
            (*self.postings, self.posting_counts, self.lengths, state.codes[self.trial]),
            (words, self.mass + tokens, documents, float(state.options.alpha)),
            *(self.joint, self._strongest_rivals(*pair), np.array(pair), self.log_loss),
            np.empty((2, len(self.lengths))),
        )


@subroutine
def _stronger(first: float, second: float, log_loss: bool) -> float:
    if log_loss:
        return log_add(first, second)
    return first if first > second else second


@kernel
def _flip_errors(
    pool: Any,
    labelled: Any,
    model: Any,
    joint: Floats,
    other_rivals: Floats,
    pair: Ints,
    log_loss: bool,
    moved: Floats,
    rows: Ints,
    errors: Floats,
) -> None:
    indptr, indices, data, pool_lengths = pool
    starts, holders, held, lengths, codes = labelled
    words, denominators, documents, alpha = model
    for position in range(len(rows)):
        row = rows[position]
        for side in range(2):
            code, sign = pair[side], 2.0 * side - 1.0
            prior = np.log1p(sign / documents[code])
            per_token = np.log1p(sign * pool_lengths[row] / denominators[code])
            for document in range(len(codes)):
                moved[side, document] = joint[document, code] + prior
                if lengths[document] > 0:
                    moved[side, document] -= lengths[document] * per_token
            for entry in range(indptr[row], indptr[row + 1]):
                word = np.int64(indices[entry])
                if starts[word] < starts[word + 1]:
                    change = np.log(1 + sign * data[entry] / (alpha + words[code, word]))
                    for posting in range(starts[word], starts[word + 1]):
                        moved[side, holders[posting]] += held[posting] * change
        error = 0.0
        for document in range(len(codes)):
            own, rival = joint[document, codes[document]], other_rivals[document]
            for side in range(2):
                if pair[side] == codes[document]:
                    own = moved[side, document]
                else:
                    rival = _stronger(rival, moved[side, document], log_loss)
            if log_loss:
                error += log_add(0.0, rival - own)
            elif rival - own > -_LEAST_GAIN:
                error += 1.0
        errors[position] = error
