"""A first look at a collection whose columns nobody has named yet."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from tnb.core.errors import InputError
from tnb.core.wording import shorten
from tnb.io.datasets import Source
from tnb.io.labels import read_labels
from tnb.io.table import Table, as_text
from tnb.review.entries import DETAILS, detail_columns

_ROWS_SHOWN, _ROWS_MEASURED, _CHARACTERS_SHOWN = 3, 500, 110
_MOST_LABELS, _LONGEST_LABEL = 200, 80
_WORD = re.compile(r"[^\W\d_]{1,8}")  # a long run counts as several, for scripts without spaces
_USUAL_NAMES = [*DETAILS["title"], "abstract", "summary", "text", "message", "body", "comment"]


@dataclass(frozen=True)
class Preview:
    """What a person needs to say which columns to read, and for which classes."""

    n_rows: int
    names: list[str]
    rows: list[list[str]]
    text: list[int]  # the columns that were named, or else a guess
    keys: list[str]
    labels: list[list[str]]  # of each column, if it could be one of earlier labels
    label: int | None  # the column that was named for them


def first_look(source: Source, likely: Sequence[str] = _USUAL_NAMES) -> Table:
    """The readers find a header by the names that are wanted, so likely ones stand in for those."""
    if not source.text:
        with suppress(InputError):
            if not (table := source.open([*likely, source.label])).header_in_doubt:
                return table
    return source.open([*source.text, source.label])


def preview_of(table: Table, source: Source) -> Preview:
    rows = zip(*(cells[:_ROWS_SHOWN] for cells in table.columns), strict=True)
    shown = [[shorten(as_text(cell), _CHARACTERS_SHOWN) for cell in row] for row in rows]
    text = list(map(table.find, source.text)) or _likely_text(table)
    label = table.find(source.label) if source.label else None
    labels = [
        read_labels(table, at, source.unlabeled).classes if at == label or _has_few(cells) else []
        for at, cells in enumerate(table.columns)
    ]
    return Preview(len(table), table.names, shown, text, column_keys(table), labels, label)


def column_keys(table: Table) -> list[str]:
    """What names each column without doubt: its name in the file, or else its number."""
    uses = Counter(table.names)
    return [
        name if uses[name] == 1 and name not in ("", f"column_{number}") else str(number)
        for number, name in enumerate(table.names, 1)
    ]


def _likely_text(table: Table) -> list[int]:
    """The column with the most words, after any title."""
    words = [
        sum(len(_WORD.findall(as_text(cell))) for cell in cells[:_ROWS_MEASURED])
        for cells in table.columns
    ]
    title = [at for name, at in detail_columns(table).items() if name == "title"]
    return [at for at in dict.fromkeys([*title, words.index(max(words))]) if words[at]]


def _has_few(cells: Sequence[Any]) -> bool:
    """Whether the cells are plain values that recur, or mostly blank, as labels are."""
    if any(isinstance(cell, list | tuple | dict) for cell in cells):
        return False
    seen = set(map(as_text, cells))
    is_short = all(len(text) <= _LONGEST_LABEL for text in seen)
    return is_short and len(seen) <= min(_MOST_LABELS, max(len(cells) // 2, 3))
