"""The transductive support vector machine as a scikit-learn estimator."""

import warnings

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning

from tnb.core.arrays import UNLABELED, Bools, Ints, SparseRows
from tnb.core.errors import InputError
from tnb.io.argument_types import Label
from tnb.learning.svm import MAX_EPOCHS, TOLERANCE, TransductiveFit, fit_tsvm
from tnb.models.linear import LinearTextClassifier, fit_idf
from tnb.models.validation import MAX_VALUE, check_number


class TransductiveSVM(LinearTextClassifier):
    """A linear SVM that also places its boundary away from the unlabelled rows.

    X holds word counts. The SVM guesses labels for the unlabelled rows, and is trained again and
    again while pairs of those labels are exchanged and their weight is raised.

    The loss is the squared hinge and the intercept is regularised, as in `LinearSVC`. Three or
    more classes are fitted one against the rest. `decision_function` gives margins.

    Parameters
    ----------
    C : float, default=1.0
        The cost of each labelled row's loss. Above 0; a lower cost regularises more.
    unlabeled_weight : float, default=1.0
        The cost of all unlabelled rows together, relative to that of all labelled rows. 0 gives
        the plain SVM.
    positive_share : float from 0 to 1, default=None
        For two classes, the share of unlabelled rows to give to `classes_[1]`. By default each
        class gets its share of the labelled rows.
    unlabeled : int, float, str or None, default=-1
        The label that marks an unlabelled row, besides None, NaN and "". None makes -1 a class.
    tfidf : bool, default=True
        Whether to turn counts into log-tf-idf rows of length one, or to use X as it is.
    tol : float, default=1e-06
        How far any row's margin may be from optimality when training stops. Above 0.
    max_iter : int, default=1000
        The most passes over the rows in one training.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
        The classes, sorted.
    transduction_ : ndarray of shape (n_samples,)
        A label for every row of the fit: its own if it had one, and else the guessed one. With
        two classes these keep the share exactly, so near the boundary they can differ from
        `predict`.
    coef_ : ndarray of shape (1, n_features) for two classes, else (n_classes, n_features)
        The weights on the log-tf-idf rows, or on X itself without `tfidf`.
    intercept_ : ndarray of shape (1,) for two classes, else (n_classes,)
        The constant that goes with each row of `coef_`.
    idf_ : ndarray of shape (n_features,) or None
        Each column's inverse document frequency, or None without `tfidf`.
    objective_path_ : list of ndarray of shape (n_trainings,)
        For each row of `coef_`, the objective after each training.
    weight_path_ : list of ndarray of shape (n_trainings,)
        For each row of `coef_`, the weight of the unlabelled rows in each training.
    n_iter_ : int
        The passes over the rows, in all trainings together.
    n_switches_ : int
        The pairs of labels exchanged, in all.
    converged_ : bool
        Whether every last training met `tol` and left no pair to exchange. If not, `fit` warns.
    n_features_in_ : int
        The number of columns in the fit.
    feature_names_in_ : ndarray of shape (n_features,)
        The names of those columns. Set only if X was a data frame whose names are all strings.

    Examples
    --------
    >>> TransductiveSVM().fit([[3, 0], [0, 3], [2, 1], [1, 2]], [0, 1, -1, -1]).transduction_
    array([0, 1, 0, 1])
    """

    def __init__(
        self,
        C: float = 1.0,
        unlabeled_weight: float = 1.0,
        positive_share: float | None = None,
        unlabeled: Label | None = -1,
        tfidf: bool = True,
        tol: float = TOLERANCE,
        max_iter: int = MAX_EPOCHS,
    ) -> None:
        self.C = C
        self.unlabeled_weight = unlabeled_weight
        self.positive_share = positive_share
        self.unlabeled = unlabeled
        self.tfidf = tfidf
        self.tol = tol
        self.max_iter = max_iter

    def _fit_counts(self, counts: sparse.csr_matrix, codes: Ints) -> Ints:
        """Fit hyperplanes to all rows, and return the class codes given to the unlabelled ones.

        It warns if the training did not converge. Without tf-idf, values so large that they could
        overflow are refused.
        """
        self._check_parameters()
        if not self.tfidf and counts.data.max(initial=0) > MAX_VALUE:
            raise InputError(f"X has values above {MAX_VALUE:g}. Rescale it, or pass tfidf=True.")
        is_labelled = codes != UNLABELED
        labelled = SparseRows.from_csr(counts[is_labelled])
        unlabelled = SparseRows.from_csr(counts[~is_labelled])
        self.idf_ = fit_idf(unlabelled, counts) if self.tfidf else None
        labelled = self._apply_tfidf(labelled)
        unlabelled = self._apply_tfidf(unlabelled)

        fits = [
            self._fit_against_rest(labelled, codes[is_labelled] == code, unlabelled)
            for code in self._positive_codes()
        ]
        self._store_fits(fits)
        if not self.converged_:
            message = "The SVM did not converge. Scale the features, lower C or raise max_iter."
            warnings.warn(message, ConvergenceWarning, stacklevel=3)
        if len(self.classes_) == 2:
            return fits[0].pool_positive.astype(np.int64)
        return self._margins(unlabelled).argmax(axis=1)

    def _fit_against_rest(
        self, labelled: SparseRows, is_positive: Bools, unlabelled: SparseRows
    ) -> TransductiveFit:
        """Fit and return one transductive SVM, of the positive labelled rows against the others.

        Unless `positive_share` is set, positives are assumed to be as common among the unlabelled
        rows as among the labelled ones.
        """
        share = is_positive.mean() if self.positive_share is None else self.positive_share
        return fit_tsvm(
            labelled,
            is_positive,
            unlabelled,
            share,
            C=self.C,
            unlabeled_weight=self.unlabeled_weight,
            tolerance=self.tol,
            max_epochs=self.max_iter,
        )

    def _store_fits(self, fits: list[TransductiveFit]) -> None:
        """Store the hyperplane of each fit, and the record of how the trainings went."""
        self._store_planes([fit.weights for fit in fits])
        self.objective_path_ = [fit.objectives for fit in fits]
        self.weight_path_ = [fit.pool_weights for fit in fits]
        self.n_iter_ = sum(fit.n_epochs for fit in fits)
        self.n_switches_ = sum(fit.n_switches for fit in fits)
        self.converged_ = all(fit.converged for fit in fits)

    def _check_parameters(self) -> None:
        """Refuse a parameter that is out of range, or that does not suit the number of classes."""
        check_number("C", self.C, exclusive=True)
        check_number("unlabeled_weight", self.unlabeled_weight)
        check_number("tol", self.tol, exclusive=True)
        check_number("max_iter", self.max_iter, minimum=1, whole=True)
        if not isinstance(self.tfidf, bool | np.bool_):
            raise InputError(f"tfidf must be True or False, not {self.tfidf!r}.")
        if self.positive_share is None:
            return
        check_number("positive_share", self.positive_share)
        if self.positive_share > 1:
            raise InputError(f"positive_share must be at most 1, not {self.positive_share!r}.")
        if len(self.classes_) > 2:
            raise InputError(
                f"positive_share needs two classes, but there are {len(self.classes_)}."
            )
