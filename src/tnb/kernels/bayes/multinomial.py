"""Multinomial naive Bayes as rainbow computes it, for several trials at once.

P(w|c) = (alpha + n_wc) / (alpha V + n_c), where V counts only the words of the documents that
the model was trained on. Other words are skipped. Scores are log-odds against class 0, so
they have the shape (trials, classes - 1, documents) and never saturate.
"""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from tnb.core.arrays import Floats, Ints
from tnb.kernels.bayes.lanes import empty_weights, multiply
from tnb.kernels.bayes.task import Task
from tnb.kernels.jit import kernel, subroutine

_LARGEST_TABLE = 2**19
_WORDS_PER_TILE = 128


class Tally(NamedTuple):
    """What a model is trained from."""

    words: Any  # trials by classes by words
    tokens: Floats  # trials by classes
    documents: Floats  # trials by classes
    known: Any  # trials by words: which of them are in the vocabulary
    table_size: int  # more than any count, if all are small whole numbers; else 0

    @classmethod
    def empty(cls, n_trials: int, n_classes: int, n_words: int, ceiling: float = np.inf) -> "Tally":
        """Give a ceiling if counts are whole. Small ones get integers and a table of logarithms."""
        size = 2 ** int(ceiling).bit_length() if ceiling < _LARGEST_TABLE else 0
        words = np.zeros((n_trials, n_classes, n_words), np.int32 if size else np.float64)
        per_class = (n_trials, n_classes)
        known = np.zeros((n_trials, n_words), np.bool_)
        return cls(words, np.zeros(per_class), np.zeros(per_class), known, size)

    def clear(self) -> None:
        for part in (self.words, self.tokens, self.documents, self.known):
            part.fill(0)

    def add(self, task: Task, rows: Ints, codes: Ints, weight: float = 1.0) -> None:
        """Add each trial's rows of the task to the classes that codes name."""
        _add(*task.rows[:3], task.lengths, rows, codes, float(weight), *self[:4])

    def add_pool(self, task: Task) -> None:
        """Add the whole pool to class 0, from where `move` takes it."""
        self.words[:, 0, : len(task.pool_totals)] += task.pool_totals.astype(self.words.dtype)
        self.known[:, : len(task.pool_totals)] = True
        self.tokens[:, 0] += task.pool_totals.sum()
        self.documents[:, 0] += task.n_pool

    def move(self, task: Task, counted_as: Ints, labels: Ints) -> None:
        """Move the pool rows whose label changed, and update counted_as."""
        _move(*task.rows[:3], task.lengths, counted_as, labels, *self[:3])


class LogOdds(NamedTuple):
    weights: Floats  # see lanes.empty_weights
    bias: Floats  # trials by (classes - 1)

    @classmethod
    def empty(cls, n_trials: int, n_classes: int, n_words: int) -> "LogOdds":
        weights = empty_weights(n_trials * (n_classes - 1), n_words)
        return cls(weights, np.zeros((n_trials, n_classes - 1)))

    def fit(self, tally: Tally, alpha: float) -> Any:
        """Refit each trial that has documents of every class, and return which those are."""
        trainable = tally.documents.min(axis=1) > 0
        logs = _log_table(alpha, tally.table_size)
        n_known = np.fromiter(map(np.count_nonzero, tally.known), np.int64)
        _fit(*tally[:4], n_known, trainable, float(alpha), logs, np.empty_like(self.bias), *self)
        return trainable

    def score_pool(self, task: Task) -> Floats:
        scores = multiply(task.rows, task.n_pool, self.weights, self.bias.ravel())
        return scores.reshape(*self.bias.shape, task.n_pool)

    def coefficients(self, task: Task, n_columns: int) -> Floats:
        """The first trial's weights as (classes - 1) by the original columns."""
        n_vectors = self.bias.shape[1]
        vectors = self.weights.transpose(0, 2, 1).reshape(-1, len(task.columns) or 1)
        spread = np.zeros((n_vectors, n_columns))
        spread[:, task.columns] = vectors[:n_vectors] if len(task.columns) else 0
        return spread


def likeliest(scores: Floats) -> Ints:
    """Trials by documents: the class with the highest score, or the first of several."""
    if scores.shape[1] == 1:
        return (scores[:, 0] > 0).astype(np.int64)
    return np.where(scores.max(axis=1) > 0, scores.argmax(axis=1) + 1, 0)


@lru_cache(maxsize=8)
def _log_table(alpha: float, size: int) -> Floats:
    logs = np.empty(size)
    _fill_logs(float(alpha), logs)
    return logs


@kernel
def _fill_logs(alpha: float, logs: Floats) -> None:
    for count in range(len(logs)):
        logs[count] = np.log(alpha + count)


@subroutine
def _smoothed_log(count: float, alpha: float) -> float:
    # Moving fractional counts in and out of a class can leave a trace below zero.
    return np.log(alpha + (count if count > 0 else 0.0))


@kernel
def _add(
    indptr: Ints,
    indices: Any,
    data: Floats,
    lengths: Floats,
    rows: Ints,
    codes: Ints,
    weight: float,
    words: Floats,
    tokens: Floats,
    documents: Floats,
    known: Any,
) -> None:
    for trial in range(rows.shape[0]):
        for position in range(rows.shape[1]):
            row, code = rows[trial, position], codes[trial, position]
            for entry in range(np.uint64(indptr[row]), np.uint64(indptr[row + 1])):
                words[trial, code, indices[entry]] += weight * data[entry]
                known[trial, indices[entry]] = True
            tokens[trial, code] += weight * lengths[row]
            documents[trial, code] += weight


@kernel
def _move(
    indptr: Ints,
    indices: Any,
    data: Floats,
    lengths: Floats,
    counted_as: Ints,
    labels: Ints,
    words: Floats,
    tokens: Floats,
    documents: Floats,
) -> None:
    changed = np.empty(labels.shape[1] + 1, np.uint64)
    for trial in range(labels.shape[0]):
        # Listing the rows first, without a branch, spares the processor many wrong guesses.
        n_changed = 0
        for place in range(labels.shape[1]):
            changed[np.uint64(n_changed)] = place
            n_changed += counted_as[trial, place] != labels[trial, place]
        for position in range(n_changed):
            row = changed[position]
            old, new = np.uint64(counted_as[trial, row]), np.uint64(labels[trial, row])
            for entry in range(np.uint64(indptr[row]), np.uint64(indptr[row + np.uint64(1)])):
                word, count = indices[entry], words.dtype.type(data[entry])
                words[trial, old, word] -= count
                words[trial, new, word] += count
            tokens[trial, old] -= lengths[row]
            tokens[trial, new] += lengths[row]
            documents[trial, old] -= 1
            documents[trial, new] += 1
            counted_as[trial, row] = new


@kernel
def _fit(
    words: Any,
    tokens: Floats,
    documents: Floats,
    known: Any,
    n_known: Ints,
    trainable: Any,
    alpha: float,
    logs: Floats,
    shifts: Floats,
    weights: Floats,
    bias: Floats,
) -> None:
    n_trials, n_classes, n_words = words.shape
    lanes = weights.shape[2]
    for trial in range(n_trials):
        mass = alpha * n_known[trial]
        for code in range(1, n_classes if trainable[trial] else 0):
            shift = _smoothed_log(tokens[trial, 0], mass) - _smoothed_log(tokens[trial, code], mass)
            shifts[trial, code - 1] = shift
            bias[trial, code - 1] = np.log(documents[trial, code] / documents[trial, 0])
    # A tile of weights stays in the fastest cache while each lane is written into it.
    for start in range(0, n_words, _WORDS_PER_TILE):
        stop = start + _WORDS_PER_TILE if start + _WORDS_PER_TILE < n_words else n_words
        for trial in range(n_trials):
            for code in range(1, n_classes if trainable[trial] else 0):
                vector = trial * (n_classes - 1) + code - 1
                block, lane = np.uint64(vector // lanes), np.uint64(vector % lanes)
                shift = shifts[trial, code - 1]
                # Two loops, because a call to log, even one never made, slows the first by half.
                for word in range(np.uint64(start), np.uint64(stop if len(logs) else start)):
                    weight = 0.0
                    if known[trial, word]:
                        inside = logs[np.uint32(words[trial, code, word])]
                        weight = inside - logs[np.uint32(words[trial, 0, word])] + shift
                    weights[block, word, lane] = weight
                for word in range(np.uint64(start), np.uint64(start if len(logs) else stop)):
                    weight = 0.0
                    if known[trial, word]:
                        inside = _smoothed_log(words[trial, code, word], alpha)
                        weight = inside - _smoothed_log(words[trial, 0, word], alpha) + shift
                    weights[block, word, lane] = weight
