"""Expectation maximisation: the pool joins the labelled counts in proportion to its posteriors."""

import numpy as np

from tnb.core.arrays import Floats
from tnb.learning.bayes.multinomial import likeliest_classes
from tnb.learning.bayes.tally import Tally
from tnb.learning.bayes.transduction import Transduction


class SoftEM(Transduction):
    """A transduction whose rounds train on the pool's class probabilities, not its hard labels.

    `options.labeled_weight` must be positive, and `options.train_weight` plays no part.
    """

    def advance(self) -> None:
        """Run a round of EM, which updates the model and the pool's scores and labels.

        It trains on the labelled documents, `labeled_weight` times over, and on each pool row in
        proportion to its present class probabilities.
        """
        task = self.task
        self.tally = Tally.zeros(self.n_trials, self.n_classes, task.rows.n_columns)
        self.tally.add_documents(task, self.rows, self.codes, self.options.labeled_weight)
        self.tally.add_pool_by_posteriors(task, _posteriors(self.scores))
        self._refit_and_score()
        self.labels = likeliest_classes(self.scores)


def _posteriors(scores: Floats) -> Floats:
    """Turn log-odds against class 0 into probabilities, as trials by classes by documents."""
    n_trials, _, n_documents = scores.shape
    class_zero = np.zeros((n_trials, 1, n_documents))
    log_odds = np.concatenate([class_zero, scores], axis=1)
    posteriors = np.exp(log_odds - log_odds.max(axis=1, keepdims=True))
    posteriors /= posteriors.sum(axis=1, keepdims=True)
    return posteriors
