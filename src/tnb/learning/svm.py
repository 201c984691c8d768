"""Linear SVMs with the squared hinge loss, plain and transductive.

Both minimise |w|^2 / 2 + sum_i cost_i * max(0, 1 - sign_i * w.x_i)^2, where every row ends in a
constant 1, so that the last weight is a regularised intercept. The transductive one also chooses
the signs of a pool of unlabelled rows, by multiple switching (Sindhwani and Keerthi, 2006).
"""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from tnb.core.arrays import Bools, Floats, Ints, Singles, SparseRows
from tnb.core.errors import InputError
from tnb.kernels.svm import descend, score_rows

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
    pool_positive: Bools  # the label of each of the pool's rows
    objectives: Floats  # after each round's training; falls while the pool's weight is unchanged
    pool_weights: Floats  # in each round; 0 in the first, which is the plain SVM
    n_switches: int  # pairs of labels exchanged
    n_epochs: int  # passes over the rows, in all
    converged: bool  # whether the last training met the tolerance and left no pair to switch


def margins(rows: SparseRows, weights: Floats) -> Floats:
    """Return each row's score under an SVM: the row times the weights, plus the intercept.

    Weights that do not fit the rows' width are refused.
    """
    if len(weights) != rows.n_columns + 1:
        raise InputError(f"{len(weights)} weights do not fit rows of {rows.n_columns} columns.")
    return score_rows(rows, weights)


def fit_svm(labelled: SparseRows, signs: ArrayLike, C: float = 1.0) -> Floats:
    """Fit a linear SVM, and return a weight for each column and then the intercept.

    The loss is the squared hinge. `signs` are +1 and -1, or booleans, and `C` is the cost of every
    row. Training stops after MAX_EPOCHS passes, with no warning if it has not converged.
    """
    problem = _Problem(labelled, _checked_signs(signs, labelled), cost=C)
    problem.train(TOLERANCE, MAX_EPOCHS)
    return problem.weights


def fit_weighted_svm(
    rows: SparseRows, dense: Singles, signs: Floats, costs: Floats, tolerance: float = TOLERANCE
) -> Floats:
    """Fit an SVM to rows that have both sparse and dense columns, and each a cost of its own.

    Returns the weights of the sparse columns, those of the dense ones, and then the intercept.
    """
    problem = _Problem(rows, _checked_signs(signs, rows), cost=1.0, dense=dense)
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
    """Fit a transductive SVM, which labels a given share of an unlabelled pool as positive.

    Parameters
    ----------
    labelled : SparseRows
        The labelled rows.
    signs : array-like of shape (n_labelled,)
        Their classes, as +1 and -1 or as booleans.
    pool : SparseRows
        The unlabelled rows.
    share : float
        From 0 to 1. Of the pool's rows, `round(share * n_pool)` are labelled as positive.
    C : float, default=1.0
        The cost of each labelled row.
    unlabeled_weight : float, default=1.0
        Together, the pool's rows cost this many times as much as the labelled ones. With 0 this
        is the plain SVM, and the pool is labelled by the sign of the margin.
    tolerance : float, default=1e-6
        How far from optimality a row's margin may be when the last training stops.
    max_epochs : int, default=1000
        The most passes over the rows in one training.
    """
    if not 0 <= share <= 1:
        raise InputError(f"The share of positives must be from 0 to 1, not {share!r}.")
    history = _History()
    plain = _Problem(labelled, _checked_signs(signs, labelled), cost=C)
    history.train_and_record(plain, pool_weight=0.0, tolerance=tolerance, max_epochs=max_epochs)
    pool_scores = margins(pool, plain.weights)
    if unlabeled_weight == 0 or pool.n_rows == 0:
        return history.to_fit(plain.weights, pool_positive=pool_scores > 0)

    n_labelled = labelled.n_rows
    joint = _join_pool(plain, pool, _top_share_as_positive(pool_scores, share), cost=C)
    pool_signs = joint.signs[n_labelled:]  # a view, so switching them changes the problem
    for pool_weight, stage_tolerance in _annealing_stages(unlabeled_weight, tolerance):
        joint.costs[n_labelled:] = C * pool_weight * n_labelled / pool.n_rows
        for round_number in range(1, MAX_ROUNDS_PER_WEIGHT + 1):
            scores = history.train_and_record(joint, pool_weight, stage_tolerance, max_epochs)
            pairs = _pairs_to_switch(scores[n_labelled:], pool_signs)
            if not pairs.size:
                break
            history.converged = False
            # After the last round the labels stay those that the weights were trained on.
            if round_number < MAX_ROUNDS_PER_WEIGHT:
                pool_signs[pairs] *= -1
                history.n_switches += pairs.shape[1]
    return history.to_fit(joint.weights, pool_positive=pool_signs > 0)


class _Problem:
    """Rows with signs and costs, and the last solution, from which the next training starts.

    `dense` holds further columns of the same rows.
    """

    def __init__(
        self, rows: SparseRows, signs: Floats, cost: float, dense: Singles | None = None
    ) -> None:
        if dense is None:
            dense = np.zeros((len(signs), 0), np.float32)
        self.rows = rows
        self._dense = np.require(dense, np.float32, ["C", "W"])
        self._squared_lengths = _squared_lengths(rows, self._dense)
        self.signs = signs
        self.costs = np.full(len(signs), float(cost))
        # The weights are always the sum of the rows times their (signed) duals.
        self.duals = np.zeros(len(signs))
        self.weights = np.zeros(rows.n_columns + self._dense.shape[1] + 1)

    def train(self, tolerance: float, max_epochs: int) -> tuple[int, bool]:
        """Train the SVM further, in place. Return the number of passes and whether it converged."""
        return descend(
            rows=self.rows,
            dense=self._dense,
            squared_lengths=self._squared_lengths,
            signs=self.signs,
            costs=self.costs,
            duals=self.duals,
            weights=self.weights,
            tolerance=tolerance,
            max_epochs=max_epochs,
        )

    def objective(self, scores: Floats) -> float:
        """Return the value that training minimises, given the rows' margins under the weights."""
        slack = np.maximum(0, 1 - self.signs * scores)
        return float(np.square(self.weights).sum() / 2 + (self.costs * slack * slack).sum())


@dataclass
class _History:
    """What the rounds of a transductive fit have done so far, in `TransductiveFit`'s terms."""

    objectives: list[float] = field(default_factory=list)
    pool_weights: list[float] = field(default_factory=list)
    n_switches: int = 0
    n_epochs: int = 0
    converged: bool = False

    def train_and_record(
        self, problem: _Problem, pool_weight: float, tolerance: float, max_epochs: int
    ) -> Floats:
        """Train the problem once, record that round, and return the margins of its rows."""
        n_epochs, self.converged = problem.train(tolerance, max_epochs)
        scores = margins(problem.rows, problem.weights)
        self.n_epochs += n_epochs
        self.objectives.append(problem.objective(scores))
        self.pool_weights.append(pool_weight)
        return scores

    def to_fit(self, weights: Floats, pool_positive: Bools) -> TransductiveFit:
        """Return the finished fit: the final weights and pool labels, with this history."""
        return TransductiveFit(
            weights=weights,
            pool_positive=pool_positive,
            objectives=np.array(self.objectives),
            pool_weights=np.array(self.pool_weights, dtype=np.float64),
            n_switches=self.n_switches,
            n_epochs=self.n_epochs,
            converged=self.converged,
        )


def _annealing_stages(unlabeled_weight: float, tolerance: float) -> list[tuple[float, float]]:
    """Return a pair for each stage of a transductive fit: the pool's weight, and the tolerance.

    The weight doubles DOUBLINGS times up to `unlabeled_weight`, under a rough tolerance. A last
    stage keeps that weight, and uses `tolerance` itself.
    """
    rough_tolerance = max(tolerance, ANNEALING_TOLERANCE)
    rising_weights = [unlabeled_weight / 2**halvings for halvings in range(DOUBLINGS, -1, -1)]
    stages = [(weight, rough_tolerance) for weight in rising_weights]
    stages.append((unlabeled_weight, tolerance))
    return stages


def _top_share_as_positive(scores: Floats, share: float) -> Floats:
    """Return the sign +1 for the given share of rows with the highest scores, and -1 for others."""
    n_positives = round(share * len(scores))
    best_first = np.argsort(-scores, kind="stable")
    signs = np.full(len(scores), -1.0)
    signs[best_first[:n_positives]] = 1.0
    return signs


def _join_pool(plain: _Problem, pool: SparseRows, pool_signs: Floats, cost: float) -> _Problem:
    """Return an SVM problem on the labelled rows followed by the pool's, all at the same `cost`.

    It starts at `plain`'s solution, and shares its array of weights: training changes both.
    """
    labelled = plain.rows
    rows = SparseRows(
        indptr=np.concatenate([labelled.indptr, labelled.indptr[-1] + pool.indptr[1:]]),
        indices=np.concatenate([labelled.indices, pool.indices]),
        data=np.concatenate([labelled.data, pool.data]),
        n_columns=labelled.n_columns,
    )
    joint = _Problem(rows, np.concatenate([plain.signs, pool_signs]), cost)
    joint.weights = plain.weights
    joint.duals[: labelled.n_rows] = plain.duals
    return joint


def _pairs_to_switch(scores: Floats, signs: Floats) -> Ints:
    """Return the pairs of rows to exchange signs: a positive, and a negative that outscores it.

    The result's first row holds the positives, and its second their partners. Switching them all
    gives the labels of least loss, for these scores and this many positives.
    """
    positives = np.flatnonzero(signs > 0)
    negatives = np.flatnonzero(signs < 0)
    low_positives = positives[scores[positives] < scores[negatives].max(initial=-np.inf)]
    high_negatives = negatives[scores[negatives] > scores[positives].min(initial=np.inf)]

    # Pair the lowest positive with the highest negative, the next with the next, and so on.
    n_pairs = min(len(low_positives), len(high_negatives))
    lowest_first = low_positives[np.argsort(scores[low_positives], kind="stable")][:n_pairs]
    highest_first = high_negatives[np.argsort(-scores[high_negatives], kind="stable")][:n_pairs]
    is_out_of_order = scores[lowest_first] < scores[highest_first]
    return np.array([lowest_first, highest_first])[:, is_out_of_order]


def _checked_signs(signs: ArrayLike, rows: SparseRows) -> Floats:
    """Return signs or booleans as +1.0 and -1.0, and refuse them unless each row has one."""
    plus_or_minus = np.where(np.asarray(signs) > 0, 1.0, -1.0)
    if plus_or_minus.shape != (rows.n_rows,):
        raise InputError(f"There are {rows.n_rows} rows, but {plus_or_minus.size} signs.")
    return plus_or_minus


def _squared_lengths(rows: SparseRows, dense: Singles) -> Floats:
    """Return each row's sum of squares, over its sparse columns, its dense ones and the final 1."""
    squared_lengths = 1 + np.einsum("ij,ij->i", dense, dense, dtype=float)
    has_entries = np.diff(rows.indptr) > 0
    starts = rows.indptr[:-1][has_entries]
    squared_lengths[has_entries] += np.add.reduceat(rows.data**2, starts)
    return squared_lengths
