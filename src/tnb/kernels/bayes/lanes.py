"""Sparse rows times many weight vectors, eight at a time.

Eight doubles fill one cache line, so scoring eight trials side by side costs little more than
scoring one. Each lane adds its terms in the same order as the one-lane loop: scores do not
depend on which trials share a block.
"""

from typing import Any

import numpy as np

from tnb.core.arrays import Floats, SparseRows, aligned_zeros
from tnb.kernels import lines
from tnb.kernels.jit import kernel

LANES = lines.DOUBLES


def empty_weights(n_vectors: int, n_columns: int) -> Floats:
    """Blocks by columns by lanes; vector v is `weights[v // lanes, :, v % lanes]`."""
    lanes = 1 if n_vectors == 1 else LANES
    shape = (-(-n_vectors // lanes), n_columns, lanes)
    return aligned_zeros(shape[0] * n_columns * lanes).reshape(shape)


def multiply(rows: SparseRows, n_rows: int, weights: Floats, bias: Floats) -> Floats:
    """Vectors by rows: the first n_rows rows times each vector, plus its bias."""
    products = np.empty((len(bias), n_rows))
    _multiply(rows.indptr, rows.indices, rows.data, weights, bias, products)
    return products


@kernel
def _multiply(
    indptr: Any, indices: Any, data: Floats, weights: Floats, bias: Floats, products: Floats
) -> None:
    n_vectors, n_rows = products.shape
    if weights.shape[2] == 1:
        for row in range(n_rows):
            total = 0.0
            for entry in range(np.uint64(indptr[row]), np.uint64(indptr[row + 1])):
                total += data[entry] * weights[0, indices[entry], 0]
            products[0, row] = total + bias[0]
        return
    for first in range(0, n_vectors, LANES):
        block = weights[first // LANES]
        for row in range(n_rows):
            sums = lines.spread(0.0)
            for entry in range(np.uint64(indptr[row]), np.uint64(indptr[row + 1])):
                terms = lines.times(lines.spread(data[entry]), lines.load(block, indices[entry], 0))
                sums = lines.plus(sums, terms)
            for lane in range(LANES):
                if first + lane < n_vectors:
                    products[first + lane, row] = lines.element(sums, lane) + bias[first + lane]
