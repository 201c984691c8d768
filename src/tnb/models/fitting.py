"""A named method, fitted to class codes, with one shape of scores for any number of classes."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np

import tnb
from tnb.errors import InputError
from tnb.kernels.rows import Floats, Ints
from tnb.models.labels import UNLABELED
from tnb.models.registry import LOG_OFFSET, METHODS, TEXT_METHODS


@dataclass
class Trained:
    method: str
    estimator: Any
    column_filter: Any = None

    @classmethod
    def fit(cls, method: str, X: Any, codes: Ints) -> "Trained":
        """Text methods learn from every row, and the others from the labelled rows."""
        trained = cls(method, METHODS[method].build())
        if method not in TEXT_METHODS:
            X, codes = X[codes != UNLABELED], codes[codes != UNLABELED]
        if METHODS[method].preparation == "nzv":
            trained.column_filter = tnb.NearZeroVariance().fit(X)
            if not trained.column_filter.get_support().any():
                raise InputError(f"The filter of {method} drops every column. Try lda.")
        # Warnings number the columns that the estimator sees, which after a filter are not X's.
        with warnings.catch_warnings(action="ignore" if trained.column_filter else None):
            trained.estimator.fit(trained._prepared(X), codes)
        return trained

    def scores(self, X: Any) -> Floats:
        """Rows by classes: the log-odds or margin of each class against the others."""
        scores = self.estimator.decision_function(self._prepared(X))
        return np.column_stack([-scores, scores]) if scores.ndim == 1 else np.asarray(scores)

    def _prepared(self, X: Any) -> Any:
        if METHODS[self.method].preparation == "log":
            if (X < 0).any():
                raise InputError(f"{self.method} takes logarithms, so no number may be negative.")
            return np.log(X + LOG_OFFSET)
        return X if self.column_filter is None else self.column_filter.transform(X)


def needs_non_negative(method: str) -> bool:
    return method in TEXT_METHODS or METHODS[method].preparation == "log"
