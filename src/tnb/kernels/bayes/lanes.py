"""Sparse rows times many weight vectors, eight at a time.

Eight doubles fill one cache line, so scoring eight trials side by side costs little more than
scoring one. Each lane adds its terms in the same order as the one-lane loop: scores do not
depend on which trials share a block.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from tnb.kernels.jit import kernel
from tnb.kernels.rows import Floats, SparseRows, aligned_zeros

LANES = 8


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


def _generate_dot(_: Any, indices: Any, data: Any, start: Any, stop: Any, block: Any) -> Any:
    """One row times a block of weights. Numba would not keep the eight sums in registers."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        columns, values, weights = (
            context.make_array(signature.args[i])(context, builder, arguments[i]).data
            for i in (0, 1, 4)
        )
        vector, index = ir.VectorType(ir.DoubleType(), LANES), ir.IntType(64)
        first_lane = ir.Constant(ir.VectorType(ir.IntType(32), LANES), None)
        lines = builder.bitcast(weights, vector.as_pointer())
        zero = ir.Constant(vector, None)
        sums = cgutils.alloca_once(builder, vector)
        builder.store(zero, sums)
        with cgutils.for_range_slice(builder, arguments[2], arguments[3], index(1)) as (entry, _):
            column = builder.zext(builder.load(builder.gep(columns, [entry])), index)
            line = builder.load(builder.gep(lines, [column]), align=8)
            value = builder.load(builder.gep(values, [entry]))
            one = builder.insert_element(zero, value, index(0))
            spread = builder.shuffle_vector(one, one, first_lane)
            builder.store(builder.fadd(builder.load(sums), builder.fmul(spread, line)), sums)
        total = builder.load(sums)
        lanes = [builder.extract_element(total, index(lane)) for lane in range(LANES)]
        return context.make_tuple(builder, signature.return_type, lanes)

    return types.UniTuple(types.float64, LANES)(indices, data, start, stop, block), generate


_dot_lanes: Any = intrinsic(_generate_dot)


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
            sums = _dot_lanes(indices, data, indptr[row], indptr[row + 1], block)
            for lane in range(LANES):
                if first + lane < n_vectors:
                    products[first + lane, row] = sums[lane] + bias[first + lane]
