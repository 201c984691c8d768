"""One method fitted again and again to the same rows, each time to other labels."""

import warnings
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from tnb.core.arrays import Floats, Ints
from tnb.learning.fewlabel import ensemble as on_counts
from tnb.learning.log_odds import log_odds_against_rest
from tnb.learning.text import ensemble
from tnb.learning.text.collection import Space, TextPool, fit_space, prepare
from tnb.models.fitting import FittedMethod
from tnb.models.labels import UNLABELED
from tnb.models.method import Method

_SMALL_SHARE = 0.1
_FEW_ROWS = 500


class Refitter:
    """With `as_labelled`, the rows to score are taken to have the class shares of the labels."""

    def __init__(
        self, method: Method, X: Any, codes: Ints, categorical: Any, as_labelled: bool = False
    ) -> None:
        self.method, self.X, self.codes = method, X, codes
        self.categorical, self.as_labelled = categorical, as_labelled

    def scores(self, shown: Ints, hidden: Any) -> Floats:
        """The hidden rows' scores, by a fit that has the labels of the shown rows only."""
        # Studying the rows is the slow part, and a few labelled ones change the pool little.
        is_small = len(shown) <= _SMALL_SHARE * len(self.codes)
        if self.method.input == "text":
            return self._of_text(shown, hidden, is_small)
        if self.method.name == "fewlabel" and is_small and self.categorical is None:
            known = self._counted.counts[shown], self.codes[shown], self.codes.max() + 1
            return log_odds_against_rest(on_counts.classify(self._counted, *known)[0][hidden])
        codes = np.full_like(self.codes, UNLABELED)
        codes[shown] = self.codes[shown]
        # Small draws often have constant columns or empty classes, and the scores show the cost.
        with warnings.catch_warnings(action="ignore"):
            fitted = FittedMethod.fit(self.method, self.X, codes, self.categorical)
            return fitted.scores(self.X[hidden])

    def _of_text(self, shown: Ints, hidden: Any, is_small: bool) -> Floats:
        unshown = np.delete(np.arange(len(self.codes)), shown)
        pool = self._every_row if is_small else prepare(self.X[unshown], self._space)
        model = ensemble.learn(pool, self.X[shown], self.codes[shown])
        if is_small and len(hidden) > _FEW_ROWS:
            scores = ensemble.score_pool(model, pool)[hidden]
        else:
            scores = ensemble.score(model, self.X[hidden])
        if self.as_labelled:
            scores += np.log(np.bincount(self.codes[shown]) / model.words.shares)
        return log_odds_against_rest(scores)

    @cached_property
    def _counted(self) -> on_counts.Collection:
        return on_counts.prepare(sparse.csr_matrix(self.X))

    @cached_property
    def _space(self) -> Space:
        return fit_space(self.X)

    @cached_property
    def _every_row(self) -> TextPool:
        return prepare(self.X, self._space)
