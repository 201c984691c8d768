"""From the command's options to a table, its labels, and a matrix to learn from."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

import tnb
from tnb.cli import console
from tnb.cli.options import Source
from tnb.errors import InputError, near_names
from tnb.features.words import languages
from tnb.io import datasets, folders
from tnb.io.labels import Labels
from tnb.io.readers import read_table
from tnb.io.table import ReadOptions, Table, plural, shorten

DEFAULT_LABEL = "label"
_TEXTS_PER_STEP = 2000


@dataclass
class Dataset:
    table: Table
    label_column: int | None
    columns: list[int]  # those that hold the text or the features
    texts: list[str] | None = None
    X: Any = None


def open_table(source: Source, wanted: Sequence[str], path: Path | None = None) -> Table:
    """Read the source, or another file with nothing taken for granted about its format."""
    options = ReadOptions(wanted)
    if path is None:
        how = source.header, source.encoding, source.separator, source.quotes, source.sheet
        path, options = source.path, ReadOptions(wanted, *how)
    with console.progress(f"Reading {path.name}"):
        return read_table(path, options)


def read_dataset(source: Source) -> Dataset:
    """The source's texts or numbers. It has a label column unless `source.label` is None."""
    text = source.text or ([folders.TEXT] if source.path.is_dir() else [])
    if text and source.ignore:
        console.note("--ignore has no effect on text: only the --text columns are used.")
    named = [*(text or source.ignore), *([] if source.label is None else [source.label])]
    table = open_table(source, named)
    label = None if source.label is None else find_label(table, source.label)
    if text:
        columns = datasets.text_columns(table, text, label)
        return Dataset(table, label, columns, texts=datasets.join_texts(table, columns))
    columns = datasets.feature_columns(table, source.ignore, label)
    return Dataset(table, label, columns, X=datasets.read_features(table, columns, source.decimal))


def find_label(table: Table, label: str) -> int:
    try:
        return table.find(label)
    except InputError as error:
        if label != DEFAULT_LABEL or label in table.names:
            raise
        first, _, offer = str(error).partition(f"{label!r}. ")
        raise InputError(f"{first}{label!r}, so name the labels with --label. {offer}") from None


def check_trainable(data: Dataset, labels: Labels) -> None:
    assert data.label_column is not None
    where = f"column {data.table.names[data.label_column]!r}"
    advice = "Label a few rows of each of two or more classes."
    if Path(data.table.source).is_dir():
        where, advice = (
            data.table.source,
            "Put a few files of each class in a subfolder of its own.",
        )
    if not labels.classes:
        raise InputError(f"No row is labelled in {where}. {advice}")
    if len(labels.classes) == 1:
        only = shorten(labels.classes[0])
        raise InputError(
            f"Only one class is labelled in {where}: {only!r}. "
            "Label a few rows that are not in it too, for example as 'other'."
        )


def check_language(language: str | None, is_text: bool) -> str:
    if language is not None and not is_text:
        raise InputError("--language is for text. Name the column of text with --text.")
    chosen = (language or "english").lower()
    if chosen not in languages():
        raise InputError(f"Unknown language {language!r}. {near_names(chosen, languages(), 50)}")
    return chosen


def check_non_negative(data: Dataset, method: str) -> None:
    if data.texts is None and (data.X < 0).any():
        row, column = np.argwhere(data.X < 0)[0]
        place = data.table.place(row, data.columns[column])
        raise InputError(f"{place} is negative, which {method} cannot use. Try --method lda.")


def describe(data: Dataset, labels: Labels) -> None:
    """Say what was read, and everything that had to be decided on the way."""
    table, labelled = data.table, int(np.count_nonzero(labels.codes >= 0))
    names = ", ".join(repr(shorten(table.names[column])) for column in data.columns[:6])
    names += ", ..." if len(data.columns) > 6 else ""
    used = f"text in {names}"
    if data.texts is None:
        used = f"{plural(len(data.columns), 'numeric feature')} ({names})"
    counts = f"; {labelled:,} labelled and {len(table) - labelled:,} unlabelled"
    counts = "" if data.label_column is None else counts
    console.say(f"Read {plural(len(table), 'row')} of {table.source}, with {used}{counts}.")
    console.flush_notes(table.notes)


def count_words(data: Dataset, language: str = "english", vectorizer: Any = None) -> Any:
    """Fill in the dataset's counts, and return the vectorizer that made them."""
    assert data.texts is not None
    with console.progress("Counting words", len(data.texts)) as advance:
        if vectorizer is None:
            vectorizer = tnb.TextVectorizer(language=language)
            data.X = vectorizer.fit_transform(_tracked(data.texts, advance))
        else:
            data.X = vectorizer.transform(_tracked(data.texts, advance))
    return vectorizer


def _tracked(texts: list[str], advance: Callable[[int], None]) -> Iterator[str]:
    for start in range(0, len(texts), _TEXTS_PER_STEP):
        step = texts[start : start + _TEXTS_PER_STEP]
        yield from step
        advance(len(step))
