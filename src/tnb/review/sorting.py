"""The model of a sorting: ridge regression, and rows that speak for many doubtful neighbours.

As in the uncertainty herding of Bae, Oliveira and Sutherland (2025), a row is worth the doubt that
its label would cover.
"""

from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from tnb.core.arrays import Floats, Ints
from tnb.core.threads import one_blas_thread
from tnb.learning.ridge import Features, LeastSquares, LinearRule
from tnb.learning.text.chosen_labels import collection_features, evening_weights
from tnb.review.learner import Learner, Material, Opinion, best_first
from tnb.toolkit.label_origins import MODEL, SPREAD

PENALTY = 0.3
NEIGHBOURS = 20
MOST_LINKED = 6000  # rows; the neighbours of a larger collection are found within a sample
DOUBT_SCALE = 0.2  # the lead of the best class at which doubt has fallen to 1/e
_ROWS_PER_BLOCK = 500


class Sorter(Learner):
    def __init__(self, material: Material, seed: int) -> None:
        super().__init__(material, seed)
        documents, self.terms = material.documents_and_terms()
        self.features = collection_features(documents)
        self._solver = LeastSquares(self.features, PENALTY)
        self._linked = self.features.take(self.shuffled[:MOST_LINKED])

    def warm_up(self) -> None:
        _ = self._links

    def _can_rank(self, codes: Ints) -> bool:
        return len(np.unique(codes)) > 1

    def _fit(self, rows: Ints, codes: Ints, n_classes: int) -> tuple[LinearRule, Floats]:
        """The rule, and the doubt about each linked row."""
        # On matrices this small, the threads of NumPy and of SciPy only get in each other's way.
        with one_blas_thread():
            rule = self._solver.fit(rows, codes, n_classes, evening_weights(codes, 0.5))
            rule.intercepts[np.bincount(codes, minlength=n_classes) == 0] = -np.inf
            return rule, _doubt(rule.scores(self._linked))

    def scores(self, rows: Ints, codes: Ints, n_classes: int) -> Floats | None:
        model = self._model(rows, codes, n_classes)
        return model[0].scores(self.features) if model else None

    def about(self, rows: Ints, codes: Ints, n_classes: int, row: int) -> Opinion | None:
        if not (model := self._model(rows, codes, n_classes)):
            return None
        return Opinion(model[0].scores(self.features.take([row]))[0], model[0].sparse)

    def choose(
        self, rows: Ints, codes: Ints, n_classes: int, is_open: Any, count: int
    ) -> tuple[Ints, str]:
        model, linked = self._model(rows, codes, n_classes), self.shuffled[:MOST_LINKED]
        neighbours, nearness = self._links
        doubt = model[1] if model else np.ones(len(linked))
        is_taken, chosen = np.isin(linked, rows), []
        for _ in range(min(count, len(linked))):
            covered = (nearness * is_taken[neighbours]).max(axis=1, keepdims=True)
            gains = doubt[:, None] * np.maximum(nearness - covered, 0)
            worth = np.bincount(neighbours.ravel(), gains.ravel(), len(linked)) * is_open[linked]
            if not worth.max() > 0:
                break
            is_taken[worth.argmax()] = True
            chosen.append(linked[worth.argmax()])
        if len(chosen) < count:
            rest = self.shuffled[is_open[self.shuffled] & ~np.isin(self.shuffled, chosen)]
            doubt = _doubt(model[0].scores(self.features)[rest]) if model else np.ones(len(rest))
            chosen += list(rest[best_first(doubt, count - len(chosen))])
        return np.array(chosen, np.int64), MODEL if model else SPREAD

    @cached_property
    def _links(self) -> tuple[Ints, Floats]:
        return _nearest(self._linked)


def _doubt(scores: Floats) -> Floats:
    second, best = np.partition(scores, -2, axis=1)[:, -2:].T
    return np.asarray(np.exp((second - best) / DOUBT_SCALE))


def _nearest(rows: Features) -> tuple[Ints, Floats]:
    """Each row's neighbours, itself among them, and the squares of their cosines."""
    n_rows = len(rows.dense)
    # Columns that many rows have, such as the clusters, multiply far faster as dense ones.
    is_common = rows.sparse.getnnz(axis=0) > n_rows / 50
    dense = np.hstack([rows.sparse[:, is_common].toarray(), rows.dense])
    rare = rows.sparse[:, ~is_common]
    squares = np.einsum("ij,ij->i", dense, dense) + np.asarray(rare.power(2).sum(axis=1)).ravel()
    lengths, by_column = np.sqrt(np.maximum(squares, 1e-12)), sparse.csr_matrix(rare.T)
    size, neighbours, nearness = min(NEIGHBOURS, n_rows), [], []
    for block in (slice(at, at + _ROWS_PER_BLOCK) for at in range(0, n_rows, _ROWS_PER_BLOCK)):
        products = dense[block] @ dense.T + (rare[block] @ by_column).toarray()
        cosines = products / lengths / lengths[block, None]
        neighbours.append(np.argpartition(cosines, -size, axis=1)[:, -size:].copy())
        nearness.append(np.maximum(np.take_along_axis(cosines, neighbours[-1], 1), 0) ** 2)
    return np.concatenate(neighbours), np.concatenate(nearness)
