"""The near-zero-variance filter as a scikit-learn selector."""

from typing import Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from tnb.core.arrays import Bools
from tnb.core.errors import InputError
from tnb.learning.near_zero_variance import FREQ_CUT, UNIQUE_CUT, passes_filter, value_statistics
from tnb.models.validation import MatrixLike, check_number, validate_numbers


class NearZeroVariance(SelectorMixin, BaseEstimator):
    """Drop the nearly constant columns, as `nearZeroVar` in R's caret package does.

    A column goes if it is constant, or if its commonest value is over `freq_cut` times as
    frequent as the next while its distinct values are at most `unique_cut` percent of the rows.
    The rule ignores the labels, and drops rare words however much they tell. `transform` and
    `get_support` are those of scikit-learn's selectors.

    Parameters
    ----------
    freq_cut : float, default=19.0
        The ratio of the two commonest values' frequencies above which a column may go. At least 1.
    unique_cut : float from 0 to 100, default=10.0
        The number of distinct values, as a percentage of the rows, above which a column stays.

    Attributes
    ----------
    freq_ratio_ : ndarray of shape (n_features,)
        The commonest value's frequency over the next one's; infinite if there is no other.
    percent_unique_ : ndarray of shape (n_features,)
        The number of distinct values, as a percentage of the rows.
    support_ : ndarray of bool of shape (n_features,)
        Whether each column is kept.
    n_features_in_ : int
        The number of columns in the fit.
    feature_names_in_ : ndarray of shape (n_features,)
        The names of those columns. Set only if X was a data frame whose names are all strings.

    Examples
    --------
    >>> NearZeroVariance().fit([[1, 5], [2, 5], [3, 5]]).get_support()
    array([ True, False])
    """

    def __init__(self, freq_cut: float = FREQ_CUT, unique_cut: float = UNIQUE_CUT) -> None:
        self.freq_cut = freq_cut
        self.unique_cut = unique_cut

    def fit(self, X: MatrixLike, y: object = None) -> Self:
        """Count the values in each column, and decide which columns to keep.

        Parameters
        ----------
        X : {array-like, sparse matrix} of shape (n_samples, n_features)
            Finite numbers. A sparse matrix stays sparse.
        y : object, default=None
            Ignored. A pipeline passes it.

        Returns
        -------
        self : object
            The fitted selector.
        """
        check_number("freq_cut", self.freq_cut, minimum=1)
        check_number("unique_cut", self.unique_cut)
        if self.unique_cut > 100:
            raise InputError(f"unique_cut must be at most 100 (percent), not {self.unique_cut!r}.")
        matrix = validate_numbers(self, X, reset=True)
        # The kernel takes many splits at once. This is a single split, with no test rows.
        test_masks = np.zeros((1, matrix.shape[0]), dtype=np.bool_)
        ratios, percents = value_statistics(matrix, test_masks)
        self.freq_ratio_ = ratios[0]
        self.percent_unique_ = percents[0]
        self.support_ = passes_filter(ratios[0], percents[0], self.freq_cut, self.unique_cut)
        return self

    def _get_support_mask(self) -> Bools:
        """Return whether each column is kept, from which scikit-learn derives `transform`."""
        check_is_fitted(self, "support_")
        return self.support_

    def __sklearn_tags__(self) -> Tags:
        """Tell scikit-learn that X may be sparse, and that its floats keep their type."""
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags
