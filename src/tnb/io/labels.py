"""A column of labels to classes. A blank cell means unlabelled, and so does a declared mark."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tnb.core.errors import InputError, near_names
from tnb.core.wording import shorten
from tnb.io import limits
from tnb.io.label_slips import note_slips
from tnb.io.table import Table, as_text, fold

_SPELT_LIST = re.compile(r"""\[(?:(["'])((?:(?!\1)[^\\])*)\1|(-?\d+))?\]""")
_WHOLE_WITH_POINT = re.compile(r"(-?(?:0|[1-9]\d*))\.0")


class Labels(NamedTuple):
    classes: list[str]  # sorted, each in its commonest spelling
    codes: NDArray[np.int64]  # each row's index into classes, or -1
    cells: list[Any]  # each class with the type that the file gave it

    @property
    def sizes(self) -> NDArray[np.int64]:
        """The number of labelled rows in each class."""
        return np.bincount(self.codes + 1, minlength=len(self.classes) + 1)[1:]


def class_key(label: str) -> str:
    """What all spellings of one class share. A column with blanks often turns 1 into 1.0."""
    folded = fold(label)
    whole = _WHOLE_WITH_POINT.fullmatch(folded)
    return whole[1] if whole else folded


def label_cell(cell: Any) -> Any:
    """Labelling tools write a list for each row. One of one label, or of none, is no list."""
    if type(cell) is str and (spelt := _SPELT_LIST.fullmatch(cell)):  # as a CSV file holds it
        return spelt[2] or spelt[3]
    return (cell[0] if cell else None) if isinstance(cell, list | tuple) and len(cell) < 2 else cell


def label_keys(cells: Sequence[Any], unlabeled: Sequence[str]) -> list[str]:
    """Each cell's `class_key`, which is empty for an unlabelled row."""
    texts, marks = [as_text(label_cell(cell)) for cell in cells], set(map(class_key, unlabeled))
    keys = {text: "" if class_key(text) in marks else class_key(text) for text in set(texts)}
    return [keys[text] for text in texts]


def find_class(label: Any, classes: list[str]) -> int:
    name, (wanted, *keys) = as_text(label), label_keys([label, *classes], ())
    if wanted not in keys:
        raise InputError(f"No class is called {name!r}. {near_names(name, classes)}")
    return keys.index(wanted)


def read_training_labels(table: Table, column: int | None, unlabeled: Sequence[str] = ()) -> Labels:
    """Labels that a method can learn from: those of two classes or more."""
    assert column is not None
    labels, where = read_labels(table, column, unlabeled), f"column {table.names[column]!r}"
    advice = "Label a few rows of each of two or more classes."
    if table.references:
        advice = "Tag a few references 'tnb label: CLASS', or also name a table of labelled ones."
    elif not table.origins and Path(table.source).is_dir():
        where, advice = table.source, "Put a few files of each class in a subfolder of its own."
    if not labels.classes:
        raise InputError(f"No row is labelled in {where}. {advice}")
    if len(labels.classes) == 1:
        raise InputError(
            f"Only one class is labelled in {where}: {shorten(labels.classes[0])!r}. "
            "Label a few rows that are not in it too, for example as 'other'."
        )
    return labels


def read_labels(table: Table, column: int, unlabeled: Sequence[str] = ()) -> Labels:
    cells = list(map(label_cell, table.columns[column]))
    texts = list(map(as_text, cells))
    counts, marks = Counter(texts), {"", *map(class_key, unlabeled)}
    spellings: dict[str, list[str]] = defaultdict(list)
    for text, _ in counts.most_common():
        if (key := class_key(text)) not in marks:
            spellings[key].append(text)
        if len(spellings) > limits.CLASSES:
            raise InputError(
                f"Column {table.names[column]!r} has {len(counts):,} different values; the limit "
                f"is {limits.CLASSES:,} classes. Is it the column of labels?"
            )
    groups = [spellings[key] for key in sorted(spellings)]
    classes = [group[0].strip() for group in groups]
    code_of = dict.fromkeys(counts, -1)
    code_of |= {text: code for code, group in enumerate(groups) for text in group}
    codes = np.fromiter(map(code_of.__getitem__, texts), np.int64, len(texts))
    row_of = dict(zip(texts, range(len(texts)), strict=True))
    typed = []
    for name, group in zip(classes, groups, strict=True):
        cell = cells[row_of[group[0]]]
        if isinstance(cell, list | tuple | dict):
            place = table.place(row_of[group[0]], column)
            raise InputError(f"{place} holds {shorten(name)}. A row can have only one label.")
        typed.append(cell if isinstance(cell, int | float) else name)
    _note_spellings(table, [group for group in groups if len(group) > 1])
    note_slips(table, column, classes, codes)
    return Labels(classes, codes, typed)


def _note_spellings(table: Table, merged: list[list[str]]) -> None:
    for group in merged[:5]:
        listed = ", ".join(repr(shorten(text)) for text in group[:6])
        table.note(f"The labels {listed} are one class, {shorten(group[0].strip())!r}.")
    if len(merged) > 5:
        table.note(f"Spellings were merged likewise in {len(merged) - 5} more classes.")
