"""Labels that were typed into a run's output, back to the rows of the input."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import PurePath
from typing import Any

import numpy as np

from tnb.core.errors import InputError
from tnb.core.messages import Message, Option
from tnb.core.progress import Reporter
from tnb.core.wording import plural, shorten
from tnb.io.datasets import Dataset, Source
from tnb.io.labels import label_keys
from tnb.io.measurements import read_measurements
from tnb.io.numbers import read_numbers
from tnb.io.table import DEFAULT_LABEL, INPUT_FILE, INPUT_ROW, Table, as_text, fold
from tnb.toolkit.overwriting import is_list, row_keys


def add_label_column(data: Dataset) -> None:
    """A list needs a column for labels, even if its input has none."""
    data.label_column = len(data.table.names)
    data.table.names.append(DEFAULT_LABEL)
    data.table.columns.append([None] * len(data.table))


def add_labels(data: Dataset, filled: Any, source: Source, reporter: Reporter) -> dict[int, bool]:
    """Copy the labels into the dataset's table.

    Returns their rows, and whether each was picked there: a whole output repeats its input's too.
    """
    assert data.label_column is not None
    table, name = data.table, data.table.names[data.label_column]
    listed = Source(filled).open([name, INPUT_ROW])
    if INPUT_ROW not in map(fold, listed.names) and not listed.earlier_output():
        problem = f"{listed.source} has no column {INPUT_ROW!r}. Make it with "
        raise InputError(problem, Option("uncertain"), " or ", Option("top"), ".")
    reporter.pass_on([Message(f"In {listed.source}: ", note) for note in listed.notes])
    if listed.references and fold(name) not in map(fold, listed.names):
        raise InputError(f"No reference in {listed.source} has the keyword 'tnb {name}: CLASS'.")
    column, is_short = _same_column(listed, table, data.label_column), is_list(listed)
    entries = np.flatnonzero(list(map(bool, label_keys(listed.columns[column], source.unlabeled))))
    listed = listed.take(entries.tolist())
    rows = _input_rows(data, listed, source.decimal) if len(listed) else []
    cells, is_new = list(table.columns[data.label_column]), dict.fromkeys(rows, False)
    known, keys = (label_keys(each, source.unlabeled) for each in (cells, listed.columns[column]))
    for entry, (row, label) in enumerate(zip(rows, listed.columns[column], strict=True)):
        if not known[row]:
            cells[row], known[row], is_new[row] = label, keys[entry], True
        elif known[row] != keys[entry]:
            new, old = shorten(as_text(label)), shorten(as_text(cells[row]))
            place = f"{listed.source}, {listed.row_name(entry)}"
            raise InputError(f"{place} has the label {new!r}, but that row already has {old!r}.")
    if added := sum(is_new.values()):
        table.columns[data.label_column] = cells
    reporter.say(f"Added {plural(added, 'label')} from {listed.source}.", kind="status")
    return dict.fromkeys(rows, True) if is_short else is_new


def _input_rows(data: Dataset, listed: Table, decimal: str | None) -> list[int]:
    """Rows are found by their number, or in a whole output, which has none, by their content."""
    table, numbered = data.table, INPUT_ROW in map(fold, listed.names)
    columns = [_same_column(listed, table, column) for column in data.columns]
    keys: Any = table.row_numbers
    wanted: list[Any]
    if numbered:
        wanted = read_numbers(listed, [listed.find(INPUT_ROW)], ".")[:, 0].tolist()
    else:
        keys = row_keys(table, data.columns, range(len(table)))
        wanted = row_keys(listed, columns, range(len(listed)))
    candidates = defaultdict(list)
    for row, key in enumerate(keys):
        candidates[key].append(row)
    matches, rows = _matcher(data, listed, columns, decimal), []
    files = listed.columns[listed.find(INPUT_FILE)] if INPUT_FILE in listed.names else None
    for entry, key in enumerate(wanted):
        if not (found := [row for row in candidates[key] if matches(entry, row)]):
            which = f"row {key:.0f}" if numbered else "a row"
            raise InputError(
                f"{listed.source}, {listed.row_name(entry)} is not {which} of {table.source}. "
                "Was the list made from another file, or were the file's rows moved?"
            )
        file, number = as_text(files[entry]) if files else "", listed.row_numbers[entry]
        rows.append(max(found, key=lambda row: _likeness(table, row, file, number)))
    return rows


def _likeness(table: Table, row: int, file: str, number: int) -> tuple[bool, ...]:
    """Tells equal rows apart by where they are."""
    origin = table.origin(row)
    return (
        origin == file,
        PurePath(origin).name == PurePath(file).name,
        (table.row_numbers[row] == number),
    )


def _same_column(listed: Table, table: Table, column: int) -> int:
    name = table.names[column]
    return listed.find(name if table.names.count(name) == 1 else str(column + 1))


def _matcher(
    data: Dataset, listed: Table, columns: list[int], decimal: str | None
) -> Callable[[int, int], bool]:
    """Whether a listed row is an input's row, allowing for what a spreadsheet does on saving."""
    if (texts := data.texts) is None:
        values = read_measurements(listed, columns, data.categories, decimal)
        return lambda entry, row: np.allclose(values[entry], data.X[row], 1e-3, 1e-6, True)

    def letters(*cells: Any) -> str:
        return "".join(filter(str.isalpha, fold("".join(map(as_text, cells)))))

    return lambda at, row: letters(*(listed.columns[c][at] for c in columns)) == letters(texts[row])
