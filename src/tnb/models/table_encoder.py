"""Gaps and categories to plain numbers, by scikit-learn's imputer and encoder."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import OneHotEncoder

from tnb.core.arrays import Floats


class TableEncoder(BaseEstimator):
    """Takes NaN for a gap, and numbered categories in the `categorical` columns.

    A gap becomes its column's median or commonest category. Each other category of the training
    rows gets a column of 0 and 1, after the numbers, so an unseen one counts as the commonest.
    Only arrays are kept from the fit, since scikit-learn's own attributes change between versions.
    """

    def __init__(self, categorical: Any = ()) -> None:
        self.categorical = categorical

    def fit(self, X: Floats) -> Self:
        self.fills_ = np.empty(X.shape[1])
        numeric, categorical = self._numeric(), list(self.categorical)
        for columns, strategy in ((numeric, "median"), (categorical, "most_frequent")):
            if len(columns):
                imputer = SimpleImputer(strategy=strategy, keep_empty_features=True)
                self.fills_[columns] = imputer.fit(X[:, columns]).statistics_
        self.levels_ = []
        if categorical:
            seen = OneHotEncoder().fit(self._filled(X)[:, categorical]).categories_
            # A column for every category would make each covariance singular.
            pairs = zip(seen, self.fills_[categorical], strict=True)
            self.levels_ = [each[each != fill] if len(each) > 1 else each for each, fill in pairs]
        return self

    def transform(self, X: Floats) -> Floats:
        X = self._filled(X)
        if not self.levels_:
            return X
        encoder = OneHotEncoder(categories=self.levels_, handle_unknown="ignore")
        indicators = encoder.fit_transform(X[:, self.categorical]).toarray()
        return np.hstack([X[:, self._numeric()], indicators])

    def names(self, columns: list[str], categories: dict[int, list[str]]) -> list[str]:
        """The output's columns, given the input's and what their numbered categories mean."""
        return [columns[place] for place in self._numeric()] + [
            f"{columns[place]}={categories[place][int(level)]}"
            for place, levels in zip(self.categorical, self.levels_, strict=True)
            for level in levels
        ]

    def _numeric(self) -> Any:
        return np.setdiff1d(np.arange(len(self.fills_)), self.categorical)

    def _filled(self, X: Floats) -> Floats:
        return SimpleImputer().fit([self.fills_]).transform(X) if np.isnan(X).any() else X
