"""Checks of what a caller passes to a review: its keywords, rows, classes and texts."""

from collections.abc import Callable, Iterable
from dataclasses import fields
from inspect import signature
from numbers import Integral
from typing import Any

from tnb.core.errors import InputError, near_names
from tnb.io import limits
from tnb.io.datasets import Source
from tnb.io.labels import class_key, find_class
from tnb.io.table import as_text

OF_READING = [field.name for field in fields(Source)]


def check_keywords(function: Callable[..., Any], reading: Iterable[str]) -> None:
    """Python would blame `Source`, to which a function passes all that it does not know."""
    for name in reading:
        if name not in OF_READING:
            own = [known for known in signature(function).parameters if known != "reading"]
            problem = f"{function.__qualname__}() got an unexpected keyword argument {name!r}."
            raise TypeError(f"{problem} {near_names(name, dict.fromkeys(own + OF_READING))}")


def class_of(label: Any, classes: list[str], is_search: bool) -> str:
    if is_search and class_key(as_text(label)) == "not relevant" != class_key(classes[0]):
        return classes[1]
    return classes[find_class(label, classes)]


def check_row(row: Any, n_rows: int) -> int:
    if isinstance(row, bool) or not isinstance(row, Integral) or not 0 <= int(row) < n_rows:
        raise InputError(f"A row is a position from 0 to {n_rows - 1:,}, not {row!r}.")
    return int(row)


def check_text(text: Any, kind: str) -> str:
    if not isinstance(text, str):
        raise InputError(f"A {kind} is text, not {type(text).__name__}.")
    if len(text) > limits.FIELD_CHARACTERS:
        raise limits.long_field_error(f"The {kind}")
    return text
