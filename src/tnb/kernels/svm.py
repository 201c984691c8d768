"""The loops of a linear SVM with the squared hinge loss: training, and scoring rows.

Every row is taken to end in a constant 1, so the last weight is the intercept.
"""

import numpy as np
from numpy.typing import NDArray

from tnb.core.arrays import Floats, Indices, Ints, Singles, SparseRows
from tnb.kernels.jit import kernel, subroutine

_Offsets = NDArray[np.uint64]

# Park and Miller's "minimal standard" generator of random numbers.
_RANDOM_MULTIPLIER = 48271
_RANDOM_BITS = 31
_RANDOM_MODULUS = 2**_RANDOM_BITS - 1


def score_rows(rows: SparseRows, weights: Floats) -> Floats:
    """Return each sparse row's dot product with the weights, plus the intercept.

    `weights` must have one for each column and then the intercept, which is not checked.
    """
    indptr, indices, data = _to_compiled_types(rows)
    scores = np.empty(rows.n_rows)
    _fill_scores(indptr, indices, data, np.require(weights, np.float64, ["C", "W"]), scores)
    return scores


def descend(
    rows: SparseRows,
    dense: Singles,
    squared_lengths: Floats,
    signs: Floats,
    costs: Floats,
    duals: Floats,
    weights: Floats,
    tolerance: float,
    max_epochs: int,
) -> tuple[int, bool]:
    """Train an SVM by dual coordinate descent, improving `duals` and `weights` in place.

    Each row is a sparse row, then its row of `dense`, then a 1, and `squared_lengths` covers all
    three. `weights` must be the sum of the rows times their signed `duals`. Returns the number of
    passes made, and whether no row's margin is more than `tolerance` from optimality.
    """
    indptr, indices, data = _to_compiled_types(rows)
    return _descend(
        indptr=indptr,
        indices=indices,
        data=data,
        dense=dense,
        squared_lengths=squared_lengths,
        signs=signs,
        costs=costs,
        duals=duals,
        weights=weights,
        order=np.arange(len(signs)),
        tolerance=float(tolerance),
        max_epochs=int(max_epochs),
    )


def _to_compiled_types(rows: SparseRows) -> tuple[_Offsets, Indices, Floats]:
    """Return the rows' indptr, indices and data in the one form that the loops are compiled for."""
    return (
        np.require(rows.indptr, np.int64, ["C", "W"]).view(np.uint64),
        np.require(rows.indices, np.uint32, ["C", "W"]),
        np.require(rows.data, np.float64, ["C", "W"]),
    )


@subroutine
def _margin(indptr: _Offsets, indices: Indices, data: Floats, weights: Floats, row: int) -> float:
    """Return one sparse row times the weights, plus the intercept."""
    total = weights[-1]
    for entry in range(indptr[row], indptr[row + 1]):
        total += weights[indices[entry]] * data[entry]
    return total


@kernel
def _fill_scores(
    indptr: _Offsets, indices: Indices, data: Floats, weights: Floats, scores: Floats
) -> None:
    """Set `scores` to each sparse row times the weights, plus the intercept."""
    for row in range(len(scores)):
        scores[row] = _margin(indptr, indices, data, weights, row)


@kernel
def _descend(
    indptr: _Offsets,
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
    """Train an SVM by dual coordinate descent, improving `duals` and `weights` in place.

    Returns the number of passes made, and whether a pass over all rows met the `tolerance` within
    `max_epochs`. `order` holds each row once, and is shuffled in place. Rows far outside the margin
    are skipped until the others have converged.
    """
    random_state = 1
    n_active = len(order)
    previous_worst_violation = np.inf
    dense_weights = weights[len(weights) - 1 - dense.shape[1] : -1]
    for epoch in range(max_epochs):
        # A new order each pass converges far faster. The generator is local, so fits repeat.
        for last in range(n_active - 1, 0, -1):
            random_state = random_state * _RANDOM_MULTIPLIER % _RANDOM_MODULUS
            other = (random_state * (last + 1)) >> _RANDOM_BITS
            order[last], order[other] = order[other], order[last]
        saw_every_row = n_active == len(order)
        worst_violation = 0.0
        for position in range(n_active - 1, -1, -1):
            row = order[position]
            softness = 0.5 / costs[row]
            curvature = squared_lengths[row] + softness
            margin = _margin(indptr, indices, data, weights, row)
            for column in range(len(dense_weights)):
                margin += dense_weights[column] * dense[row, column]
            # Newton's step for this row's dual, which may reach zero but not change its sign.
            step = (signs[row] - margin - softness * duals[row]) / curvature
            if (duals[row] + step) * signs[row] < 0:
                step = -duals[row]
            if step != 0:
                violation = abs(step) * curvature
                if violation > worst_violation:
                    worst_violation = violation
                duals[row] += step
                weights[-1] += step
                for entry in range(indptr[row], indptr[row + 1]):
                    weights[indices[entry]] += step * data[entry]
                for column in range(len(dense_weights)):
                    dense_weights[column] += step * dense[row, column]
            elif signs[row] * margin - 1 > previous_worst_violation:
                # Far outside the margin: set aside until the other rows have converged.
                n_active -= 1
                order[position] = order[n_active]
                order[n_active] = row
        previous_worst_violation = worst_violation
        if worst_violation <= tolerance:
            if saw_every_row:
                return epoch + 1, True
            n_active = len(order)
    return max_epochs, False
