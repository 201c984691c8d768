"""Parquet. Columns that came from Parquet are written back with their types."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from tnb.errors import InputError
from tnb.io import limits
from tnb.io.table import Table, as_text, require


def read_parquet(path: Path, source: str) -> Table:
    arrow, parquet = require("pyarrow", "parquet"), require("pyarrow.parquet", "parquet")
    try:
        with parquet.ParquetFile(path) as file:
            groups = map(file.metadata.row_group, range(file.metadata.num_row_groups))
            limits.check_size(source, sum(group.total_byte_size for group in groups))
            schema = file.schema_arrow
            limits.check_shape(source, len(schema), file.metadata.num_rows)
            columns: list[list[Any]] = [[] for _ in schema]
            size = 0
            for batch in file.iter_batches(batch_size=4096):
                size += batch.nbytes
                limits.check_size(source, size)
                for cells, values in zip(columns, batch.columns, strict=True):
                    cells += values.to_pylist()
    except (InputError, MemoryError):
        raise
    except (arrow.ArrowException, OSError, ValueError, OverflowError) as error:
        reason = str(error).partition("\n")[0]
        raise InputError(f"{source} cannot be read as Parquet: {reason}") from None
    if not columns or not columns[0]:
        raise InputError(f"{source} has no rows.")
    types = dict(zip(schema.names, schema.types, strict=True))
    numbers = range(1, len(columns[0]) + 1)
    return Table(source, schema.names, list(columns), numbers, arrow_types=types)


def write_parquet(path: Path, names: list[str], table: Table) -> list[str]:
    arrow, parquet = require("pyarrow", "parquet"), require("pyarrow.parquet", "parquet")
    notes = []

    def typed(name: str, cells: Sequence[Any]) -> Any:
        for kind in dict.fromkeys([table.arrow_types.get(name), None]):
            with suppress(arrow.ArrowException, ValueError, TypeError, OverflowError):
                return arrow.array(cells, kind)
        notes.append(f"Wrote column {name!r} as text: no other Parquet type holds all its cells.")
        texts = (None if cell is None else as_text(cell) for cell in cells)
        valid = [text and text.encode(errors="backslashreplace").decode() for text in texts]
        return arrow.array(valid, arrow.string())

    arrays = [typed(name, cells) for name, cells in zip(names, table.columns, strict=True)]
    try:
        parquet.write_table(arrow.table(arrays, names), path)
    except arrow.ArrowNotImplementedError as error:
        raise InputError(f"Parquet cannot hold this table ({error}). Write JSON Lines.") from None
    return notes
