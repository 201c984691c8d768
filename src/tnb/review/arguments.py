"""Checks of what a caller passes to a review: its keywords, rows, classes and texts."""

from collections.abc import Callable, Iterable
from dataclasses import fields
from inspect import signature
from numbers import Integral
from typing import TypedDict

from tnb.core.errors import InputError, suggest_names
from tnb.io import limits
from tnb.io.argument_types import Columns, OneOrMoreLabels
from tnb.io.cells import as_text, escape_surrogates
from tnb.io.datasets import DataSource
from tnb.io.labels import class_key

SOURCE_KEYWORDS = [field.name for field in fields(DataSource) if field.init]


class ReadingOptions(TypedDict, total=False):
    """The keywords that say how to read a file, each as in `tnb.classify`."""

    unlabeled: OneOrMoreLabels | None
    header: bool | None
    encoding: str | None
    separator: str | None
    quotes: bool | None
    sheet: str | int | None
    decimal: str | None
    ignore: Columns | None
    categorical: Columns | None


def check_reading_keywords(function: Callable[..., object], keywords: Iterable[str]) -> None:
    """Raise a `TypeError` for any keyword that `DataSource` does not take.

    The message names `function`, which passes its extra keywords on, and suggests similar ones.
    """
    for keyword in keywords:
        if keyword not in SOURCE_KEYWORDS:
            parameters = [name for name in signature(function).parameters if name != "reading"]
            suggestion = suggest_names(keyword, dict.fromkeys(parameters + SOURCE_KEYWORDS))
            problem = f"{function.__qualname__}() got an unexpected keyword argument {keyword!r}."
            raise TypeError(f"{problem} {suggestion}")


def checked_row(row: object, n_rows: int) -> int:
    """Return a row's position as an `int`. Refuse what is no whole number below `n_rows`."""
    if isinstance(row, bool) or not isinstance(row, Integral) or not 0 <= int(row) < n_rows:
        raise InputError(f"A row is a position from 0 to {n_rows - 1:,}, not {row!r}.")
    return int(row)


def checked_text(text: object, purpose: str) -> str:
    """Return a text unchanged. Refuse a value that is no `str`, or is too long.

    `purpose` is the error's word for the text, such as "note".
    """
    if not isinstance(text, str):
        raise InputError(f"A {purpose} is text, not {type(text).__name__}.")
    if len(text) > limits.FIELD_CHARACTERS:
        raise limits.long_field_error(f"The {purpose}")
    return text


def checked_class_name(name: object) -> str:
    """Return the name of a new class as trimmed text that can be stored. Refuse a blank one."""
    text = escape_surrogates(as_text(name)).strip()
    if not class_key(text):
        raise InputError("A class needs a name.")
    return text


def check_class_count(count: int) -> None:
    """Refuse more classes than the limit."""
    if count > limits.CLASSES:
        raise InputError(f"{count:,} classes are more than the limit of {limits.CLASSES:,}.")
