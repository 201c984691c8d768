"""The paper's classifiers: transductive naive Bayes and its error-minimising variant."""

import warnings
from abc import abstractmethod
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from tnb.core.arrays import Floats, Ints, SparseRows
from tnb.core.errors import check_choice
from tnb.core.messages import Message, Numbered
from tnb.kernels.bayes.task import gather_task
from tnb.learning.bayes.error_minimizing import MAX_FLIPS, advance_with_flips, finish
from tnb.learning.bayes.soft_em import SoftEM
from tnb.learning.bayes.transduction import Options, Transduction, mix
from tnb.models.base import ProbabilisticClassifier, TransductiveClassifier, check_number
from tnb.models.labels import UNLABELED


class _NaiveBayesLoop(ProbabilisticClassifier, TransductiveClassifier):
    n_iter: int
    train_weight: float
    alpha: float

    @abstractmethod
    def _plan(self) -> tuple[type[Transduction], Options]:
        """Check the subclass's own parameters, and say which loop they call for."""

    @abstractmethod
    def _iterate(self, state: Transduction, n_rounds: int) -> int:
        """Run the rounds, and return how many of them could train a model."""

    def _fit(self, X: Any, codes: Ints) -> Ints:
        check_number("n_iter", self.n_iter, whole=True)
        check_number("train_weight", self.train_weight)
        check_number("alpha", self.alpha, strict=True)
        loop, options = self._plan()
        labelled = np.flatnonzero(codes != UNLABELED)
        task = gather_task(SparseRows.from_csr(X), np.flatnonzero(codes == UNLABELED), labelled)
        rows = task.n_pool + np.arange(len(labelled))
        state = loop(task, rows[None], codes[labelled][None], len(self.classes_), options)
        wanted = self.n_iter if task.n_pool else 0
        self.n_rounds_ = self._iterate(state, wanted)
        self.stopped_early_ = self.n_rounds_ < wanted
        if self.stopped_early_:
            empty = Numbered("class", self.classes_[state.tally.documents[0].argmin()].item())
            kept = f", so the model from {self.n_rounds_} of {wanted} rounds is kept."
            message = Message("No unlabelled row was given to class ", empty, kept)
            warnings.warn(message, ConvergenceWarning, stacklevel=3)
        self.coef_ = state.model.coefficients(task, X.shape[1])
        self.intercept_ = state.model.bias[0]
        self.n_mixed_ = int(state.rounds[0]) if options.train_weight > 0 else 0
        self.labeled_coef_ = self.labeled_intercept_ = None
        if self.n_mixed_:
            self.labeled_coef_ = state.labelled_model.coefficients(task, X.shape[1])
            self.labeled_intercept_ = state.labelled_model.bias[0]
        return state.labels[0]

    def _class_scores(self, X: Any) -> Floats:
        def log_odds(coef: Any, intercept: Any) -> Floats:
            return np.ascontiguousarray((X @ coef.T + intercept).T)[None]

        scores = log_odds(self.coef_, self.intercept_)
        if self.n_mixed_:
            labelled = log_odds(self.labeled_coef_, self.labeled_intercept_)
            mix(labelled, scores, self.train_weight, np.array([self.n_mixed_]))
        return np.column_stack([np.zeros(X.shape[0]), scores[0].T])


class TransductiveNB(_NaiveBayesLoop):
    """Naive Bayes that labels the unlabelled rows, trains on those labels, and relabels.

    Parameters
    ----------
    n_iter : rounds of relabelling. 0 is plain multinomial naive Bayes.
    train_weight : the weight of the labelled rows' posterior in the mixture. The weight of the
        other starts at 1 and doubles each round. Only `combine="mixture"` uses it.
    combine : "mixture" is the paper's loop. "pooled" trains one model on both kinds of row, and
        "em" does so with soft labels.
    labeled_weight : with "pooled" and "em", how many unlabelled rows a labelled one counts for.
    alpha : additive smoothing.
    unlabeled : the label that marks an unlabelled row, besides None and NaN.

    Attributes
    ----------
    transduction_ : a label for every row of X.
    n_rounds_, stopped_early_ : the rounds run, and whether an empty class ended them.
    coef_, intercept_ : the last model's log-odds of each later class against `classes_[0]`.

    >>> TransductiveNB().fit([[3, 0], [0, 3], [2, 1], [1, 2]], [0, 1, -1, -1]).transduction_
    array([0, 1, 0, 1])
    """

    def __init__(
        self,
        n_iter: int = 1,
        train_weight: float = 0.0,
        *,
        combine: str = "mixture",
        labeled_weight: float = 1.0,
        alpha: float = 1.0,
        unlabeled: Any = -1,
    ) -> None:
        self.n_iter = n_iter
        self.train_weight = train_weight
        self.combine = combine
        self.labeled_weight = labeled_weight
        self.alpha = alpha
        self.unlabeled = unlabeled

    def _plan(self) -> tuple[type[Transduction], Options]:
        check_choice("combine", self.combine, ["mixture", "pooled", "em"])
        check_number("labeled_weight", self.labeled_weight, strict=True)
        if self.combine == "mixture":
            return Transduction, Options(self.alpha, self.train_weight)
        loop = SoftEM if self.combine == "em" else Transduction
        return loop, Options(self.alpha, labeled_weight=self.labeled_weight)

    def _iterate(self, state: Transduction, n_rounds: int) -> int:
        for _ in range(n_rounds):
            state.advance()
        return int(state.rounds[0])


class ErrorMinimizingNB(_NaiveBayesLoop):
    """TransductiveNB that, after each round, flips labels to lower the error on labelled rows.

    `transduction_` holds the labels after the last flip. Scores and `predict` come from a model
    trained on those labels, so without flips they equal TransductiveNB's after one more round.

    Parameters
    ----------
    n_iter, train_weight, alpha, unlabeled : as in TransductiveNB.
    error : "count" of misclassified labelled rows, which is often zero already, or "logloss".
    max_flips : the most flips in one round.

    Attributes
    ----------
    n_flips_ : the flips made in each round.
    errors_ : rounds by 2; the error before and after each round's flips.

    >>> ErrorMinimizingNB().fit([[3, 0], [0, 3], [2, 1], [1, 2]], [0, 1, -1, -1]).transduction_
    array([0, 1, 0, 1])
    """

    def __init__(
        self,
        n_iter: int = 1,
        train_weight: float = 0.0,
        *,
        error: str = "count",
        max_flips: int = MAX_FLIPS,
        alpha: float = 1.0,
        unlabeled: Any = -1,
    ) -> None:
        self.n_iter = n_iter
        self.train_weight = train_weight
        self.error = error
        self.max_flips = max_flips
        self.alpha = alpha
        self.unlabeled = unlabeled

    def _plan(self) -> tuple[type[Transduction], Options]:
        check_choice("error", self.error, ["count", "logloss"])
        check_number("max_flips", self.max_flips, whole=True)
        return Transduction, Options(self.alpha, self.train_weight)

    def _iterate(self, state: Transduction, n_rounds: int) -> int:
        log_loss = self.error == "logloss"
        flips = [advance_with_flips(state, log_loss, self.max_flips)[0] for _ in range(n_rounds)]
        self.n_flips_ = np.array([flip.made for flip in flips], dtype=np.int64)
        self.errors_ = np.array([flip[1:] for flip in flips]).reshape(-1, 2)
        completed = int(state.rounds[0])
        if completed:
            finish(state)
        return completed
