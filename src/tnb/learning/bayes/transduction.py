"""Transductive naive Bayes, the paper's Figure 2: label the pool, train on it, and relabel."""

from typing import NamedTuple

import numpy as np

from tnb.core.arrays import Floats, Ints
from tnb.kernels.bayes.mixing import mix_log_odds
from tnb.kernels.bayes.task import Task
from tnb.learning.bayes.multinomial import LogOdds, likeliest_classes
from tnb.learning.bayes.tally import Tally


class Options(NamedTuple):
    """The settings of a `Transduction`."""

    # Additive smoothing.
    alpha: float = 1.0
    # Figure 2's TrainWeight: the weight of the labelled model's posterior in the mixture.
    train_weight: float = 0.0
    # The pooled variant: each labelled document joins the pool's counts this many times.
    labeled_weight: float = 0.0
    # Smooth both models over the words of both sets, as scikit-learn would.
    shared_vocabulary: bool = False


class Transduction:
    """The state of transductive naive Bayes in several trials on one pool.

    It starts as plain naive Bayes on the labelled documents, and `advance` runs a round.

    Parameters
    ----------
    task : Task
        The pool, and the labelled documents of all trials.
    rows : ndarray of shape (n_trials, n_labelled)
        Each trial's labelled documents, as rows of the task.
    codes : ndarray of shape (n_trials, n_labelled)
        Their classes.
    n_classes : int
        The number of classes.
    options : Options
        The smoothing, and the part that the labelled documents play in the rounds.

    Attributes
    ----------
    scores : ndarray of shape (n_trials, n_classes - 1, n_pool)
        The pool's present log-odds.
    labels : ndarray of shape (n_trials, n_pool)
        The pool's present classes, on which the next round trains. Callers may change them.
    rounds : ndarray of shape (n_trials,)
        The number of rounds in which each trial could train a model.
    tally : Tally
        The counts of the labelled documents at first, and later those of the pool.
    model : LogOdds
        The latest model.
    labelled_model : LogOdds
        The model of the labelled documents alone. Unless `options.train_weight` is positive, the
        first round overwrites it.
    labelled_scores : ndarray of shape (n_trials, n_classes - 1, n_pool)
        The pool's log-odds under the model of the labelled documents.
    """

    def __init__(
        self, task: Task, rows: Ints, codes: Ints, n_classes: int, options: Options
    ) -> None:
        self.task = task
        self.rows = rows
        self.codes = codes
        self.n_trials = len(rows)
        self.n_classes = n_classes
        self.options = options
        n_words = task.rows.n_columns

        self.tally = Tally.zeros(self.n_trials, n_classes, n_words, self._count_ceiling())
        self.tally.add_documents(task, rows, codes)
        if options.shared_vocabulary:
            self.tally.add_pool_vocabulary(task)
        self.labelled_model = LogOdds.zeros(self.n_trials, n_classes, n_words)
        self.labelled_model.fit(self.tally, options.alpha)
        self.labelled_scores = self.labelled_model.score_pool(task)

        self.model = self.labelled_model
        self.scores = self.labelled_scores
        self.labels = likeliest_classes(self.scores)
        self.rounds = np.zeros(self.n_trials, np.int64)
        # The class in which the tally holds each pool row, once it holds the pool.
        self._counted_as: Ints | None = None

    def advance(self) -> None:
        """Run a round: train on the pool's present labels, and update its scores and labels.

        If `train_weight` is positive, the new posteriors are first mixed with those of the labelled
        documents' model. A trial whose labels leave a class empty keeps its model, and its `rounds`
        stops growing.
        """
        self.count_labels()
        self._refit_and_score()
        mix_posteriors(self.labelled_scores, self.scores, self.options.train_weight, self.rounds)
        self.labels = likeliest_classes(self.scores)

    def count_labels(self) -> None:
        """Bring the tally up to date with the pool's present labels.

        The first call replaces the labelled documents' counts by the pool's.
        """
        if self._counted_as is None:
            self._counted_as = np.zeros_like(self.labels)
            self._switch_to_pool()
        self.tally.move_pool_rows(self.task, self._counted_as, self.labels)

    def _refit_and_score(self) -> None:
        """Refit the models to the tally, and update the pool's `scores`.

        `rounds` grows by one in each trial that could be refitted, which takes a document in every
        class.
        """
        was_refitted = self.model.fit(self.tally, self.options.alpha)
        self.rounds += was_refitted
        self.scores = self.model.score_pool(self.task)

    def _switch_to_pool(self) -> None:
        """Replace the labelled documents' counts by the pool's, with all its rows in class 0.

        The labelled documents stay in the tally `labeled_weight` times over, which may be 0.
        """
        options = self.options
        if options.train_weight > 0:
            # Fitting overwrites `model`, and the mixture needs the labelled one as well.
            self.model = self.labelled_model.copy()
        self.tally.clear()
        # At a weight of 0, the labelled documents add only their words to the vocabulary.
        if options.labeled_weight > 0 or options.shared_vocabulary:
            self.tally.add_documents(self.task, self.rows, self.codes, options.labeled_weight)
        self.tally.add_pool_to_class_zero(self.task)

    def _count_ceiling(self) -> float:
        """Return a bound on any word's count in a class, or infinity if counts may be fractions."""
        weight = self.options.labeled_weight
        if not self.task.whole_numbers or weight % 1 != 0:
            return np.inf
        most_labelled_tokens = self.task.lengths[self.rows].sum(axis=1).max()
        return self.task.pool_totals.max(initial=0) + max(1, weight) * most_labelled_tokens


def mix_posteriors(
    labelled_scores: Floats, scores: Floats, train_weight: float, rounds: Ints
) -> None:
    """Replace `scores` in place by the log-odds of a weighted mean of two models' posteriors.

    Those of `labelled_scores` have the weight `train_weight`, and at 0 nothing changes. Those of
    `scores` have the paper's TestWeight, which is 2 ** (rounds - 1) in each trial.
    """
    if train_weight > 0:
        log_test_weights = (rounds - 1) * np.log(2)
        mix_log_odds(labelled_scores, scores, np.log(train_weight) - log_test_weights)
