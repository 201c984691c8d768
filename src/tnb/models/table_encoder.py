"""Turn a table's gaps and categories into plain numbers, by scikit-learn's imputer and encoder."""

from collections.abc import Mapping, Sequence
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import OneHotEncoder

from tnb.core.arrays import Floats, Ints


class TableEncoder(BaseEstimator):
    """Fills a table's gaps, and replaces its categorical columns with columns of 0 and 1.

    A gap is NaN, and becomes its column's median or commonest category. Each other category of
    the training rows gets a column after the numbers, so an unseen one counts as the commonest.
    Only arrays are kept from the fit, since scikit-learn's own attributes change between versions.

    Parameters
    ----------
    categorical : sequence of int, default=()
        The indices of the columns whose values are the numbers of categories.

    Attributes
    ----------
    fills_ : ndarray of shape (n_features,)
        The value that fills a gap in each column.
    levels_ : list of ndarray
        For each categorical column, the categories that get a column of the output.
    """

    def __init__(self, categorical: Sequence[int] = ()) -> None:
        self.categorical = categorical

    def fit(self, X: Floats) -> Self:
        """Learn what fills each column's gaps, and which categories get a column."""
        self.fills_ = np.empty(X.shape[1])
        numeric = self._numeric_columns()
        if len(numeric):
            self.fills_[numeric] = _fill_values(X[:, numeric], strategy="median")
        self.levels_: list[Floats] = []
        categorical = list(self.categorical)
        if categorical:
            self.fills_[categorical] = _fill_values(X[:, categorical], strategy="most_frequent")
            seen = OneHotEncoder().fit(self._fill_gaps(X)[:, categorical]).categories_
            for levels, commonest in zip(seen, self.fills_[categorical], strict=True):
                # A column for every category would make each covariance singular.
                self.levels_.append(levels[levels != commonest] if len(levels) > 1 else levels)
        return self

    def transform(self, X: Floats) -> Floats:
        """Return the numeric columns with their gaps filled, and then the columns of 0 and 1."""
        filled = self._fill_gaps(X)
        if not self.levels_:
            return filled
        encoder = OneHotEncoder(categories=self.levels_, handle_unknown="ignore")
        indicators = encoder.fit_transform(filled[:, self.categorical]).toarray()
        return np.hstack([filled[:, self._numeric_columns()], indicators])

    def output_column_names(
        self, columns: Sequence[str], categories: Mapping[int, Sequence[str]]
    ) -> list[str]:
        """Return a name for each column of the output, such as "height" or "colour=red".

        `columns` names the input's columns. `categories` has the names of each categorical
        column's categories, by the column's index.
        """
        names = [columns[column] for column in self._numeric_columns()]
        for column, levels in zip(self.categorical, self.levels_, strict=True):
            names += [f"{columns[column]}={categories[column][int(level)]}" for level in levels]
        return names

    def _numeric_columns(self) -> Ints:
        """Return the indices of the columns that are not categorical."""
        return np.setdiff1d(np.arange(len(self.fills_)), self.categorical)

    def _fill_gaps(self, X: Floats) -> Floats:
        """Return X with `fills_` in place of NaN. Without gaps, it is not copied."""
        if not np.isnan(X).any():
            return X
        # The means of a single row are that row.
        return SimpleImputer().fit([self.fills_]).transform(X)


def _fill_values(X: Floats, strategy: str) -> Floats:
    """Return each column's "median" or "most_frequent" value, or 0 if it has only gaps."""
    return SimpleImputer(strategy=strategy, keep_empty_features=True).fit(X).statistics_
