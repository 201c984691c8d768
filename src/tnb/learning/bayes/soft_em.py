"""Expectation maximisation: the pool joins the labelled counts in proportion to its posteriors."""

from typing import Any

import numpy as np

from tnb.core.arrays import Floats, Ints
from tnb.kernels.bayes.multinomial import Tally, likeliest
from tnb.kernels.jit import kernel
from tnb.learning.bayes.transduction import Transduction


class SoftEM(Transduction):
    """`options.labeled_weight` must be positive; `train_weight` plays no part."""

    def advance(self) -> None:
        task = self.task
        self.tally = Tally.empty(*self.shape)
        self.tally.add(task, self.rows, self.codes, self.options.labeled_weight)
        self.tally.known[:, : len(task.pool_totals)] = True
        scores = np.concatenate([np.zeros((len(self.rows), 1, task.n_pool)), self.scores], axis=1)
        posteriors = np.exp(scores - scores.max(axis=1, keepdims=True))
        posteriors /= posteriors.sum(axis=1, keepdims=True)
        _add_shares(*task.rows[:3], task.lengths, posteriors, *self.tally[:3])
        self.rounds += self.model.fit(self.tally, self.options.alpha)
        self.scores = self.model.score_pool(task)
        self.labels = likeliest(self.scores)


@kernel
def _add_shares(
    indptr: Ints,
    indices: Any,
    data: Floats,
    lengths: Floats,
    posteriors: Floats,
    words: Floats,
    tokens: Floats,
    documents: Floats,
) -> None:
    n_trials, n_classes, n_rows = posteriors.shape
    for trial in range(n_trials):
        for code in range(n_classes):
            for row in range(n_rows):
                share = posteriors[trial, code, row]
                # Most posteriors are so small that adding them would change no weight.
                if share < 1e-20:
                    continue
                for entry in range(np.uint64(indptr[row]), np.uint64(indptr[row + 1])):
                    words[trial, code, indices[entry]] += share * data[entry]
                tokens[trial, code] += share * lengths[row]
                documents[trial, code] += share
