"""A user's file as texts or numbers with labels. Columns go by name or by number from 1."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tnb.errors import InputError
from tnb.io import folders
from tnb.io.labels import read_labels
from tnb.io.numbers import Floats, read_numbers
from tnb.io.readers import read_table
from tnb.io.table import ReadOptions, Table, as_text, is_blank, plural


class LabelledTexts(NamedTuple):
    texts: list[str]
    labels: list[str | None]
    notes: list[str]


class LabelledNumbers(NamedTuple):
    values: Floats
    features: list[str]
    labels: list[str | None]
    notes: list[str]


def read_labelled_texts(
    path: str | Path,
    *,
    text: Sequence[str] = (),
    label: str | None = None,
    header: bool | None = None,
    encoding: str | None = None,
    separator: str | None = None,
) -> LabelledTexts:
    """Each row's text columns joined, and its label or None. A folder needs no column names."""
    if Path(path).is_dir():
        text, label = text or [folders.TEXT], label or folders.LABEL
    if not text or not label:
        raise InputError(f"Name the text column and the label column of {path}.")
    table = read_table(path, ReadOptions([*text, label], header, encoding, separator))
    label_column = table.find(label)
    texts = join_texts(table, text_columns(table, text, label_column))
    return LabelledTexts(texts, read_labels(table, label_column).names(), table.notes)


def read_labelled_numbers(
    path: str | Path,
    *,
    label: str,
    ignore: Sequence[str] = (),
    header: bool | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
) -> LabelledNumbers:
    """Every column but the label and the ignored ones as numbers, and each label or None."""
    table = read_table(path, ReadOptions([label, *ignore], header, encoding, separator))
    label_column = table.find(label)
    columns = feature_columns(table, ignore, label_column)
    values = read_features(table, columns, decimal)
    features = [table.names[column].strip() or f"column_{column + 1}" for column in columns]
    return LabelledNumbers(values, features, read_labels(table, label_column).names(), table.notes)


def text_columns(table: Table, text: Sequence[str], label: int | None) -> list[int]:
    columns = list(dict.fromkeys(map(table.find, text)))
    if label in columns:
        raise InputError(f"Column {table.names[label]!r} cannot be both the text and the label.")
    return columns


def join_texts(table: Table, columns: Sequence[int]) -> list[str]:
    parts = [map(as_text, table.columns[column]) for column in columns]
    texts = list(parts[0] if len(parts) == 1 else map("\n".join, zip(*parts, strict=True)))
    empty = [row for row, text in enumerate(texts) if not text or text.isspace()]
    if empty:
        first = table.row_numbers[empty[0]]
        table.note(f"The text is empty in {plural(len(empty), 'row')}, from row {first}.")
    return texts


def feature_columns(table: Table, ignore: Sequence[str], label: int | None) -> list[int]:
    left_out = {label, *map(table.find, ignore), *table.earlier_output()}
    columns = []
    for column, name in enumerate(table.names):
        if column in left_out:
            continue
        if all(map(is_blank, table.columns[column])):
            table.note(f"Column {name!r} is empty, so it is not a feature.")
        else:
            columns.append(column)
    if not columns:
        raise InputError(f"{table.source} has no column left to learn from.")
    return columns


def read_features(table: Table, columns: Sequence[int], decimal: str | None) -> Floats:
    advice = "Mend the cell, leave the column out with --ignore, or pass --text if it holds text."
    values = read_numbers(table, columns, decimal, advice)
    if len(table) > 9:
        if values[-1].any() and np.allclose(values[:-1].sum(axis=0), values[-1], rtol=1e-3, atol=0):
            table.note(
                f"Row {table.row_numbers[-1]} holds the totals of the rows above, yet is read "
                "as data. Remove it."
            )
        for index in np.flatnonzero((np.diff(values[:1000], axis=0) == 1).all(axis=0)).tolist():
            name = table.names[columns[index]]
            table.note(
                f"Column {name!r} counts the rows, yet is used as a feature. "
                f"--ignore {name.strip() or columns[index] + 1} leaves it out."
            )
    return values
