"""A user's data as texts or measurements, for the commands and the study's config alike."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tnb.core.errors import InputError
from tnb.core.messages import Message, Option
from tnb.core.wording import plural
from tnb.io import measurements
from tnb.io.collection import combine
from tnb.io.formats import folders, references
from tnb.io.measurements import Categories
from tnb.io.readers import holds_references, read_table
from tnb.io.table import DEFAULT_LABEL, ReadOptions, Table, as_text, fold

_TEXT = Option("text")


@dataclass
class Source:
    """Paths or data frames, their columns by name or by number from 1, and how to read them."""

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
    unlabeled: Any = None
    categorical: Any = None

    def __post_init__(self) -> None:
        self.data = _inputs(self.data)
        for name in ("text", "ignore", "unlabeled", "categorical"):
            setattr(self, name, list(map(str, listed(getattr(self, name)))))
        self.label, self.sheet = (None if x is None else str(x) for x in (self.label, self.sheet))
        self.text_is_named = bool(self.text)
        if not self.text and any(path.is_dir() for path in self.paths):
            self.text = [folders.TEXT]
        if not self.text and any(holds_references(path, self.encoding) for path in self.paths):
            self.text = references.TEXT

    @property
    def features(self) -> str:
        return "counts" if self.text else "numbers"

    @property
    def paths(self) -> list[Path]:
        return [part for part in self.data if isinstance(part, Path)]

    def open(self, wanted: Sequence[str | None]) -> Table:
        names = list(filter(None, wanted))
        how = self.header, self.encoding, self.separator, self.quotes, self.sheet
        tables = [read_table(part, ReadOptions(names, *how)) for part in self.data]
        if len(tables) == 1:
            return tables[0]
        for number, (part, table) in enumerate(zip(self.data, tables, strict=True), 1):
            table.source = table.source if isinstance(part, Path) else f"data frame {number}"
            # One of several text columns may be missing, as abstracts are from some exports.
            if self.text and not set(map(fold, self.text)) & set(map(fold, table.names)):
                table.find(self.text[0])
        return combine(tables, names)


@dataclass
class Dataset:
    table: Table
    label_column: int | None
    columns: list[int]  # those that hold the text or the features
    texts: list[str] | None = None
    X: Any = None  # the rows as the method takes them
    categories: Categories = field(default_factory=dict)
    counts: Any = None  # of the texts' words


def as_input(data: Any) -> Any:
    return Path(data) if isinstance(data, str | os.PathLike) else data


def listed(value: Any) -> list[Any]:
    """What an option holds that may be left out, given once or given as a list."""
    if isinstance(value, Iterable) and not isinstance(value, str) and not hasattr(value, "columns"):
        return list(value)
    return [] if value is None else [value]


def read_dataset(
    source: Source, default_label: str | None = DEFAULT_LABEL, needs_labels: bool = True
) -> Dataset:
    name = source.label or default_label
    table = source.open([*(source.text or source.ignore + source.categorical), name])
    if not (needs_labels or source.label or name in set(map(fold, table.names))):
        name = None
    label = None if name is None else find_label(table, name)
    if not source.text:
        columns = measurements.feature_columns(table, source.ignore, label)
        categories = measurements.find_categories(table, columns, source.categorical)
        X = measurements.read_measurements(table, columns, categories, source.decimal)
        measurements.note_bookkeeping(table, columns, X)
        return Dataset(table, label, columns, X=X, categories=categories)
    for option in ("ignore", "categorical"):
        if getattr(source, option):
            why = " has no effect on text: only the "
            table.note(Option(option), why, _TEXT, " columns are used.")
    columns = list(dict.fromkeys(map(table.find, source.text)))
    if label in columns:
        raise InputError(f"Column {table.names[label]!r} cannot be both the text and the label.")
    return Dataset(table, label, columns, texts=joined_texts(table, columns))


def find_label(table: Table, label: str) -> int:
    advice = Message(", so name the labels with ", Option("label"))
    return table.find(label, advice if label == DEFAULT_LABEL else "")


def _inputs(data: Any) -> list[Any]:
    if not isinstance(data, list | tuple) or not data:
        return [as_input(data)]
    if all(map(_is_prose, data)):
        raise InputError("Expected paths or data frames, not list of texts. Make it a column.")
    parts = list(map(as_input, data))
    places = [part.resolve() for part in parts if isinstance(part, Path)]
    if repeated := [place for place in places if places.count(place) > 1]:
        raise InputError(f"{repeated[0]} is named twice.")
    return parts


def _is_prose(given: Any) -> bool:
    is_words = type(given) is str and " " in given and not Path(given).suffix[1:].isalnum()
    return is_words and not os.path.exists(given)  # noqa: PTH110, since Path raises on a long text


def joined_texts(table: Table, columns: Sequence[int]) -> list[str]:
    parts = [map(as_text, table.columns[column]) for column in columns]
    texts = list(parts[0] if len(parts) == 1 else map("\n".join, zip(*parts, strict=True)))
    empty = [row for row, text in enumerate(texts) if not text or text.isspace()]
    if empty:
        first = table.row_name(empty[0])
        table.note(f"The text is empty in {plural(len(empty), 'row')}, from {first}.")
    return texts
