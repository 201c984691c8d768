"""The gap-weighted SVM as a scikit-learn estimator."""

from typing import Any

import numpy as np

from tnb.core.arrays import Ints, SparseRows
from tnb.learning.gap_svm import fit_gap_svm
from tnb.models.base import check_number
from tnb.models.labels import UNLABELED
from tnb.models.svm import LinearTextClassifier, pool_idf


class GapWeightedSVM(LinearTextClassifier):
    """A linear SVM that favours the words on which the labelled classes differ.

    Each log-tf-idf column is multiplied by the distance between its means in the class and in the
    other labelled rows. Unlabelled rows serve only to count how rare each word is. Three or more
    classes are fitted one against the rest. `decision_function` gives margins.

    Parameters
    ----------
    C : The cost of each labelled row's loss.
    unlabeled : The label that marks an unlabelled row, besides None and NaN.

    Attributes
    ----------
    coef_, intercept_ : The weights of the log-tf-idf rows; one set for two classes.
    idf_ : Each column's inverse document frequency.
    transduction_ : A label for every row of X.

    >>> GapWeightedSVM().fit([[3, 0], [0, 3], [2, 1], [1, 2]], [0, 1, -1, -1]).transduction_
    array([0, 1, 0, 1])
    """

    def __init__(self, C: float = 1.0, unlabeled: Any = -1) -> None:
        self.C = C
        self.unlabeled = unlabeled

    def _fit(self, X: Any, codes: Ints) -> Ints:
        check_number("C", self.C, strict=True)
        known = codes != UNLABELED
        pool = X[~known]
        self.idf_ = pool_idf(SparseRows.from_csr(pool), X)
        labelled = self._weighted(SparseRows.from_csr(X[known]))
        planes = [fit_gap_svm(labelled, codes[known] == code, self.C) for code in self._targets()]
        self._keep(np.array(planes))
        return self._class_scores(pool).argmax(axis=1)
