"""pandas data frames to tables and back. A column that came from a frame returns as it was."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import pandas as pd

from tnb.core.errors import InputError
from tnb.io import limits
from tnb.io.formats.parquet import ArrowColumn
from tnb.io.table import Table, TypedColumn

_SOURCE = "the data frame"


class _FrameColumn(TypedColumn):
    def __init__(self, series: pd.Series) -> None:
        cells = series.astype(object).where(series.notna(), None)
        super().__init__(x.tolist() if isinstance(x, np.generic | np.ndarray) else x for x in cells)
        self.series = series.copy()
        self.is_categorical = getattr(series.dtype, "ordered", None) is False

    def take(self, rows: Sequence[int]) -> Sequence[Any]:
        return _FrameColumn(self.series.iloc[list(rows)])

    def concatenate(self, others: Sequence[Self]) -> Self | None:
        if any(other.series.dtype != self.series.dtype for other in others):
            return None
        return type(self)(pd.concat([part.series for part in (self, *others)]))


def read_frame(frame: Any) -> Table:
    """Rows are numbered from 0, as `iloc` numbers them."""
    if hasattr(frame, "columns") and hasattr(frame, "to_pandas"):  # polars and Arrow
        frame = frame.to_pandas(integer_object_nulls=True)
    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"Expected a path or a pandas DataFrame, not {type(frame).__name__}.")
    if frame.empty:
        raise InputError("The data frame is empty.")
    limits.check_shape(_SOURCE, frame.shape[1], len(frame))
    columns = [_FrameColumn(series) for _, series in frame.items()]
    return Table(_SOURCE, list(map(str, frame.columns)), list(columns), range(len(frame)))


def to_frame(table: Table) -> pd.DataFrame:
    index, names, columns = None, list(table.names), []
    for place, cells in enumerate(table.columns):
        series = cells.to_series() if isinstance(cells, ArrowColumn) else None
        if isinstance(cells, _FrameColumn):
            series, index = cells.series, cells.series.index
            names[place] = series.name if str(series.name) == names[place] else names[place]
        elif series is None:  # among blanks, whole numbers would turn into floats
            series = pd.Series(cells, dtype=object if None in cells else None)
        columns.append(series.reset_index(drop=True))
    frame = pd.concat(columns, axis=1).set_axis(names, axis=1)
    return frame if index is None else frame.set_axis(index)
