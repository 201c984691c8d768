"""For use inside kernels: a cache line of numbers as one value, which stays in registers.

A line is 16 singles or 8 doubles. Numba would keep so many running sums in memory. Each number of
a line is rounded just as it would be alone. Nothing here checks the bounds of an array.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

SINGLES, DOUBLES = 16, 8


def widened(table: Any) -> Any:
    """For callers in Python: a copy with columns of zeros added, up to a whole number of lines."""
    n_rows, n_columns = table.shape
    wide = np.zeros((n_rows, n_columns + -n_columns % (64 // table.itemsize)), table.dtype)
    wide[:, :n_columns] = table
    return wide


class _Line(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"line({dtype})")


@register_model(_Line)
class _LineModel(models.PrimitiveModel):
    def __init__(self, manager: Any, line: _Line) -> None:
        number = manager.lookup(line.dtype).get_value_type()
        super().__init__(manager, line, ir.VectorType(number, 512 // line.dtype.bitwidth))


def _place(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """A pointer to the line that starts at `table[row, column]`."""
    kind = signature.args[0]
    table = context.make_array(kind)(context, builder, arguments[0])
    first = cgutils.get_item_pointer(context, builder, kind, table, arguments[1:3])
    return builder.bitcast(first, context.get_value_type(_Line(kind.dtype)).as_pointer())


def _load(_: Any, table: Any, row: Any, column: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_place(context, builder, signature, arguments), align=4)

    return _Line(table.dtype)(table, types.intp, types.intp), generate


def _store(_: Any, table: Any, row: Any, column: Any, line: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[3], _place(context, builder, signature, arguments), align=4)
        return context.get_dummy_value()

    return types.none(table, types.intp, types.intp, _Line(table.dtype)), generate


def _spread(_: Any, number: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector, index = context.get_value_type(signature.return_type), ir.IntType(32)
        one = builder.insert_element(vector(None), arguments[0], index(0))
        return builder.shuffle_vector(one, one, ir.VectorType(index, vector.count)(None))

    return _Line(number)(number), generate


def _element(_: Any, line: Any, position: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.extract_element(*arguments)

    return line.dtype(line, types.intp), generate


def _reaching(_: Any, line: Any, floor: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        flags = builder.fcmp_ordered(">=", *arguments)
        return builder.zext(builder.bitcast(flags, ir.IntType(flags.type.count)), ir.IntType(64))

    return types.int64(line, line), generate


def _lowest_bit(_: Any, bits: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], cgutils.false_bit)

    return types.int64(types.int64), generate


def _of_two(name: str, emit: Callable[[Any, Any, Any], Any]) -> Any:
    def typed(_: Any, first: Any, second: Any) -> Any:
        return first(first, first), lambda context, builder, signature, pair: emit(builder, *pair)

    typed.__name__ = name
    return intrinsic(typed)


load: Any = intrinsic(_load)  # (table, row, column), where the table's rows are contiguous
store: Any = intrinsic(_store)  # (table, row, column, line)
spread: Any = intrinsic(_spread)  # (number): a line of copies
element: Any = intrinsic(_element)  # (line, position)
reaching: Any = intrinsic(_reaching)  # (line, floor): bit i tells whether line[i] >= floor[i]
lowest_bit: Any = intrinsic(_lowest_bit)  # (bits): the position of the first that is set
plus = _of_two("plus", ir.IRBuilder.fadd)
times = _of_two("times", ir.IRBuilder.fmul)
over = _of_two("over", ir.IRBuilder.fdiv)
larger = _of_two("larger", lambda build, a, b: build.select(build.fcmp_ordered(">", a, b), a, b))
