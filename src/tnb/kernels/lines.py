"""SIMD vectors for use inside kernels: a cache line of numbers as one value, held in registers.

A *line* is 16 singles or 8 doubles, and each of its places is a *lane*. Numba would keep so many
running sums in memory. Each number of a line is rounded just as it would be alone. Nothing here
checks the bounds of an array.

The operations are numba intrinsics. A kernel calls one without the first argument, as in
`lines.load(table, row, column)`. Numba runs the Python function while it compiles, on the *types*
of the arguments, and gets back a signature and a function that emits the LLVM instructions.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.base import BaseContext
from numba.core.datamodel import DataModelManager
from numba.core.typing import Context, Signature
from numba.extending import intrinsic, models, register_model
from numpy.typing import NDArray

from tnb.core.arrays import CACHE_LINE_BYTES

# The number of lanes in a line of each precision.
SINGLES = 16
DOUBLES = 8
# A line may start at any number of a table, so it is only as well aligned as a single.
_ALIGNMENT_BYTES = 4

Number = TypeVar("Number", bound=np.floating)
_Values = Sequence[ir.Value]
_Definition = tuple[Signature, Callable[[BaseContext, ir.IRBuilder, Signature, _Values], ir.Value]]


def pad_to_lines(table: NDArray[Number]) -> NDArray[Number]:
    """Return a copy of a table, with columns of zeros added until a row fills whole cache lines.

    Unlike the rest of this module, this is for callers in Python.
    """
    n_rows, n_columns = table.shape
    n_lanes = CACHE_LINE_BYTES // table.itemsize
    n_padding = -n_columns % n_lanes
    padded = np.zeros((n_rows, n_columns + n_padding), table.dtype)
    padded[:, :n_columns] = table
    return padded


class _Line(types.Type):
    """Numba's type for a line of numbers of one precision."""

    def __init__(self, dtype: types.Type) -> None:
        self.dtype = dtype
        super().__init__(f"line({dtype})")


@register_model(_Line)
class _LineModel(models.PrimitiveModel):
    """Tells numba to hold a line as one LLVM vector."""

    def __init__(self, manager: DataModelManager, line: _Line) -> None:
        number_type = manager.lookup(line.dtype).get_value_type()
        n_lanes = SINGLES if line.dtype == types.float32 else DOUBLES
        super().__init__(manager, line, ir.VectorType(number_type, n_lanes))


def _operation(define: Callable[..., _Definition]) -> Callable[..., Any]:
    """Turn a function that defines an intrinsic into the operation that kernels call.

    Numba's own annotations would have callers pass types, and a line has no type in Python.
    """
    return intrinsic(define)


@_operation
def load(_: Context, table: types.Array, row: types.Integer, column: types.Integer) -> _Definition:
    """Return 16 singles or 8 doubles, from `table[row, column]` on, as one SIMD vector.

    The table's rows must be contiguous, and no bounds are checked.
    """

    def emit(
        context: BaseContext, builder: ir.IRBuilder, signature: Signature, arguments: _Values
    ) -> ir.Value:
        """Emit a load of one vector."""
        pointer = _emit_line_pointer(context, builder, signature, arguments)
        return builder.load(pointer, align=_ALIGNMENT_BYTES)

    return _Line(table.dtype)(table, types.intp, types.intp), emit


@_operation
def store(
    _: Context, table: types.Array, row: types.Integer, column: types.Integer, line: _Line
) -> _Definition:
    """Write the numbers of a SIMD vector into a table's row, from `table[row, column]` on.

    The table's rows must be contiguous, and no bounds are checked.
    """

    def emit(
        context: BaseContext, builder: ir.IRBuilder, signature: Signature, arguments: _Values
    ) -> ir.Value:
        """Emit a store of one vector, which is the last argument."""
        pointer = _emit_line_pointer(context, builder, signature, arguments)
        builder.store(arguments[-1], pointer, align=_ALIGNMENT_BYTES)
        return context.get_dummy_value()

    return types.none(table, types.intp, types.intp, _Line(table.dtype)), emit


@_operation
def broadcast_lanes(_: Context, number: types.Float) -> _Definition:
    """Return a SIMD vector that holds a copy of the number in every place."""

    def emit(
        context: BaseContext, builder: ir.IRBuilder, signature: Signature, arguments: _Values
    ) -> ir.Value:
        """Emit instructions that put the number in lane 0, and then copy that lane to all."""
        vector_type = context.get_value_type(signature.return_type)
        index_type = ir.IntType(32)
        in_lane_zero = builder.insert_element(vector_type(None), arguments[0], index_type(0))
        source_lanes = ir.VectorType(index_type, vector_type.count)(None)  # all zeros
        return builder.shuffle_vector(in_lane_zero, in_lane_zero, source_lanes)

    return _Line(number)(number), emit


@_operation
def element(_: Context, line: _Line, lane: types.Integer) -> _Definition:
    """Return the number at the position `lane` of a SIMD vector."""
    return _define(line.dtype(line, types.intp), ir.IRBuilder.extract_element)


@_operation
def plus(_: Context, first: _Line, second: _Line) -> _Definition:
    """Return the sum of two SIMD vectors, element by element."""
    return _define(first(first, first), ir.IRBuilder.fadd)


@_operation
def times(_: Context, first: _Line, second: _Line) -> _Definition:
    """Return the product of two SIMD vectors, element by element."""
    return _define(first(first, first), ir.IRBuilder.fmul)


@_operation
def divided_by(_: Context, first: _Line, second: _Line) -> _Definition:
    """Return the first SIMD vector divided by the second, element by element."""
    return _define(first(first, first), ir.IRBuilder.fdiv)


@_operation
def larger(_: Context, first: _Line, second: _Line) -> _Definition:
    """Return the elementwise maximum of two SIMD vectors, taking the second's if either is NaN."""

    def emit(builder: ir.IRBuilder, left: ir.Value, right: ir.Value) -> ir.Value:
        """Emit a comparison of two vectors, and a choice between them."""
        return builder.select(builder.fcmp_ordered(">", left, right), left, right)

    return _define(first(first, first), emit)


@_operation
def at_least_bits(_: Context, line: _Line, floor: _Line) -> _Definition:
    """Return an integer whose bit i tells whether `line[i] >= floor[i]`."""

    def emit(builder: ir.IRBuilder, numbers: ir.Value, floors: ir.Value) -> ir.Value:
        """Emit a comparison of two vectors, with its flags packed into 64 bits."""
        flags = builder.fcmp_ordered(">=", numbers, floors)
        bits = builder.bitcast(flags, ir.IntType(flags.type.count))
        return builder.zext(bits, ir.IntType(64))

    return _define(types.int64(line, line), emit)


@_operation
def lowest_bit(_: Context, bits: types.Integer) -> _Definition:
    """Return the position of the lowest bit that is set in an integer."""

    def emit(builder: ir.IRBuilder, integer: ir.Value) -> ir.Value:
        """Emit a count of the trailing zero bits."""
        return builder.cttz(integer, cgutils.false_bit)

    return _define(types.int64(types.int64), emit)


def _define(signature: Signature, operation: Callable[..., ir.Value]) -> _Definition:
    """Return the signature and the code generator of a numba intrinsic, as a pair.

    The generator emits `operation(builder, *arguments)`.
    """

    def emit(
        context: BaseContext, builder: ir.IRBuilder, signature: Signature, arguments: _Values
    ) -> ir.Value:
        """Emit the operation on the intrinsic's arguments."""
        return operation(builder, *arguments)

    return signature, emit


def _emit_line_pointer(
    context: BaseContext, builder: ir.IRBuilder, signature: Signature, arguments: _Values
) -> ir.Value:
    """Emit a pointer to the line at `table[row, column]`, which are the first three arguments."""
    table, row, column = arguments[:3]
    table_type = signature.args[0]
    array = context.make_array(table_type)(context, builder, table)
    first_number = cgutils.get_item_pointer(context, builder, table_type, array, (row, column))
    line_type = context.get_value_type(_Line(table_type.dtype))
    return builder.bitcast(first_number, line_type.as_pointer())
