"""A method fitted to class codes, with one shape of scores for any number of classes."""

import warnings
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from tnb.core.arrays import Floats, Ints
from tnb.core.errors import InputError
from tnb.models.labels import UNLABELED
from tnb.models.method import LOG_OFFSET, Method


@dataclass
class FittedMethod:
    method: Method
    estimator: Any
    column_filter: Any = None
    encoder: Any = None

    @classmethod
    def fit(
        cls,
        method: Method,
        X: Any,
        codes: Ints,
        categorical: list[int] | None = None,
        described: Any = None,
        chosen: bool = False,
        **settings: Any,
    ) -> Self:
        """With `categorical`, even empty, X is a table as `TableEncoder` takes it.

        Only the default method for text can take `described` classes, or allow for `chosen` rows.
        """
        fitted = cls(method, method.build(**settings))
        if categorical is not None:
            from tnb.models.table_encoder import TableEncoder

            fitted.encoder = TableEncoder(categorical).fit(X[codes != UNLABELED])
            X = fitted.encoded(X)
        if not method.unlabeled:
            X, codes = X[codes != UNLABELED], codes[codes != UNLABELED]
        if method.preparation == "nzv":
            from tnb.models.near_zero_variance import NearZeroVariance

            fitted.column_filter = NearZeroVariance().fit(X)
            if not fitted.column_filter.get_support().any():
                raise InputError(f"The filter of {method.name} drops every column. Try lda.")
        of_text = (described, chosen) if method.input == "text" and (described or chosen) else ()
        # Warnings number the columns that the estimator sees, which after a filter are not X's.
        with warnings.catch_warnings(action="ignore" if fitted.column_filter else None):
            fitted.estimator.fit(fitted._prepared(X), codes, *of_text)
        return fitted

    def scores(self, X: Any) -> Floats:
        """Rows by classes: the log-odds or margin of each class against the others."""
        scores = self.estimator.decision_function(self._prepared(self.encoded(X)))
        return np.column_stack([-scores, scores]) if scores.ndim == 1 else np.asarray(scores)

    def encoded(self, X: Any) -> Any:
        return X if self.encoder is None else self.encoder.transform(X)

    def _prepared(self, X: Any) -> Any:
        if self.method.preparation == "log":
            if (X < 0).any():
                name = self.method.name
                raise InputError(f"{name} takes logarithms, so no number may be negative.")
            return np.log(X + LOG_OFFSET)
        return X if self.column_filter is None else self.column_filter.transform(X)
