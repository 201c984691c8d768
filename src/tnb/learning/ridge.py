"""Ridge regression onto the classes, with an exact held-out score for each labelled row.

It assumes nothing about how the labelled rows were picked, provided that their texts decided it.
"""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.linalg import cho_solve, cholesky, lapack

from tnb.core.arrays import Floats, Ints, Singles

INTERCEPT_VARIANCE = 0.1
MOST_ROWS = 1500  # time grows with the cube of this, so more are split among fits that are averaged
_PARTS_KEPT = 20


class Features(NamedTuple):
    """Rows with a sparse part, as CSR, and a dense one. Either may have no columns."""

    sparse: Any
    dense: Singles

    def take(self, rows: Any) -> "Features":
        return Features(self.sparse[rows], self.dense[rows])


class LinearRule(NamedTuple):
    sparse: Singles  # columns by classes
    dense: Singles
    intercepts: Floats

    def scores(self, rows: Features) -> Floats:
        return np.asarray(rows.sparse @ self.sparse + rows.dense @ self.dense + self.intercepts)


class LeastSquares:
    """Keeps the products of the last fit's rows, since the next fit mostly adds a few to them."""

    def __init__(self, features: Features, penalty: float) -> None:
        self.features, self._penalty = features, penalty
        self._kept: dict[int, tuple[Ints, Floats]] = {}

    def fit(self, rows: Ints, codes: Ints, n_classes: int, weights: Floats) -> LinearRule:
        return self._fit(rows, codes, n_classes, weights, holds_out=False)[0]

    def fit_holding_out(
        self, rows: Ints, codes: Ints, n_classes: int, weights: Floats
    ) -> tuple[LinearRule, Floats]:
        """The rule, and each row's scores by a fit that left it out."""
        rule, shifts = self._fit(rows, codes, n_classes, weights, holds_out=True)
        return rule, rule.scores(self.features.take(rows)) + shifts

    def _fit(
        self, rows: Ints, codes: Ints, n_classes: int, weights: Floats, holds_out: bool
    ) -> tuple[LinearRule, Floats]:
        targets, n_parts = np.eye(n_classes)[codes], -(-len(rows) // MOST_ROWS)
        duals, shifts = np.empty_like(targets), np.zeros_like(targets)
        for start in range(n_parts):
            part = slice(start, None, n_parts)
            gram, softness = self._gram(start, rows[part]).copy(), self._penalty / weights[part]
            gram[np.diag_indices_from(gram)] += softness
            root = cholesky(gram.T, lower=True, overwrite_a=True, check_finite=False)
            duals[part] = cho_solve((root, True), targets[part], check_finite=False) / n_parts
            if holds_out:
                precision = np.square(lapack.dtrtri(root, lower=True)[0]).sum(axis=0)
                shifts[part] = duals[part] * (softness - 1 / precision)[:, None]
        own, singles = self.features.take(rows), duals.astype(np.float32)
        intercepts = INTERCEPT_VARIANCE * duals.sum(axis=0)
        return LinearRule(own.sparse.T @ singles, own.dense.T @ singles, intercepts), shifts

    def _gram(self, part: int, rows: Ints) -> Floats:
        before, old = self._kept.get(part, (rows[:0], np.zeros((0, 0))))
        shared = min(len(rows), len(before))
        kept = int(np.argmin(np.r_[rows[:shared] == before[:shared], False]))
        if kept == len(rows):
            return old[:kept, :kept]
        gram, own = np.empty((len(rows), len(rows))), self.features.take(rows)
        gram[:kept, :kept] = old[:kept, :kept]
        gram[:, kept:] = _products(own, own.take(slice(kept, None)))
        gram[kept:, :kept] = gram[:kept, kept:].T
        if part < _PARTS_KEPT:
            self._kept[part] = rows.copy(), gram
        return gram


def _products(rows: Features, others: Features) -> Floats:
    """In double precision, so that they do not depend on which were worked out together."""
    of_sparse = rows.sparse @ sparse.csc_matrix(others.sparse.T, dtype=np.float64)
    of_dense = rows.dense.astype(np.float64) @ others.dense.T.astype(np.float64)
    return np.asarray(of_sparse.toarray() + of_dense + INTERCEPT_VARIANCE)
