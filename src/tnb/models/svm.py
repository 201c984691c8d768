"""The transductive support vector machine as a scikit-learn estimator."""

import warnings
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from tnb.core.arrays import Floats, Ints, SparseRows
from tnb.core.errors import InputError
from tnb.learning.svm import MAX_EPOCHS, TOLERANCE, fit_tsvm, margins
from tnb.learning.tfidf import inverse_document_frequency, tfidf
from tnb.models.base import TransductiveClassifier, check_number
from tnb.models.labels import UNLABELED

# Fewer unlabelled rows say too little about how rare a word is, so all rows are counted.
MIN_ROWS_FOR_IDF = 50
# Squares of larger values come too close to overflow.
MAX_VALUE = 1e100


def pool_idf(pool: SparseRows, X: Any) -> Floats:
    enough = len(pool.indptr) - 1 >= MIN_ROWS_FOR_IDF
    return inverse_document_frequency(pool if enough else SparseRows.from_csr(X))


class LinearTextClassifier(TransductiveClassifier):
    """One plane for two classes, or else one for each class against the rest."""

    idf_: Floats | None

    def _targets(self) -> range:
        return range(1 if len(self.classes_) == 2 else 0, len(self.classes_))

    def _keep(self, planes: Floats) -> None:
        self.coef_, self.intercept_ = planes[:, :-1].copy(), planes[:, -1].copy()

    def _class_scores(self, X: Any) -> Floats:
        scores = self._margins(self._weighted(SparseRows.from_csr(X)))
        return np.hstack([np.zeros_like(scores), scores]) if len(self.classes_) == 2 else scores

    def _weighted(self, counts: SparseRows) -> SparseRows:
        return counts if self.idf_ is None else tfidf(counts, self.idf_)

    def _margins(self, rows: SparseRows) -> Floats:
        planes = zip(self.coef_, self.intercept_, strict=True)
        return np.column_stack([margins(rows, np.append(*plane)) for plane in planes])


class TransductiveSVM(LinearTextClassifier):
    """A linear SVM that also places its boundary away from the unlabelled rows.

    The loss is the squared hinge and the intercept is regularised, as in `LinearSVC`. Three or
    more classes are fitted one against the rest. `decision_function` gives margins.

    Parameters
    ----------
    C : The cost of each labelled row's loss.
    unlabeled_weight : The cost of all unlabelled rows together, relative to that of all labelled
        rows. 0 gives the plain SVM.
    positive_share : For two classes, the share of unlabelled rows to give to `classes_[1]`.
        By default each class gets its share of the labelled rows.
    unlabeled : The label that marks an unlabelled row, besides None and NaN.
    tfidf : Whether to turn counts into log-tf-idf rows of length one, or to use X as it is.
    tol : How far any row's margin may be from optimality when training stops.
    max_iter : The most passes over the rows in one training.

    Attributes
    ----------
    coef_, intercept_ : The weights of the weighted rows; one set for two classes.
    idf_ : Each column's inverse document frequency, or None without `tfidf`.
    transduction_ : A label for every row of X. With two classes these keep the share exactly, so
        near the boundary they can differ from `predict`.
    objective_path_, weight_path_ : For each set of weights, the objective and the unlabelled
        weight after each training.
    n_iter_, n_switches_ : Passes over the rows, and pairs of labels exchanged, in all.
    converged_ : Whether every last training met `tol` and left no pair to exchange.

    >>> TransductiveSVM().fit([[3, 0], [0, 3], [2, 1], [1, 2]], [0, 1, -1, -1]).transduction_
    array([0, 1, 0, 1])
    """

    def __init__(
        self,
        C: float = 1.0,
        unlabeled_weight: float = 1.0,
        positive_share: float | None = None,
        unlabeled: Any = -1,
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

    def _fit(self, X: Any, codes: Ints) -> Ints:
        self._check_parameters()
        known = codes != UNLABELED
        labelled, pool = SparseRows.from_csr(X[known]), SparseRows.from_csr(X[~known])
        if not self.tfidf and X.data.max(initial=0) > MAX_VALUE:
            raise InputError(f"X has values above {MAX_VALUE:g}. Rescale it, or pass tfidf=True.")
        self.idf_ = pool_idf(pool, X) if self.tfidf else None
        labelled, pool = self._weighted(labelled), self._weighted(pool)

        fits = []
        for code in self._targets():
            signs = codes[known] == code
            share = signs.mean() if self.positive_share is None else self.positive_share
            settings = self.C, self.unlabeled_weight, self.tol, self.max_iter
            fits.append(fit_tsvm(labelled, signs, pool, share, *settings))

        self._keep(np.array([fit.weights for fit in fits]))
        self.objective_path_ = [fit.objectives for fit in fits]
        self.weight_path_ = [fit.pool_weights for fit in fits]
        self.n_iter_ = sum(fit.n_epochs for fit in fits)
        self.n_switches_ = sum(fit.n_switches for fit in fits)
        self.converged_ = all(fit.converged for fit in fits)
        if not self.converged_:
            message = "The SVM did not converge. Scale the features, lower C or raise max_iter."
            warnings.warn(message, ConvergenceWarning, stacklevel=3)
        if len(self.classes_) == 2:
            return fits[0].pool_positive.astype(np.int64)
        return self._margins(pool).argmax(axis=1)

    def _check_parameters(self) -> None:
        check_number("C", self.C, strict=True)
        check_number("unlabeled_weight", self.unlabeled_weight)
        check_number("tol", self.tol, strict=True)
        check_number("max_iter", self.max_iter, least=1, whole=True)
        if not isinstance(self.tfidf, bool | np.bool_):
            raise InputError(f"tfidf must be True or False, not {self.tfidf!r}.")
        if self.positive_share is not None:
            check_number("positive_share", self.positive_share)
            if self.positive_share > 1:
                raise InputError(f"positive_share must be at most 1, not {self.positive_share!r}.")
            if len(self.classes_) > 2:
                raise InputError(
                    f"positive_share needs two classes, but there are {len(self.classes_)}."
                )
