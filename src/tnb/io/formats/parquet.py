"""Parquet. A column that came from Parquet or from pandas is written with its type."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from tnb.core.errors import InputError
from tnb.io import limits
from tnb.io.cells import SpeltNumber, as_text, encodable, loses_digits
from tnb.io.formats.extras import import_extra
from tnb.io.table import INPUT_ROW, NoRowsError, Table, TypedColumn

_KINDS = {int: float, SpeltNumber: float, tuple: list}  # types that may share a column


class ArrowColumn(TypedColumn):
    def __init__(self, array: Any, about: dict[str, Any] | None) -> None:
        super().__init__(array.to_pylist())
        self.array, self.about = array, about  # the latter is what pandas recorded of the column
        self.is_categorical = ((about or {}).get("metadata") or {}).get("ordered") is False

    def take(self, rows: Sequence[int]) -> Sequence[Any]:
        arrow = import_extra("pyarrow")
        # Unlike `take`, slicing works on every type.
        chunks = [chunk for row in rows for chunk in self.array.slice(row, 1).chunks]
        return ArrowColumn(arrow.chunked_array(chunks, self.array.type), self.about)

    def concatenate(self, others: Sequence[Self]) -> Self | None:
        if any(other.array.type != self.array.type for other in others):
            return None
        chunks = [chunk for part in (self, *others) for chunk in part.array.chunks]
        return type(self)(import_extra("pyarrow").chunked_array(chunks), self.about)

    def to_series(self) -> Any:
        """The column as pandas would read it, or None if its cells say as much."""
        if not self.about and not hasattr(self.array.type, "ordered"):
            return None
        if self.about and self.about.get("numpy_type") == "object":
            return None
        return _arrow_table(["cells"], [(self.array, self.about)], {}).to_pandas()["cells"]


def read_parquet(path: Path, source: str) -> Table:
    arrow, parquet = import_extra("pyarrow"), import_extra("pyarrow.parquet")
    try:
        with parquet.ParquetFile(path) as file:
            groups = map(file.metadata.row_group, range(file.metadata.num_row_groups))
            limits.check_size(source, sum(group.total_byte_size for group in groups))
            schema = file.schema_arrow
            limits.check_shape(source, len(schema), file.metadata.num_rows)
            batches, size = [], 0
            for batch in file.iter_batches(batch_size=4096):
                limits.check_size(source, size := size + batch.nbytes)
                batches.append(batch)
        metadata = schema.pandas_metadata or {}
        about = {entry.get("field_name"): entry for entry in metadata.get("columns", ())}
        arrays = zip(schema.names, arrow.Table.from_batches(batches, schema).columns, strict=True)
        columns: list[Sequence[Any]] = [ArrowColumn(array, about.get(n)) for n, array in arrays]
    except (InputError, MemoryError):
        raise
    except Exception as error:  # damage can surface in Arrow, in its metadata or in a cell
        reason = str(error).partition("\n")[0]
        raise InputError(f"{source} cannot be read as Parquet: {reason}") from None
    if not columns or not columns[0]:
        raise NoRowsError(f"{source} has no rows.")
    numbers = range(1, len(columns[0]) + 1)
    return Table(source, schema.names, columns, numbers, pandas_metadata=metadata)


def write_parquet(path: Path, names: list[str], table: Table) -> list[str]:
    arrow, parquet = import_extra("pyarrow"), import_extra("pyarrow.parquet")
    notes = []

    def typed(name: str, cells: Any) -> tuple[Any, Any]:
        if isinstance(cells, ArrowColumn):
            return cells.array, cells.about
        with suppress(arrow.ArrowException, ValueError, TypeError, OverflowError):
            if getattr(cells, "series", None) is not None and cells.series.dtype != object:
                alone = arrow.Table.from_pandas(cells.series.to_frame(name), preserve_index=False)
                return alone[0], alone.schema.pandas_metadata["columns"][0]
            # Arrow would force other cells into the first one's type: 2023 into a time in 1970.
            kinds = {_KINDS.get(kind, kind) for kind in set(map(type, cells))} - {type(None)}
            if len(kinds) < 2 and not any(map(loses_digits, cells)):
                return arrow.array(cells), None
        notes.append(f"Wrote column {name!r} as text: no other Parquet type holds all its cells.")
        texts = (None if cell is None else as_text(cell) for cell in cells)
        return arrow.array([text and encodable(text) for text in texts], arrow.string()), None

    names = list(map(encodable, names))
    columns = [typed(name, cells) for name, cells in zip(names, table.columns, strict=True)]
    try:
        parquet.write_table(_arrow_table(names, columns, table.pandas_metadata), path)
    except arrow.ArrowNotImplementedError as error:
        raise InputError(f"Parquet cannot hold this table ({error}). Write JSON Lines.") from None
    return notes


def _arrow_table(names: list[str], columns: list[tuple[Any, Any]], earlier: dict[str, Any]) -> Any:
    """A table with what pandas needs to restore the index and the types that Arrow lacks."""
    table = import_extra("pyarrow").table([array for array, _ in columns], names)
    entries = [
        about if about["field_name"] == name else about | {"name": name, "field_name": name}
        for name, (_, about) in zip(names, columns, strict=True)
        if about
    ]
    described = {entry["field_name"] for entry in entries}
    # An index that is a range is not stored as a column, and a short list breaks it.
    index = [
        level
        for level in earlier.get("index_columns", ())
        if (level in described if isinstance(level, str) else INPUT_ROW not in names)
    ]
    metadata = earlier | {"columns": entries, "index_columns": index, "column_indexes": []}
    return table.replace_schema_metadata({"pandas": json.dumps(metadata)}) if entries else table
