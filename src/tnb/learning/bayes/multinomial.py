"""Multinomial naive Bayes as rainbow, the paper's tool, computes it.

P(w|c) = (alpha + n_wc) / (alpha V + n_c), where V counts only the words of the documents that
the model was trained on. Other words are skipped.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tnb.core.arrays import Bools, Floats, Ints
from tnb.kernels.bayes.lanes import interleaved_zeros, multiply_rows
from tnb.kernels.bayes.multinomial import fill_log_odds, fill_log_table
from tnb.kernels.bayes.task import Task
from tnb.learning.bayes.tally import Tally


class LogOdds(NamedTuple):
    """Each trial's naive Bayes model, as linear log-odds of each later class against class 0."""

    weights: Floats  # a vector for each trial and later class, laid out by `interleaved_zeros`
    bias: Floats  # trials by (classes - 1)

    @classmethod
    def zeros(cls, n_trials: int, n_classes: int, n_words: int) -> "LogOdds":
        """Return models whose weights and biases are all zero, ready for `fit`."""
        return cls(
            weights=interleaved_zeros(n_trials * (n_classes - 1), n_words),
            bias=np.zeros((n_trials, n_classes - 1)),
        )

    def copy(self) -> "LogOdds":
        """Return a copy of the models, whose weights are aligned in memory as these are."""
        weights = interleaved_zeros(n_vectors=self.bias.size, n_columns=self.weights.shape[1])
        weights[:] = self.weights
        return LogOdds(weights, self.bias.copy())

    def fit(self, tally: Tally, alpha: float) -> Bools:
        """Refit each trial's model in place, from the tally's counts with the smoothing `alpha`.

        A trial in which a class has no documents keeps its old model. Returns a mask of the trials
        that were refitted.
        """
        trainable = tally.documents.min(axis=1) > 0
        fill_log_odds(
            words=tally.words,
            tokens=tally.tokens,
            documents=tally.documents,
            known=tally.known,
            n_known=np.fromiter(map(np.count_nonzero, tally.known), np.int64),
            trainable=trainable,
            alpha=float(alpha),
            log_table=_log_table(alpha, tally.log_table_size),
            shifts=np.empty_like(self.bias),
            weights=self.weights,
            bias=self.bias,
        )
        return trainable

    def score_pool(self, task: Task) -> Floats:
        """Return the log-odds of the pool's rows, as trials by (classes - 1) by rows."""
        n_trials, n_contrasts = self.bias.shape
        scores = multiply_rows(task.rows, task.n_pool, self.weights, self.bias.ravel())
        return scores.reshape(n_trials, n_contrasts, task.n_pool)

    def coefficients(self, task: Task, n_columns: int) -> Floats:
        """Return each word's weight in the log-odds of each later class against class 0.

        The shape is (classes - 1, n_columns), without the bias. Of several trials (choices of
        labelled documents), these are the first one's. A column that is not in `task.columns` gets
        0.
        """
        n_contrasts = self.bias.shape[1]
        n_words = len(task.columns)
        coefficients = np.zeros((n_contrasts, n_columns))
        if n_words:
            vectors = self.weights.transpose(0, 2, 1).reshape(-1, n_words)
            coefficients[:, task.columns] = vectors[:n_contrasts]
        return coefficients


def likeliest_classes(scores: Floats) -> Ints:
    """Return the code of each document's likeliest class, as trials by documents.

    `scores` are log-odds against class 0. Of several equally likely classes the first wins.
    """
    n_contrasts = scores.shape[1]
    if n_contrasts == 1:
        return (scores[:, 0] > 0).astype(np.int64)
    beats_class_zero = scores.max(axis=1) > 0
    return np.where(beats_class_zero, scores.argmax(axis=1) + 1, 0)


@lru_cache(maxsize=8)
def _log_table(alpha: float, size: int) -> Floats:
    """Return log(alpha + count) for each whole count below `size`."""
    log_table = np.empty(size)
    fill_log_table(float(alpha), log_table)
    return log_table
