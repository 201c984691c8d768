"""A user's data as texts or numbers, for the commands and the study's config alike."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from tnb.errors import InputError
from tnb.io import folders
from tnb.io.numbers import read_numbers
from tnb.io.readers import read_table
from tnb.io.table import ReadOptions, Table, as_text, is_blank
from tnb.messages import Message, Option
from tnb.metrics import Floats
from tnb.wording import plural

DEFAULT_LABEL = "label"
_IGNORE, _TEXT = Option("ignore"), Option("text")


@dataclass
class Source:
    """A path or a data frame, its columns by name or by number from 1, and how to read it."""

    data: Any
    text: Any = None
    label: Any = None
    ignore: Any = None
    header: bool | None = None
    encoding: str | None = None
    separator: str | None = None
    quotes: bool | None = None
    decimal: str | None = None
    sheet: Any = None

    def __post_init__(self) -> None:
        self.data = as_input(self.data)
        self.text, self.ignore = (list(map(str, listed(x))) for x in (self.text, self.ignore))
        self.label, self.sheet = (None if x is None else str(x) for x in (self.label, self.sheet))
        if isinstance(self.data, Path) and self.data.is_dir():
            self.text = self.text or [folders.TEXT]

    @property
    def features(self) -> str:
        return "counts" if self.text else "numbers"

    def open(self, wanted: Sequence[str | None]) -> Table:
        how = self.header, self.encoding, self.separator, self.quotes, self.sheet
        return read_table(self.data, ReadOptions(list(filter(None, wanted)), *how))


@dataclass
class Dataset:
    table: Table
    label_column: int | None
    columns: list[int]  # those that hold the text or the features
    texts: list[str] | None = None
    X: Any = None


def as_input(data: Any) -> Any:
    return Path(data) if isinstance(data, str | PathLike) else data


def listed(value: Any) -> list[Any]:
    """What an option holds that may be left out, given once or given as a list."""
    if isinstance(value, Iterable) and not isinstance(value, str) and not hasattr(value, "columns"):
        return list(value)
    return [] if value is None else [value]


def read_dataset(source: Source, default_label: str | None = DEFAULT_LABEL) -> Dataset:
    name = source.label or default_label
    table = source.open([*(source.text or source.ignore), name])
    label = None if name is None else find_label(table, name)
    if not source.text:
        columns = _feature_columns(table, source.ignore, label)
        return Dataset(table, label, columns, X=_features(table, columns, source.decimal))
    if source.ignore:
        table.note(_IGNORE, " has no effect on text: only the ", _TEXT, " columns are used.")
    columns = list(dict.fromkeys(map(table.find, source.text)))
    if label in columns:
        raise InputError(f"Column {table.names[label]!r} cannot be both the text and the label.")
    return Dataset(table, label, columns, texts=_joined_texts(table, columns))


def find_label(table: Table, label: str) -> int:
    advice = Message(", so name the labels with ", Option("label"))
    return table.find(label, advice if label == DEFAULT_LABEL else "")


def _joined_texts(table: Table, columns: Sequence[int]) -> list[str]:
    parts = [map(as_text, table.columns[column]) for column in columns]
    texts = list(parts[0] if len(parts) == 1 else map("\n".join, zip(*parts, strict=True)))
    empty = [row for row, text in enumerate(texts) if not text or text.isspace()]
    if empty:
        first = table.row_numbers[empty[0]]
        table.note(f"The text is empty in {plural(len(empty), 'row')}, from row {first}.")
    return texts


def _feature_columns(table: Table, ignore: Sequence[str], label: int | None) -> list[int]:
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


def _features(table: Table, columns: Sequence[int], decimal: str | None) -> Floats:
    mend = " Mend the cell, leave the column out with "
    advice = Message(mend, _IGNORE, ", or pass ", _TEXT, " if it holds text.")
    values = read_numbers(table, columns, decimal, advice)
    if len(table) > 9:
        if values[-1].any() and np.allclose(values[:-1].sum(axis=0), values[-1], rtol=1e-3, atol=0):
            table.note(
                f"Row {table.row_numbers[-1]} holds the totals of the rows above, yet is read "
                "as data. Remove it."
            )
        for index in np.flatnonzero((np.diff(values[:1000], axis=0) == 1).all(axis=0)).tolist():
            name = table.names[columns[index]]
            problem = f"Column {name!r} counts the rows, yet is used as a feature. "
            table.note(problem, Option("ignore", name.strip() or columns[index] + 1), " drops it.")
    return values
