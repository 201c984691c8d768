"""What the estimators share: every prediction derives from one scoring method."""

from abc import ABC, abstractmethod
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import log_softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from tnb.core.arrays import Floats, Ints
from tnb.core.errors import InputError
from tnb.learning.log_odds import log_odds_against_rest
from tnb.models.labels import UNLABELED, encode_labels, split_labels
from tnb.models.numeric_input import check_lengths, validate_table


class ScoringClassifier(ClassifierMixin, BaseEstimator, ABC):
    """A classifier defined by a score for each row and class.

    Fitted attributes hold only arrays, sparse matrices, numbers, text and lists of those, so
    that a model can be saved without pickling it.
    """

    classes_: NDArray[Any]

    @abstractmethod
    def _validate_X(self, X: Any, reset: bool) -> Any:
        """X in the form that `_class_scores` takes."""

    @abstractmethod
    def _class_scores(self, X: Any) -> Floats:
        """Rows by classes; higher is likelier. A constant added to a row changes nothing."""

    def _checked_scores(self, X: Any) -> Floats:
        check_is_fitted(self, "classes_")
        return self._class_scores(self._validate_X(X, reset=False))

    def decision_function(self, X: Any) -> Floats:
        """With two classes, the score of `classes_[1]` over the other; else one for each class."""
        scores = self._checked_scores(X)
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else self._spread(scores)

    def _spread(self, scores: Floats) -> Floats:
        """Scores for three or more classes, made comparable between rows."""
        return scores

    def predict(self, X: Any) -> NDArray[Any]:
        best = self._checked_scores(X).argmax(axis=1)
        return self.classes_[best]


class ProbabilisticClassifier(ScoringClassifier):
    """Scores are log-probabilities up to a constant, so `decision_function` gives log-odds."""

    def predict_log_proba(self, X: Any) -> Floats:
        return np.asarray(log_softmax(self._checked_scores(X), axis=1))

    def predict_proba(self, X: Any) -> Floats:
        return np.exp(self.predict_log_proba(X))

    def _spread(self, scores: Floats) -> Floats:
        return log_odds_against_rest(scores)


class PartlyLabelledClassifier(ScoringClassifier):
    """Takes rows of which only some are labelled."""

    unlabeled: Any

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Accuracy on the labelled rows."""
        labelled, labels = split_labels(y, self.unlabeled)
        if not labelled.any():
            raise InputError("No labelled row to score. To cross-validate, use tnb.LabeledKFold.")
        weights = None if sample_weight is None else np.asarray(sample_weight)[labelled]
        predicted = self.predict(X)
        check_lengths(len(predicted), len(labelled))
        return float(np.average(predicted[labelled] == labels, weights=weights))


class TransductiveClassifier(PartlyLabelledClassifier):
    """Learns from word counts."""

    @abstractmethod
    def _fit(self, X: Any, codes: Ints) -> Ints:
        """Learn from CSR counts and class codes; return the codes of the unlabelled rows."""

    def fit(self, X: Any, y: Any) -> Self:
        """Fit to counts X. Rows whose y is None, NaN or the `unlabeled` marker are unlabelled."""
        counts = self._validate_X(X, reset=True)
        classes, codes = encode_labels(y, self.unlabeled)
        check_lengths(counts.shape[0], len(codes))
        self.classes_ = classes
        codes[codes == UNLABELED] = self._fit(counts, codes.copy())
        self.transduction_ = classes[codes]
        return self

    def _validate_X(self, X: Any, reset: bool) -> Any:
        table = validate_table(self, X, reset, counts=True)
        counts = table if sparse.issparse(table) else sparse.csr_matrix(table)
        if not counts.has_canonical_format:
            counts = counts.copy()
            counts.sum_duplicates()
        return counts

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.input_tags.positive_only = True
        # scikit-learn's accuracy check uses Gaussian blobs, which are nothing like word counts.
        tags.classifier_tags.poor_score = True
        return tags


def check_number(
    name: str, value: Any, *, least: float = 0, whole: bool = False, strict: bool = False
) -> None:
    """Refuse a parameter that is not a finite number from `least` up (above it, if strict)."""
    typed = isinstance(value, Integral if whole else Real) and not isinstance(value, bool)
    if not typed or not least <= value < np.inf or (strict and value == least):
        kind = "a whole number" if whole else "a number"
        bound = f"above {least:g}" if strict else f"of at least {least:g}"
        raise InputError(f"{name} must be {kind} {bound}, not {value!r}.")
