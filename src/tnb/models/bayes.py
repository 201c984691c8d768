"""The paper's classifiers: transductive naive Bayes and its error-minimising variant."""

import warnings
from abc import abstractmethod

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning

from tnb.core.arrays import UNLABELED, Floats, Ints, SparseRows
from tnb.core.errors import check_choice
from tnb.core.messages import ClassOrColumn, Message
from tnb.io.argument_types import Label
from tnb.kernels.bayes.task import gather_task
from tnb.learning.bayes.error_minimizing import (
    MAX_FLIPS,
    advance_with_flips,
    refit_to_flipped_labels,
)
from tnb.learning.bayes.soft_em import SoftEM
from tnb.learning.bayes.transduction import Options, Transduction, mix_posteriors
from tnb.models.base import ProbabilisticClassifier, TransductiveClassifier
from tnb.models.validation import MatrixLike, check_number

# The loop runs many trials at once, along the first axis of its arrays. A fit is a single trial.
_ONLY_TRIAL = 0


class _BaseTransductiveNB(ProbabilisticClassifier[MatrixLike], TransductiveClassifier):
    """Base class of naive Bayes that is retrained, round by round, on its own predictions."""

    n_iter: int
    train_weight: float
    alpha: float

    @abstractmethod
    def _choose_loop(self) -> tuple[type[Transduction], Options]:
        """Check the subclass's parameters, and return the relabelling loop's class and options."""

    @abstractmethod
    def _run_rounds(self, loop: Transduction, n_rounds: int) -> int:
        """Run the rounds of relabelling, and return how many of them could train a model."""

    def _fit_counts(self, counts: sparse.csr_matrix, codes: Ints) -> Ints:
        """Relabel round by round, store the last model, and return the unlabelled rows' codes.

        It warns if the rounds end early because a class got no unlabelled row.
        """
        check_number("n_iter", self.n_iter, whole=True)
        check_number("train_weight", self.train_weight)
        check_number("alpha", self.alpha, exclusive=True)
        loop = self._start_loop(counts, codes)
        n_wanted = self.n_iter if loop.task.n_pool else 0
        self.n_rounds_ = self._run_rounds(loop, n_wanted)
        self.stopped_early_ = self.n_rounds_ < n_wanted
        if self.stopped_early_:
            self._warn_of_empty_class(loop)
        self._store_models(loop, n_words=counts.shape[1])
        return loop.labels[_ONLY_TRIAL]

    def _start_loop(self, counts: sparse.csr_matrix, codes: Ints) -> Transduction:
        """Fit naive Bayes to the labelled rows, and return the relabelling loop that it starts."""
        loop_class, options = self._choose_loop()
        labelled_rows = np.flatnonzero(codes != UNLABELED)
        unlabelled_rows = np.flatnonzero(codes == UNLABELED)
        task = gather_task(SparseRows.from_csr(counts), unlabelled_rows, labelled_rows)
        # In the task, the labelled rows follow the unlabelled ones.
        positions = task.n_pool + np.arange(len(labelled_rows))
        return loop_class(
            task=task,
            rows=positions[np.newaxis],
            codes=codes[labelled_rows][np.newaxis],
            n_classes=len(self.classes_),
            options=options,
        )

    def _warn_of_empty_class(self, loop: Transduction) -> None:
        """Warn the caller of `fit` that the rounds ended because a class got no unlabelled row."""
        empty_class = self.classes_[loop.tally.documents[_ONLY_TRIAL].argmin()].item()
        message = Message(
            "No unlabelled row was given to class ",
            ClassOrColumn("class", empty_class),
            f", so the model from {self.n_rounds_} of {self.n_iter} rounds is kept.",
        )
        warnings.warn(message, ConvergenceWarning, stacklevel=4)

    def _store_models(self, loop: Transduction, n_words: int) -> None:
        """Store the loop's last model as fitted attributes.

        The model of the labelled rows is stored too if scores are a mixture of the two, and else is
        None.
        """
        self.coef_ = loop.model.coefficients(loop.task, n_words)
        self.intercept_ = loop.model.bias[_ONLY_TRIAL]
        self.n_mixed_ = int(loop.rounds[_ONLY_TRIAL]) if loop.options.train_weight > 0 else 0
        self.labeled_coef_: Floats | None = None
        self.labeled_intercept_: Floats | None = None
        if self.n_mixed_:
            self.labeled_coef_ = loop.labelled_model.coefficients(loop.task, n_words)
            self.labeled_intercept_ = loop.labelled_model.bias[_ONLY_TRIAL]

    def _score_counts(self, counts: sparse.csr_matrix) -> Floats:
        """Return each class's log-odds against the first class, as rows by classes."""
        log_odds = _log_odds_as_trial(counts, self.coef_, self.intercept_)
        if self.labeled_coef_ is not None and self.labeled_intercept_ is not None:
            by_labelled = _log_odds_as_trial(counts, self.labeled_coef_, self.labeled_intercept_)
            mix_posteriors(
                by_labelled, log_odds, self.train_weight, np.array([self.n_mixed_])
            )  # in place
        first_class = np.zeros(counts.shape[0])
        return np.column_stack([first_class, log_odds[_ONLY_TRIAL].T])


class TransductiveNB(_BaseTransductiveNB):
    """Naive Bayes that labels the unlabelled rows, trains on those labels, and relabels.

    X holds word counts.

    Parameters
    ----------
    n_iter : int, default=1
        The rounds of relabelling. 0 is plain multinomial naive Bayes.
    train_weight : float, default=0.0
        The weight, in the mixture of two posteriors, of the model of the labelled rows. That of
        the model of the unlabelled rows starts at 1 and doubles each round. Only
        `combine="mixture"` uses it.
    combine : {"mixture", "pooled", "em"}, default="mixture"
        How the two kinds of row are combined. "mixture" is the paper's loop, with a model for
        each. "pooled" trains one model on both, and "em" does so with soft labels.
    labeled_weight : float, default=1.0
        With "pooled" and "em", how many unlabelled rows a labelled one counts for. Above 0.
    alpha : float, default=1.0
        Additive smoothing: the count added to every word in every class. Above 0.
    unlabeled : int, float, str or None, default=-1
        The label that marks an unlabelled row, besides None, NaN and "". None makes -1 a class.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
        The classes, sorted.
    transduction_ : ndarray of shape (n_samples,)
        A label for every row of the fit: its own if it had one, and else the predicted one.
    n_rounds_ : int
        The rounds that trained a model. 0 if no row is unlabelled.
    stopped_early_ : bool
        Whether the rounds ended because a class got no unlabelled row. If so, `fit` warns.
    coef_ : ndarray of shape (n_classes - 1, n_features)
        Each word's weight in the last model's log-odds of each later class against `classes_[0]`.
    intercept_ : ndarray of shape (n_classes - 1,)
        The constant in those log-odds.
    n_mixed_ : int
        The number of the last model trained, which sets its weight in the mixture. 0 if scores
        are no mixture, as with `train_weight=0`.
    labeled_coef_ : ndarray of shape (n_classes - 1, n_features) or None
        `coef_` for the model of the labelled rows, or None if scores are no mixture.
    labeled_intercept_ : ndarray of shape (n_classes - 1,) or None
        `intercept_` for the model of the labelled rows, or None if scores are no mixture.
    n_features_in_ : int
        The number of columns in the fit.
    feature_names_in_ : ndarray of shape (n_features,)
        The names of those columns. Set only if X was a data frame whose names are all strings.

    Examples
    --------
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
        unlabeled: Label | None = -1,
    ) -> None:
        self.n_iter = n_iter
        self.train_weight = train_weight
        self.combine = combine
        self.labeled_weight = labeled_weight
        self.alpha = alpha
        self.unlabeled = unlabeled

    def _choose_loop(self) -> tuple[type[Transduction], Options]:
        """Return the class and options of the relabelling loop that `combine` selects."""
        check_choice("combine", self.combine, ["mixture", "pooled", "em"])
        check_number("labeled_weight", self.labeled_weight, exclusive=True)
        if self.combine == "mixture":
            return Transduction, Options(alpha=self.alpha, train_weight=self.train_weight)
        loop_class = SoftEM if self.combine == "em" else Transduction
        return loop_class, Options(alpha=self.alpha, labeled_weight=self.labeled_weight)

    def _run_rounds(self, loop: Transduction, n_rounds: int) -> int:
        """Retrain and relabel `n_rounds` times, and return how many rounds could train a model."""
        for _ in range(n_rounds):
            loop.advance()
        return int(loop.rounds[_ONLY_TRIAL])


class ErrorMinimizingNB(_BaseTransductiveNB):
    """TransductiveNB that, after each round, flips labels to lower the error on labelled rows.

    X holds word counts. Scores and `predict` come from a model trained on the labels after the
    last flip, so without flips they equal TransductiveNB's after one more round.

    Parameters
    ----------
    n_iter : int, default=1
        The rounds of relabelling and flipping. 0 is plain multinomial naive Bayes.
    train_weight : float, default=0.0
        The weight, in the mixture of two posteriors, of the model of the labelled rows. That of
        the model of the unlabelled rows starts at 1 and doubles each round.
    error : {"count", "logloss"}, default="count"
        What a flip must lower: the count of misclassified labelled rows, which is often zero
        already, or their log-loss.
    max_flips : int, default=100
        The most flips in one round.
    alpha : float, default=1.0
        Additive smoothing: the count added to every word in every class. Above 0.
    unlabeled : int, float, str or None, default=-1
        The label that marks an unlabelled row, besides None, NaN and "". None makes -1 a class.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
        The classes, sorted.
    transduction_ : ndarray of shape (n_samples,)
        A label for every row of the fit: its own if it had one, and else that after the last flip.
    n_flips_ : ndarray of shape (n_iter,)
        The flips made in each round. Empty if no row is unlabelled.
    errors_ : ndarray of shape (n_iter, 2)
        The error before and after each round's flips. Empty if no row is unlabelled.
    n_rounds_ : int
        The rounds that trained a model. 0 if no row is unlabelled.
    stopped_early_ : bool
        Whether the rounds ended because a class got no unlabelled row. If so, `fit` warns.
    coef_ : ndarray of shape (n_classes - 1, n_features)
        Each word's weight in the last model's log-odds of each later class against `classes_[0]`.
    intercept_ : ndarray of shape (n_classes - 1,)
        The constant in those log-odds.
    n_mixed_ : int
        The number of the last model trained, which sets its weight in the mixture. 0 if scores
        are no mixture, as with `train_weight=0`.
    labeled_coef_ : ndarray of shape (n_classes - 1, n_features) or None
        `coef_` for the model of the labelled rows, or None if scores are no mixture.
    labeled_intercept_ : ndarray of shape (n_classes - 1,) or None
        `intercept_` for the model of the labelled rows, or None if scores are no mixture.
    n_features_in_ : int
        The number of columns in the fit.
    feature_names_in_ : ndarray of shape (n_features,)
        The names of those columns. Set only if X was a data frame whose names are all strings.

    Examples
    --------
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
        unlabeled: Label | None = -1,
    ) -> None:
        self.n_iter = n_iter
        self.train_weight = train_weight
        self.error = error
        self.max_flips = max_flips
        self.alpha = alpha
        self.unlabeled = unlabeled

    def _choose_loop(self) -> tuple[type[Transduction], Options]:
        """Check `error` and `max_flips`, and return the paper's relabelling loop and options."""
        check_choice("error", self.error, ["count", "logloss"])
        check_number("max_flips", self.max_flips, whole=True)
        return Transduction, Options(alpha=self.alpha, train_weight=self.train_weight)

    def _run_rounds(self, loop: Transduction, n_rounds: int) -> int:
        """Run the rounds of relabelling and flipping, and return how many could train a model.

        It sets `n_flips_` and `errors_`. If any round could, the loop's model is then trained once
        more, on the labels after the last flip.
        """
        log_loss = self.error == "logloss"
        rounds = [
            advance_with_flips(loop, log_loss, self.max_flips)[_ONLY_TRIAL] for _ in range(n_rounds)
        ]
        self.n_flips_ = np.array([flips.n_flips for flips in rounds], dtype=np.int64)
        errors = [(flips.error_before, flips.error_after) for flips in rounds]
        self.errors_ = np.array(errors).reshape(-1, 2)
        n_completed = int(loop.rounds[_ONLY_TRIAL])
        if n_completed:
            refit_to_flipped_labels(loop)
        return n_completed


def _log_odds_as_trial(counts: sparse.csr_matrix, coef: Floats, intercept: Floats) -> Floats:
    """Return a model's log-odds in the loop's layout, of shape (1, n_classes - 1, n_rows)."""
    log_odds = counts @ coef.T + intercept
    return np.ascontiguousarray(log_odds.T)[np.newaxis]
