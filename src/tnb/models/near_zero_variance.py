"""The near-zero-variance filter as a scikit-learn selector."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils.validation import check_is_fitted

from tnb.core.errors import InputError
from tnb.kernels.near_zero_variance import FREQ_CUT, UNIQUE_CUT, passes, value_statistics
from tnb.models.base import check_number
from tnb.models.numeric_input import validate_table


class NearZeroVariance(SelectorMixin, BaseEstimator):
    """Drops the columns that `nearZeroVar` in R's caret package drops.

    A column goes if it is constant, or if its commonest value is over `freq_cut` times as
    frequent as the next while its distinct values are at most `unique_cut` percent of the rows.
    The rule ignores the labels, and drops rare words however much they tell.

    Attributes
    ----------
    freq_ratio_ : The commonest value's frequency over the next one's; infinite if there is none.
    percent_unique_ : The number of distinct values, as a percentage of the rows.
    support_ : Which columns are kept.

    >>> NearZeroVariance().fit([[1, 5], [2, 5], [3, 5]]).get_support()
    array([ True, False])
    """

    def __init__(self, freq_cut: float = FREQ_CUT, unique_cut: float = UNIQUE_CUT) -> None:
        self.freq_cut = freq_cut
        self.unique_cut = unique_cut

    def fit(self, X: Any, y: Any = None) -> Self:
        """Count the values in each column of X, which stays sparse if it is. y is ignored."""
        check_number("freq_cut", self.freq_cut, least=1)
        check_number("unique_cut", self.unique_cut)
        if self.unique_cut > 100:
            raise InputError(f"unique_cut must be at most 100 (percent), not {self.unique_cut!r}.")
        table = validate_table(self, X, reset=True)
        ratios, percents = value_statistics(table, np.zeros((1, table.shape[0]), dtype=np.bool_))
        self.freq_ratio_, self.percent_unique_ = ratios[0], percents[0]
        self.support_ = passes(ratios[0], percents[0], self.freq_cut, self.unique_cut)
        return self

    def _get_support_mask(self) -> NDArray[np.bool_]:
        check_is_fitted(self, "support_")
        return self.support_

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags
