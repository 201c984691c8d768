"""Many small linear SVMs on the same rows, solved and applied side by side."""

from typing import Any

import numpy as np

from tnb.core.arrays import Floats, Ints, Singles, SparseRows
from tnb.kernels import lines
from tnb.kernels.jit import kernel
from tnb.kernels.lines import DOUBLES, SINGLES


def fit_machines(
    rows: SparseRows, signs: Singles, costs: Singles, variances: Singles, order: Ints
) -> Singles:
    """Weights, columns by machines, that minimise for each machine

        sum_j w_j² / variance_j + b² + sum_i cost_i max(0, 1 - sign_i (w·x_i + b))².

    `signs` and `costs` are rows by machines; a cost of 0 leaves the row out. Dual coordinate
    descent visits the rows in `order`, which should name each of them several times.
    """
    n_machines = signs.shape[1]
    signs, costs, variances = (lines.widened(part) for part in (signs, costs, variances))
    weights, work = np.zeros_like(variances), np.zeros((2, SINGLES), np.float32)
    duals, norms = np.zeros_like(signs), np.zeros_like(signs)
    _descend(*rows[:3], signs, costs, variances, order, n_machines, duals, norms, work, weights)
    return np.ascontiguousarray(weights[:, :n_machines])


def apply_machines(features: Any, columns: Ints, weights: Floats) -> Floats:
    """`features[:, columns] @ weights` for a CSC matrix, without copying those columns."""
    wide = lines.widened(weights.astype(np.float64, copy=False))
    scores = np.zeros((features.shape[0], wide.shape[1]))
    _add_columns(*SparseRows.from_csr(features)[:3], columns, wide, scores)
    return np.ascontiguousarray(scores[:, : weights.shape[1]])


@kernel
def _add_columns(
    indptr: Ints, rows: Any, values: Floats, columns: Ints, weights: Floats, scores: Floats
) -> None:
    for first in range(0, weights.shape[1], DOUBLES):
        for index in range(len(columns)):
            of_column, column = lines.load(weights, index, first), columns[index]
            for entry in range(np.uint64(indptr[column]), np.uint64(indptr[column + 1])):
                row, terms = rows[entry], lines.times(lines.spread(values[entry]), of_column)
                lines.store(scores, row, first, lines.plus(lines.load(scores, row, first), terms))


@kernel
def _descend(
    indptr: Ints,
    columns: Any,
    values: Any,
    signs: Singles,
    costs: Singles,
    variances: Singles,
    order: Ints,
    n_machines: int,
    duals: Singles,
    norms: Singles,
    work: Singles,
    weights: Singles,
) -> None:
    """A line of machines at a time. `work` has a row for their biases, and one for their steps."""
    zeros = lines.spread(np.float32(0))
    for first in range(0, n_machines, SINGLES):
        lines.store(work, 0, 0, zeros)
        for row in range(len(signs)):
            total = zeros
            for entry in range(np.uint64(indptr[row]), np.uint64(indptr[row + 1])):
                square = lines.spread(np.float32(values[entry] * values[entry]))
                variance = lines.load(variances, columns[entry], first)
                total = lines.plus(total, lines.times(square, variance))
            lines.store(norms, row, first, total)
        for row in order:
            start, stop = np.uint64(indptr[row]), np.uint64(indptr[row + 1])
            total = lines.load(work, 0, 0)
            for entry in range(start, stop):
                weight = lines.load(weights, columns[entry], first)
                value = lines.spread(np.float32(values[entry]))
                total = lines.plus(total, lines.times(value, weight))
            lines.store(work, 1, 0, total)
            moved = False
            for lane in range(SINGLES if first + SINGLES < n_machines else n_machines - first):
                machine = first + lane
                cost, sign, dual = costs[row, machine], signs[row, machine], duals[row, machine]
                slack = cost * (1 - sign * work[1, lane]) - dual
                step = slack / (cost * (norms[row, machine] + 1) + 1)
                step = step if step > -dual else -dual
                duals[row, machine] += step
                work[0, lane] += step * sign
                work[1, lane] = step * sign
                moved |= step != 0
            steps = lines.load(work, 1, 0)
            for entry in range(start, stop if moved else start):
                column, value = columns[entry], lines.spread(np.float32(values[entry]))
                change = lines.times(value, lines.load(variances, column, first))
                weight = lines.plus(lines.load(weights, column, first), lines.times(change, steps))
                lines.store(weights, column, first, weight)
