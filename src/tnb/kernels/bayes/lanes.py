"""Multiply sparse rows by many weight vectors, eight at a time.

Eight doubles fill one cache line, so scoring eight trials side by side costs little more than
scoring one. Each lane adds its terms in the same order as the one-lane loop: scores do not
depend on which trials share a block.
"""

import math

import numpy as np

from tnb.core.arrays import Floats, Indices, Ints, SparseRows, aligned_zeros
from tnb.kernels import lines
from tnb.kernels.jit import kernel

LANES = lines.DOUBLES


def interleaved_zeros(n_vectors: int, n_columns: int) -> Floats:
    """Return weight vectors of zeros, interleaved in the layout that `multiply_rows` takes.

    The shape is (blocks, columns, lanes), and vector v is `weights[v // lanes, :, v % lanes]`.
    A lone vector gets one lane.
    """
    n_lanes = 1 if n_vectors == 1 else LANES
    n_blocks = math.ceil(n_vectors / n_lanes)
    return aligned_zeros(n_blocks * n_columns * n_lanes).reshape(n_blocks, n_columns, n_lanes)


def multiply_rows(rows: SparseRows, n_rows: int, weights: Floats, bias: Floats) -> Floats:
    """Return the dot product of each weight vector with each row, plus that vector's bias.

    Only the first `n_rows` rows are used, and the result is vectors by rows. `weights` has the
    layout of `interleaved_zeros`.
    """
    products = np.empty((len(bias), n_rows))
    _fill_products(rows.indptr, rows.indices, rows.data, weights, bias, products)
    return products


@kernel
def _fill_products(
    indptr: Ints, indices: Indices, data: Floats, weights: Floats, bias: Floats, products: Floats
) -> None:
    """Set `products[vector, row]` to the row times that interleaved vector, plus its bias."""
    n_vectors, n_rows = products.shape
    n_lanes = weights.shape[2]
    if n_lanes == 1:
        for row in range(n_rows):
            total = 0.0
            for entry in range(np.uint64(indptr[row]), np.uint64(indptr[row + 1])):
                total += data[entry] * weights[0, indices[entry], 0]
            products[0, row] = total + bias[0]
        return
    for first_vector in range(0, n_vectors, LANES):
        block = weights[first_vector // LANES]
        for row in range(n_rows):
            sums = lines.broadcast_lanes(0.0)
            for entry in range(np.uint64(indptr[row]), np.uint64(indptr[row + 1])):
                count = lines.broadcast_lanes(data[entry])
                word_weights = lines.load(block, indices[entry], 0)
                sums = lines.plus(sums, lines.times(count, word_weights))
            for lane in range(LANES):
                vector = first_vector + lane
                if vector < n_vectors:
                    products[vector, row] = lines.element(sums, lane) + bias[vector]
