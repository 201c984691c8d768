"""The types of the arguments that the public functions share."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol, runtime_checkable


@runtime_checkable
class DataFrameLike(Protocol):
    """A pandas or polars data frame."""

    @property
    def columns(self) -> Iterable[object]:
        """The names of the columns."""


FilePath = str | os.PathLike[str]
# A file, a folder or a data frame. Several make one collection.
TableInput = FilePath | DataFrameLike
TableInputs = TableInput | Sequence[TableInput]
# A column by its name, or by its number from 1.
Column = str | int
Columns = Column | Sequence[Column]
# The name of a class, with the type that the data gives it.
Label = str | int | float | bool
OneOrMoreLabels = Label | Sequence[Label]
# The words not to count: a list, a file of them, or False or "none" to count every word.
StopWords = bool | FilePath | Iterable[str]
# A sentence or some keywords; and those of each class, as a dict or as texts "CLASS=TEXT".
Keywords = str | Sequence[str]
ClassDescriptions = Mapping[str, Keywords] | Mapping[Label, Keywords] | str | Sequence[str]
