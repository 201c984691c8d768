"""The loop of the paper's Figure 2, over the naive Bayes kernels."""

from typing import NamedTuple

import numpy as np

from tnb.core.arrays import Floats, Ints
from tnb.kernels.bayes.multinomial import LogOdds, Tally, likeliest
from tnb.kernels.bayes.task import Task
from tnb.kernels.jit import kernel, subroutine


class Options(NamedTuple):
    alpha: float = 1.0
    # Figure 2's TrainWeight: the weight of the labelled model's posterior in the mixture.
    train_weight: float = 0.0
    # The pooled variant: each labelled document joins the pool's counts this many times.
    labeled_weight: float = 0.0
    # Smooth both models over the words of both sets, as scikit-learn would.
    shared_vocabulary: bool = False


class Transduction:
    """Several trials on one pool. It starts as plain naive Bayes; `advance` runs a round.

    `rows` and `codes` are trials by labelled documents; rows are positions in the task.
    """

    def __init__(
        self, task: Task, rows: Ints, codes: Ints, n_classes: int, options: Options
    ) -> None:
        self.task, self.rows, self.codes, self.options = task, rows, codes, options
        self.shape = (len(rows), n_classes, task.rows.n_columns)
        weight = options.labeled_weight
        ceiling = task.pool_totals.max(initial=0) + max(1, weight) * task.lengths[rows].sum(1).max()
        whole = task.whole_numbers and weight % 1 == 0
        self.tally = Tally.empty(*self.shape, ceiling if whole else np.inf)
        self.tally.add(task, rows, codes)
        if options.shared_vocabulary:
            self.tally.known[:, : len(task.pool_totals)] = True
        self.model = self.labelled_model = LogOdds.empty(*self.shape)
        self.model.fit(self.tally, options.alpha)
        self.scores = self.labelled_scores = self.model.score_pool(task)
        self.labels = likeliest(self.scores)
        self.rounds = np.zeros(len(rows), np.int64)
        self._counted_as: Ints | None = None

    def advance(self) -> None:
        """Train on the pool's labels, mix and relabel.

        A trial whose labels leave a class empty keeps its model, and its `rounds` stops growing.
        """
        self.count_labels()
        self.rounds += self.model.fit(self.tally, self.options.alpha)
        self.scores = self.model.score_pool(self.task)
        mix(self.labelled_scores, self.scores, self.options.train_weight, self.rounds)
        self.labels = likeliest(self.scores)

    def count_labels(self) -> None:
        """Make the tally describe the pool under its present labels."""
        if self._counted_as is None:
            self._counted_as = np.zeros_like(self.labels)
            self._start_on_pool()
        self.tally.move(self.task, self._counted_as, self.labels)

    def _start_on_pool(self) -> None:
        options = self.options
        if options.train_weight > 0:
            self.model = LogOdds.empty(*self.shape)
            self.model.weights[:], self.model.bias[:] = self.labelled_model
        self.tally.clear()
        if options.labeled_weight > 0 or options.shared_vocabulary:
            self.tally.add(self.task, self.rows, self.codes, options.labeled_weight)
        self.tally.add_pool(self.task)


def mix(labelled_scores: Floats, scores: Floats, train_weight: float, rounds: Ints) -> None:
    """Replace scores by those of the mixed posterior. TestWeight is 2 ** (rounds - 1)."""
    if train_weight > 0:
        _mix(labelled_scores, scores, np.log(train_weight) - (rounds - 1) * np.log(2))


@subroutine
def log_add(first: float, second: float) -> float:
    """log(exp(first) + exp(second)). A term 40 nats below the other is lost to rounding."""
    high, low = (first, second) if first > second else (second, first)
    return high + np.log1p(np.exp(low - high)) if low > high - 40 else high


@kernel
def _mix(labelled: Floats, scores: Floats, log_ratios: Floats) -> None:
    n_trials, n_contrasts, n_rows = scores.shape
    for trial in range(n_trials):
        for row in range(n_rows):
            labelled_total = pool_total = 0.0
            for contrast in range(n_contrasts):
                labelled_total = log_add(labelled_total, labelled[trial, contrast, row])
                pool_total = log_add(pool_total, scores[trial, contrast, row])
            labelled_shift = log_ratios[trial] - labelled_total
            class_zero = log_add(labelled_shift, -pool_total)
            for contrast in range(n_contrasts):
                from_labelled = labelled[trial, contrast, row] + labelled_shift
                from_pool = scores[trial, contrast, row] - pool_total
                scores[trial, contrast, row] = log_add(from_labelled, from_pool) - class_zero
