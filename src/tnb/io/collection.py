"""Several tables as one, in which each row keeps its file and its number there."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import Any

from tnb.core.errors import InputError
from tnb.core.messages import Message
from tnb.core.wording import quoted
from tnb.io import limits
from tnb.io.cells import fold
from tnb.io.table import Table, TypedColumn, position


def combine(tables: list[Table], wanted: Sequence[str]) -> Table:
    """Columns are matched by name. A table that lacks one has blank cells there."""
    keyed = [dict(zip(_keys(table), range(len(table.names)), strict=True)) for table in tables]
    names: dict[tuple[str, int], str] = {}
    for table, keys in zip(tables, keyed, strict=True):
        names |= {key: table.names[column] for key, column in keys.items() if key not in names}
    source = f"{tables[0].source} and {len(tables) - 1} more"
    if len(tables) == 2:
        source = f"the collection of {tables[0].source} and {tables[1].source}"
    limits.check_shape(source, len(names), sum(map(len, tables)))
    _check_numbers(tables, wanted)
    parts = list(zip(tables, keyed, strict=True))
    columns = [
        _joined([t.columns[keys[key]] if key in keys else [None] * len(t) for t, keys in parts])
        for key in names
    ]
    whole = Table(source, list(names.values()), columns, _joined([t.row_numbers for t in tables]))
    whole.origins = _joined([[table.source] * len(table) for table in tables])
    whole.pandas_metadata = {"index_columns": [name for t in tables for name in t.index_names]}
    whole.separator = ";" if any(table.separator == ";" for table in tables) else None
    if any(table.references for table in tables):
        whole.references = _joined([table.references or [None] * len(table) for table in tables])
    for table, keys in parts:
        whole.notes += [Message(f"In {table.source}: ", note) for note in table.notes]
        if lacking := [name for name in wanted if (fold(name), 0) in names.keys() - keys.keys()]:
            whole.note(f"{table.source} has no column {quoted(lacking)}, so it is blank there.")
    return whole


def _keys(table: Table) -> list[tuple[str, int]]:
    """Each column's name in any case, and how many columns had that name before it."""
    seen: Counter[str] = Counter()
    keys = []
    for name in map(fold, table.names):
        keys.append((name, seen[name]))
        seen[name] += 1
    return keys


def _check_numbers(tables: list[Table], wanted: Sequence[str]) -> None:
    for number in filter(None, map(position, wanted)):
        found = [table.names[number - 1] for table in tables if len(table.names) >= number]
        if len(set(map(fold, found))) > 1:
            names = quoted(list(dict.fromkeys(found)))
            raise InputError(f"Column {number} differs between the files: {names}. Use its name.")


def _joined(parts: list[Any]) -> Sequence[Any]:
    first, *others = parts
    alike = isinstance(first, TypedColumn) and all(type(part) is type(first) for part in others)
    return (alike and first.concatenate(others)) or list(chain(*parts))
