"""A table's features: numbers and categories, either of which may have gaps.

A category is held as its place in the sorted list of its column, and a gap as NaN.
"""

import re
from collections.abc import Sequence
from statistics import median

import numpy as np

from tnb.core.errors import InputError
from tnb.core.messages import Message, Option
from tnb.core.metrics import Floats
from tnb.core.wording import plural, quoted
from tnb.io import limits
from tnb.io.cells import as_text, fold, is_blank
from tnb.io.labels import class_key
from tnb.io.numbers import is_missing, is_number, read_numbers
from tnb.io.table import Table, TypedColumn

Categories = dict[int, list[str]]  # by place among the features
_IGNORE, _TEXT, _CATEGORICAL = Option("ignore"), Option("text"), Option("categorical")
_ADVICE = Message(
    *(" Mend the cell, leave the column out with ", _IGNORE, ", or pass ", _TEXT),
    *(" if it holds text, or ", _CATEGORICAL, " if it holds categories."),
)
_INDEX = re.compile(
    r"unnamed: 0(\.\d+)?|__index_level_\d+__|\.\.\.1|row\.?names|(input_)+(file|row)"
)
_RESET_INDEX = re.compile(r"index|level_\d")
_MOST_WORDS = 4


def feature_columns(table: Table, ignore: Sequence[str], label: int | None) -> list[int]:
    left_out = {label, *map(table.find, ignore), *table.earlier_output(), *_row_names(table)}
    columns = []
    for column, name in enumerate(table.names):
        if column in left_out:
            continue
        if all(map(is_missing, table.columns[column])):
            table.note(f"Column {name!r} is empty, so it is not a feature.")
        else:
            columns.append(column)
    if not columns:
        raise InputError(f"{table.source} has no column left to learn from.")
    return columns


def find_categories(table: Table, columns: Sequence[int], declared: Sequence[str]) -> Categories:
    named, categories = set(map(table.find, declared)), {}
    for place, column in enumerate(columns):
        cells = table.columns[column]
        is_typed = isinstance(cells, TypedColumn) and cells.is_categorical
        if not (is_typed or column in named) and all(map(is_number, [*cells[:3], *cells[-3:]])):
            continue
        filled = [as_text(cell) for cell in cells if not is_missing(cell)]
        values = sorted(set(map(class_key, set(filled))))
        if column in named and len(values) > limits.CATEGORIES:
            problem = f"Column {table.names[column]!r} has {len(values):,} different values"
            raise InputError(f"{problem}; the limit is {limits.CATEGORIES:,} categories.")
        is_typed = is_typed and len(values) <= limits.CATEGORIES
        if column in named or is_typed or _are_categories(values, len(filled)):
            # In a column of ticks a blank is the other answer, and NA may be North America.
            spelt = set(map(class_key, set(map(as_text, cells))))
            meant = spelt if len(values) == 1 else spelt - {""} if column in named else values
            categories[place] = sorted(meant)
    width = len(columns) + sum(len(values) - 1 for values in categories.values())
    limits.check_shape(table.source, width, len(table))
    if guessed := [table.names[columns[p]] for p in categories if columns[p] not in named]:
        table.note(f"Read {quoted(guessed)} as categories, with a column of 0 and 1 for each.")
    return categories


def read_measurements(
    table: Table,
    columns: Sequence[int],
    categories: Categories,
    decimal: str | None,
    gaps: bool = True,
) -> Floats:
    """Rows by columns. A value that is not among its column's categories is a gap."""
    numeric = [place for place in range(len(columns)) if place not in categories]
    advice = _ADVICE if gaps else " A model that is trained again can fill gaps."
    values = read_numbers(table, [columns[place] for place in numeric], decimal, advice, gaps)
    if categories:
        numbers, values = values, np.empty((len(table), len(columns)))
        values[:, numeric] = numbers
    for place, known in categories.items():
        texts = list(map(as_text, table.columns[columns[place]]))
        code_of = {value: code for code, value in enumerate(known)}
        codes = {text: code_of.get(class_key(text), np.nan) for text in set(texts)}
        values[:, place] = [codes[text] for text in texts]
        if new := sorted(t for t in codes if class_key(t) not in code_of and not is_missing(t)):
            name = table.names[columns[place]]
            table.note(f"The model does not know {quoted(new)} in column {name!r}.")
    if (is_gap := np.isnan(values)).any():
        names = [table.names[columns[place]] for place in np.flatnonzero(is_gap.any(0)).tolist()]
        table.note(
            f"Filled {plural(int(is_gap.sum()), 'missing value')} in {quoted(names)}, from "
            f"{table.row_name(int(is_gap.any(axis=1).argmax()))}, with the median or the "
            "commonest category of the training rows."
        )
    return values


def note_bookkeeping(table: Table, columns: Sequence[int], values: Floats) -> None:
    """Totals and row numbers look like measurements, and may give the labels away."""
    if len(table) < 10:
        return
    if values[-1].any() and np.allclose(values[:-1].sum(axis=0), values[-1], rtol=1e-3, atol=0):
        table.note(
            f"Row {table.row_numbers[-1]} holds the totals of the rows above, yet is read "
            "as data. Remove it."
        )
    counts = (np.diff(values[:1000], axis=0) == 1).all(axis=0)
    for place in np.flatnonzero(counts | (np.ptp(values, axis=0) == len(table) - 1)).tolist():
        if counts[place] or (np.diff(np.sort(values[:, place])) == 1).all():
            name = table.names[columns[place]]
            problem = f"Column {name!r} counts the rows, yet is used as a feature. "
            table.note(problem, Option("ignore", name.strip() or columns[place] + 1), " drops it.")


def _are_categories(values: list[str], n_cells: int) -> bool:
    """Short values that recur. Numbers with a typo among them, ids and texts are none."""
    recur = len(values) < n_cells and len(values) <= min(max(n_cells / 2, 10), limits.CATEGORIES)
    return (
        recur
        and 2 * sum(map(is_number, values)) < len(values)
        and median(len(value.split()) for value in values) <= _MOST_WORDS
    )


def _row_names(table: Table) -> list[int]:
    """The columns in which pandas, R or an earlier run recorded where each row came from."""
    stored = table.index_names
    found: list[int] = []
    for column, name in enumerate(table.names):
        nameless = is_blank(name) and len(found) == column
        reset = _RESET_INDEX.fullmatch(name) and _are_distinct_and_whole(table.columns[column])
        if nameless or reset or name in stored or _INDEX.fullmatch(fold(name)):
            found.append(column)
    return found


def _are_distinct_and_whole(cells: Sequence[object]) -> bool:
    return all(as_text(cell).isdigit() for cell in cells) and len(set(cells)) == len(cells)
