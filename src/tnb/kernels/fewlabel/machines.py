"""Many small linear SVMs on the same rows, solved and applied side by side."""

from typing import Any

import numpy as np

from tnb.kernels.jit import kernel
from tnb.kernels.rows import Floats, Ints, Singles, SparseRows


def fit_machines(
    rows: SparseRows, signs: Singles, costs: Singles, variances: Singles, order: Ints
) -> Singles:
    """Weights, columns by machines, that minimise for each machine

        sum_j w_j² / variance_j + b² + sum_i cost_i max(0, 1 - sign_i (w·x_i + b))².

    `signs` and `costs` are rows by machines; a cost of 0 leaves the row out. Dual coordinate
    descent visits the rows in `order`, which should name each of them several times.
    """
    weights = np.zeros_like(variances)
    _descend(rows.indptr, rows.indices, rows.data, signs, costs, variances, order, weights)
    return weights


def apply_machines(features: Any, columns: Ints, weights: Floats) -> Floats:
    """`features[:, columns] @ weights` for a CSC matrix, without copying those columns."""
    scores = np.zeros((features.shape[0], weights.shape[1]))
    indptr, rows, values, _ = SparseRows.from_csr(features)
    _add_columns(indptr, rows, values, columns, np.ascontiguousarray(weights), scores)
    return scores


@kernel
def _add_columns(
    indptr: Ints, rows: Any, values: Floats, columns: Ints, weights: Floats, scores: Floats
) -> None:
    for index in range(len(columns)):
        for entry in range(indptr[columns[index]], indptr[columns[index] + 1]):
            row, value = rows[entry], values[entry]
            for machine in range(weights.shape[1]):
                scores[row, machine] += value * weights[index, machine]


@kernel
def _descend(
    indptr: Ints,
    columns: Any,
    values: Any,
    signs: Singles,
    costs: Singles,
    variances: Singles,
    order: Ints,
    weights: Singles,
) -> None:
    n_rows, n_machines = signs.shape
    duals = np.zeros((n_rows, n_machines), np.float32)
    norms = np.zeros((n_rows, n_machines), np.float32)
    biases = np.zeros(n_machines, np.float32)
    work = np.zeros(n_machines, np.float32)
    for row in range(n_rows):
        for entry in range(indptr[row], indptr[row + 1]):
            square, column = np.float32(values[entry] ** 2), columns[entry]
            for machine in range(n_machines):
                norms[row, machine] += square * variances[column, machine]
    for row in order:
        for machine in range(n_machines):
            work[machine] = biases[machine]
        for entry in range(indptr[row], indptr[row + 1]):
            value, column = np.float32(values[entry]), columns[entry]
            for machine in range(n_machines):
                work[machine] += value * weights[column, machine]
        moved = False
        for machine in range(n_machines):
            cost, sign, dual = costs[row, machine], signs[row, machine], duals[row, machine]
            slack = cost * (1 - sign * work[machine]) - dual
            step = max(slack / (cost * (norms[row, machine] + 1) + 1), -dual)
            duals[row, machine] += step
            work[machine] = step * sign
            biases[machine] += step * sign
            moved |= step != 0
        if moved:
            for entry in range(indptr[row], indptr[row + 1]):
                value, column = np.float32(values[entry]), columns[entry]
                for machine in range(n_machines):
                    weights[column, machine] += value * variances[column, machine] * work[machine]
