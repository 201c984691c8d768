"""Linear SVMs with the squared hinge loss, plain and transductive.

Both minimise |w|^2 / 2 + sum_i cost_i * max(0, 1 - sign_i * w.x_i)^2, where every row ends in a
constant 1, so that the last weight is a regularised intercept. The transductive one also chooses
the signs of a pool of unlabelled rows, by multiple switching (Sindhwani and Keerthi, 2006).
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tnb.core.arrays import Floats, Ints, Singles, SparseRows
from tnb.core.errors import InputError
from tnb.kernels.jit import kernel, subroutine

Offsets = NDArray[np.uint64]
Indices = NDArray[np.uint32]
TOLERANCE = 1e-6
MAX_EPOCHS = 1000
# The pool's weight doubles this many times to reach its final value.
DOUBLINGS = 10
# Until then a training only has to rank the pool, so it can stop early.
ANNEALING_TOLERANCE = 1e-3
MAX_ROUNDS_PER_WEIGHT = 100


class TransductiveFit(NamedTuple):
    """The result of `fit_tsvm`. A round is one training, followed by label switches."""

    weights: Floats  # one for each column, then the intercept
    pool_positive: NDArray[np.bool_]
    objectives: Floats  # after each round's training; falls while the pool's weight is unchanged
    pool_weights: Floats  # in each round; 0 in the first, which is the plain SVM
    n_switches: int  # pairs of labels exchanged
    n_epochs: int  # passes over the rows, in all
    converged: bool  # whether the last training met the tolerance and left no pair to switch


def margins(rows: SparseRows, weights: Floats) -> Floats:
    """w.x plus the intercept, for each row."""
    if len(weights) != rows.n_columns + 1:
        raise InputError(f"{len(weights)} weights do not fit rows of {rows.n_columns} columns.")
    scores = np.empty(len(rows.indptr) - 1)
    _score_rows(*_arrays(rows), np.require(weights, np.float64, ["C", "W"]), scores)
    return scores


def fit_svm(labelled: SparseRows, signs: ArrayLike, C: float = 1.0) -> Floats:
    """The plain SVM's weights, then its intercept. Signs are +1 and -1, or booleans."""
    problem = _Problem(labelled, _as_signs(signs, labelled), C)
    problem.train(TOLERANCE, MAX_EPOCHS)
    return problem.weights


def fit_weighted_svm(
    rows: SparseRows, dense: Singles, signs: Floats, costs: Floats, tolerance: float = TOLERANCE
) -> Floats:
    """For rows that go on in `dense`, each with its own cost. Those columns' weights come next."""
    problem = _Problem(rows, _as_signs(signs, rows), 1.0, dense)
    problem.costs[:] = costs
    problem.train(tolerance, MAX_EPOCHS)
    return problem.weights


def fit_tsvm(
    labelled: SparseRows,
    signs: ArrayLike,
    pool: SparseRows,
    share: float,
    C: float = 1.0,
    unlabeled_weight: float = 1.0,
    tolerance: float = TOLERANCE,
    max_epochs: int = MAX_EPOCHS,
) -> TransductiveFit:
    """The transductive SVM, which labels round(share * rows) of the pool as positive.

    Together, the pool's rows cost `unlabeled_weight` times as much as the labelled ones. If that
    is 0 this is the plain SVM, and the pool is labelled by the sign of the margin.
    """
    if not 0 <= share <= 1:
        raise InputError(f"The share of positives must be from 0 to 1, not {share!r}.")
    plain = _Problem(labelled, _as_signs(signs, labelled), C)
    n_epochs, converged = plain.train(tolerance, max_epochs)
    history = [(plain.objective(margins(labelled, plain.weights)), 0.0)]
    scores = margins(pool, plain.weights)
    n_labelled, n_pool = len(plain.signs), len(scores)
    if unlabeled_weight == 0 or n_pool == 0:
        objectives, weights = np.array(history).T
        return TransductiveFit(
            plain.weights, scores > 0, objectives, weights, 0, n_epochs, converged
        )

    guesses = np.full(n_pool, -1.0)
    guesses[np.argsort(-scores, kind="stable")[: round(share * n_pool)]] = 1.0
    joint = _Problem(_stack(labelled, pool), np.concatenate([plain.signs, guesses]), C)
    joint.weights, joint.duals[:n_labelled] = plain.weights, plain.duals
    pool_signs = joint.signs[n_labelled:]
    n_switches = 0
    rough = max(tolerance, ANNEALING_TOLERANCE)
    stages = [(unlabeled_weight / 2**halvings, rough) for halvings in range(DOUBLINGS, -1, -1)]
    for weight, stage_tolerance in [*stages, (unlabeled_weight, tolerance)]:
        joint.costs[n_labelled:] = C * weight * n_labelled / n_pool
        for round_number in range(1, MAX_ROUNDS_PER_WEIGHT + 1):
            epochs, trained = joint.train(stage_tolerance, max_epochs)
            n_epochs += epochs
            scores = margins(joint.rows, joint.weights)
            history.append((joint.objective(scores), weight))
            pairs = _pairs_to_switch(scores[n_labelled:], pool_signs)
            converged = trained and not pairs.size
            if not pairs.size or round_number == MAX_ROUNDS_PER_WEIGHT:
                break
            pool_signs[pairs] *= -1
            n_switches += pairs.shape[1]
    objectives, weights = np.array(history).T
    return TransductiveFit(
        joint.weights, pool_signs > 0, objectives, weights, n_switches, n_epochs, converged
    )


class _Problem:
    """Rows with signs and costs, and the last solution, from which the next training starts."""

    def __init__(
        self, rows: SparseRows, signs: Floats, cost: float, dense: Singles | None = None
    ) -> None:
        self.rows = rows
        no_columns = np.zeros((len(signs), 0))
        self._dense = np.require(no_columns if dense is None else dense, np.float32, ["C", "W"])
        self.signs = signs
        self.costs = np.full(len(signs), float(cost))
        # The weights are always the sum of the rows times their (signed) duals.
        self.duals = np.zeros(len(signs))
        self.weights = np.zeros(rows.n_columns + self._dense.shape[1] + 1)
        self._squared_lengths = 1 + np.einsum("ij,ij->i", self._dense, self._dense, dtype=float)
        filled = np.diff(rows.indptr) > 0
        self._squared_lengths[filled] += np.add.reduceat(rows.data**2, rows.indptr[:-1][filled])

    def train(self, tolerance: float, max_epochs: int) -> tuple[int, bool]:
        """The number of passes made, and whether they met the tolerance."""
        return _descend(
            *_arrays(self.rows),
            self._dense,
            self._squared_lengths,
            self.signs,
            self.costs,
            self.duals,
            self.weights,
            np.arange(len(self.signs)),
            float(tolerance),
            int(max_epochs),
        )

    def objective(self, scores: Floats) -> float:
        slack = np.maximum(0, 1 - self.signs * scores)
        return float(np.square(self.weights).sum() / 2 + (self.costs * slack * slack).sum())


def _pairs_to_switch(scores: Floats, signs: Floats) -> Ints:
    """Positives (first row), each with a negative that outscores it (second row).

    Switching them all gives the labels of least loss, for these scores and this many positives.
    """
    positive, negative = np.flatnonzero(signs > 0), np.flatnonzero(signs < 0)
    low = positive[scores[positive] < scores[negative].max(initial=-np.inf)]
    high = negative[scores[negative] > scores[positive].min(initial=np.inf)]
    low = low[np.argsort(scores[low], kind="stable")][: len(high)]
    high = high[np.argsort(-scores[high], kind="stable")][: len(low)]
    return np.array([low, high])[:, scores[low] < scores[high]]


def _as_signs(signs: ArrayLike, rows: SparseRows) -> Floats:
    result = np.where(np.asarray(signs) > 0, 1.0, -1.0)
    if result.shape != (len(rows.indptr) - 1,):
        raise InputError(f"There are {len(rows.indptr) - 1} rows, but {result.size} signs.")
    return result


def _stack(top: SparseRows, bottom: SparseRows) -> SparseRows:
    return SparseRows(
        np.concatenate([top.indptr, top.indptr[-1] + bottom.indptr[1:]]),
        np.concatenate([top.indices, bottom.indices]),
        np.concatenate([top.data, bottom.data]),
        top.n_columns,
    )


def _arrays(rows: SparseRows) -> tuple[Offsets, Indices, Floats]:
    """The rows in the one form that the kernels are compiled for."""
    return (
        np.require(rows.indptr, np.int64, ["C", "W"]).view(np.uint64),
        np.require(rows.indices, np.uint32, ["C", "W"]),
        np.require(rows.data, np.float64, ["C", "W"]),
    )


@subroutine
def _margin(indptr: Offsets, indices: Indices, data: Floats, weights: Floats, row: int) -> float:
    total = weights[-1]
    for entry in range(indptr[row], indptr[row + 1]):
        total += weights[indices[entry]] * data[entry]
    return total


@kernel
def _score_rows(
    indptr: Offsets, indices: Indices, data: Floats, weights: Floats, scores: Floats
) -> None:
    for row in range(len(scores)):
        scores[row] = _margin(indptr, indices, data, weights, row)


@kernel
def _descend(
    indptr: Offsets,
    indices: Indices,
    data: Floats,
    dense: Singles,
    squared_lengths: Floats,
    signs: Floats,
    costs: Floats,
    duals: Floats,
    weights: Floats,
    order: Ints,
    tolerance: float,
    max_epochs: int,
) -> tuple[int, bool]:
    """Dual coordinate descent, until no row's margin is more than `tolerance` from optimality."""
    state = 1
    n_active = len(order)
    previous_worst = np.inf
    of_dense = weights[len(weights) - 1 - dense.shape[1] : -1]
    for epoch in range(max_epochs):
        # A new order each pass converges far faster. The generator is local, so fits repeat.
        for last in range(n_active - 1, 0, -1):
            state = state * 48271 % 2147483647
            other = state * (last + 1) >> 31
            order[last], order[other] = order[other], order[last]
        saw_every_row = n_active == len(order)
        worst = 0.0
        for position in range(n_active - 1, -1, -1):
            row = order[position]
            softness = 0.5 / costs[row]
            curvature = squared_lengths[row] + softness
            margin = _margin(indptr, indices, data, weights, row)
            for column in range(len(of_dense)):
                margin += of_dense[column] * dense[row, column]
            step = (signs[row] - margin - softness * duals[row]) / curvature
            if (duals[row] + step) * signs[row] < 0:
                step = -duals[row]
            if step != 0:
                if abs(step) * curvature > worst:
                    worst = abs(step) * curvature
                duals[row] += step
                weights[-1] += step
                for entry in range(indptr[row], indptr[row + 1]):
                    weights[indices[entry]] += step * data[entry]
                for column in range(len(of_dense)):
                    of_dense[column] += step * dense[row, column]
            elif signs[row] * margin - 1 > previous_worst:
                # Far outside the margin: set aside until the other rows have converged.
                n_active -= 1
                order[position], order[n_active] = order[n_active], row
        previous_worst = worst
        if worst <= tolerance:
            if saw_every_row:
                return epoch + 1, True
            n_active = len(order)
    return max_epochs, False
