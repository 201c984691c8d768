"""Cross-validation for data that is mostly unlabelled."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.model_selection import BaseCrossValidator, StratifiedKFold

from tnb.core.arrays import Ints
from tnb.models.labels import UNLABELED, encode_labels


class LabeledKFold(BaseCrossValidator):
    """Stratified folds of the labelled rows. Unlabelled rows stay in every training fold.

    >>> next(LabeledKFold(2).split(range(5), ["a", "b", "a", "b", None]))
    (array([2, 3, 4]), array([0, 1]))
    """

    def __init__(
        self,
        n_splits: int = 5,
        *,
        shuffle: bool = False,
        random_state: int | None = None,
        unlabeled: Any = -1,
    ) -> None:
        self.n_splits = n_splits
        self.shuffle = shuffle
        self.random_state = random_state
        self.unlabeled = unlabeled

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        return self.n_splits

    def _iter_test_indices(
        self, X: Any = None, y: Any = None, groups: Any = None
    ) -> Iterator[Ints]:
        _, codes = encode_labels(y, self.unlabeled)
        labelled = np.flatnonzero(codes != UNLABELED)
        folds = StratifiedKFold(self.n_splits, shuffle=self.shuffle, random_state=self.random_state)
        for _, held_out in folds.split(labelled, codes[labelled]):
            yield labelled[held_out]
