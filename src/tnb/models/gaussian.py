"""LDA, QDA and Gaussian naive Bayes as scikit-learn estimators."""

import warnings
from abc import abstractmethod
from typing import Any, ClassVar, Self

import numpy as np
from scipy import sparse

from tnb.core.arrays import Floats
from tnb.core.errors import InputError
from tnb.core.messages import Message, Option
from tnb.kernels.gaussian.fitting import Mask
from tnb.kernels.gaussian.scoring import BLOCK, to_blocks
from tnb.learning.gaussian import classifiers
from tnb.learning.gaussian.classifiers import Columns, Linear, Naive, Quadratic
from tnb.learning.gaussian.moments import Moments, Products, class_moments
from tnb.models.base import ProbabilisticClassifier, check_number
from tnb.models.numeric_input import encode_every_label, name_columns, validate_table

# Squares of larger values come too close to overflow.
MAX_VALUE = 1e100
# The most numbers in a dense copy of sparse training rows (200 MB), and in the covariances.
MAX_DENSE_CELLS = 25_000_000
MAX_COVARIANCE_CELLS = 50_000_000
# Rows are scored about this many numbers at a time, so sparse rows need no large dense copy.
BATCH_CELLS = 2**16


class _GaussianClassifier(ProbabilisticClassifier):
    """Each class is a normal distribution, and its prior is its share of the rows."""

    _products: ClassVar[Products]
    _why_regularised: ClassVar[str]

    @abstractmethod
    def _fit(self, moments: Moments, columns: Columns) -> Mask:
        """Store the model, and return the columns that needed a ridge."""

    @abstractmethod
    def _model(self) -> Linear | Quadratic | Naive:
        """The stored model."""

    def fit(self, X: Any, y: Any) -> Self:
        """Fit to numeric rows X, each with a label in y. The label -1 is an ordinary class."""
        min_variance = getattr(self, "min_variance", 0.0)
        check_number("min_variance", min_variance)
        # If this fit fails, the old model must not be applied to rows of the new width.
        self.__dict__.pop("classes_", None)
        table = self._validate_X(X, reset=True)
        classes, codes = encode_every_label(y, table.shape[0])
        self._check_size(table, len(classes))
        dense = table.toarray() if sparse.issparse(table) else table
        moments = class_moments(dense, codes, len(classes), self._products)
        every_column = np.ones(table.shape[1], dtype=np.bool_)
        columns = classifiers.select_columns(moments, every_column, min_variance)
        self.regularized_columns_ = np.flatnonzero(self._fit(moments, columns))
        self.dropped_columns_ = np.flatnonzero(~columns.kept)
        self.classes_ = classes
        self.priors_ = moments.priors
        self.means_ = moments.means
        self._warn(min_variance)
        return self

    def _class_scores(self, X: Any) -> Floats:
        stored = self._model()
        model = type(stored)(*map(_dense, stored))
        scores = np.empty((X.shape[0], len(self.classes_)))
        step = BLOCK * max(1, BATCH_CELLS // (BLOCK * X.shape[1]))
        for start in range(0, len(scores), step):
            batch = _dense(X[start : start + step])
            blocks = to_blocks(batch, np.arange(len(batch)))
            scores[start : start + step] = model.scores(blocks, len(batch))
        return scores

    def _validate_X(self, X: Any, reset: bool) -> Any:
        return validate_table(self, X, reset, MAX_VALUE)

    def _check_size(self, table: Any, n_classes: int) -> None:
        n_rows, n_columns = table.shape
        n_matrices = {"none": 0, "pooled": 1, "each": n_classes}[self._products]
        advice = (
            "reduce the columns first, as TruncatedSVD does; for word counts use TransductiveNB"
        )
        if n_matrices * n_columns**2 > MAX_COVARIANCE_CELLS:
            most = int((MAX_COVARIANCE_CELLS / n_matrices) ** 0.5)
            raise InputError(
                f"X has {n_columns:,} columns, but with {n_classes} classes "
                f"{type(self).__name__} takes at most {most:,}. GaussianNB (",
                Option("method", "gnb"),
                f") takes any number. Or {advice}.",
            )
        if sparse.issparse(table) and n_rows * n_columns > MAX_DENSE_CELLS:
            raise InputError(
                f"A dense copy of this sparse X would take {8e-9 * n_rows * n_columns:.1f} GB. "
                f"Pass X.toarray() if there is room, or {advice}."
            )

    def _warn(self, min_variance: float) -> None:
        if len(self.dropped_columns_):
            names = name_columns(self, self.dropped_columns_)
            why = f"variance below {min_variance:g} in a class" if min_variance else "constant"
            if len(self.dropped_columns_) == self.n_features_in_:
                why += ". No column is left, so every prediction is the prior"
            warnings.warn(Message("Dropped ", names, f": {why}."), stacklevel=3)
        if len(self.regularized_columns_):
            names = name_columns(self, self.regularized_columns_)
            message = Message("Regularised ", names, f": {self._why_regularised}.")
            warnings.warn(message, stacklevel=3)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags


class LDA(_GaussianClassifier):
    """Linear discriminant analysis: one covariance, pooled over rows less classes.

    Attributes
    ----------
    coef_, intercept_ : For two classes, `X @ coef_[0] + intercept_[0]` is the log-odds of
        `classes_[1]`. For more, a row for each class gives its log-probability plus a constant.
    priors_, means_ : Each class's share of the rows, and its mean.
    dropped_columns_ : The indices of the constant columns.
    regularized_columns_ : Those of the columns that made the covariance need a small ridge.

    >>> LDA().fit([[1], [2], [7], [9]], [0, 0, 1, 1]).predict([[3], [6]])
    array([0, 1])
    """

    _products = "pooled"
    _why_regularised = "constant within classes, or a combination of earlier columns"

    def _fit(self, moments: Moments, columns: Columns) -> Mask:
        model, singular = classifiers.fit_lda(moments, columns)
        self.origin_, self.slopes_, self.offsets_ = origin, slopes, offsets = model
        if len(offsets) == 2:
            slopes, offsets = np.diff(slopes, axis=0), np.diff(offsets)
        self.coef_, self.intercept_ = slopes, offsets - slopes @ origin
        return singular

    def _model(self) -> Linear:
        return Linear(self.origin_, self.slopes_, self.offsets_)


class _SeparateVariances(_GaussianClassifier):
    """Each class has variances of its own, and scores are whole log-densities."""

    def __init__(self, min_variance: float = 0.0) -> None:
        self.min_variance = min_variance

    def predict_joint_log_proba(self, X: Any) -> Floats:
        """Rows by classes: the log of the prior times the density of the kept columns."""
        return self._checked_scores(X)


class QDA(_SeparateVariances):
    """Quadratic discriminant analysis: a sample covariance for each class.

    Parameters
    ----------
    min_variance : Drop a column whose variance in any class is below this. The default drops
        only constant columns, and gives the same predictions in any units.

    Attributes
    ----------
    priors_, means_ : Each class's share of the rows, and its mean.
    factors_ : The lower Cholesky factor of each class's covariance; zero for a dropped column.
    dropped_columns_ : The indices of the dropped columns.
    regularized_columns_ : Those of the columns that made a covariance need a small ridge.

    >>> QDA().fit([[1], [2], [7], [9]], [0, 0, 1, 1]).predict([[3], [6]])
    array([0, 1])
    """

    _products = "each"
    _why_regularised = "within a class, constant or a combination of earlier columns"

    def _fit(self, moments: Moments, columns: Columns) -> Mask:
        model, singular = classifiers.fit_qda(moments, columns)
        _, factors, self.scales_, self.offsets_ = model
        self.factors_ = np.tril(factors)
        return singular

    def _model(self) -> Quadratic:
        return Quadratic(self.means_, self.factors_, self.scales_, self.offsets_)


class GaussianNB(_SeparateVariances):
    """Gaussian naive Bayes: independent columns, with a sample variance for each class.

    The parameter `min_variance` and the attributes are those of `QDA`, except that `var_`, each
    class's variances (zero for a dropped column), takes the place of `factors_`.

    >>> GaussianNB().fit([[1], [2], [7], [9]], [0, 0, 1, 1]).predict([[3], [6]])
    array([0, 1])
    """

    _products = "none"
    _why_regularised = "constant within a class"

    def _fit(self, moments: Moments, columns: Columns) -> Mask:
        model, flat = classifiers.fit_gnb(moments, columns)
        _, self.scales_, self.offsets_ = model
        self.var_ = np.where(columns.kept, self.scales_, np.inf) ** -2
        return flat

    def _model(self) -> Naive:
        return Naive(self.means_, self.scales_, self.offsets_)


def _dense(table: Any) -> Floats:
    """The one type of array that the kernels are compiled for."""
    return np.require(table.toarray() if sparse.issparse(table) else table, np.float64, ["C", "W"])
