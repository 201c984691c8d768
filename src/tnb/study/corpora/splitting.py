"""Which rows of a user's corpus labels are drawn from, and which are tested on."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from tnb.core.arrays import Ints
from tnb.core.errors import InputError
from tnb.core.messages import Option
from tnb.core.wording import plural, shorten
from tnb.io.datasets import Dataset
from tnb.io.labels import Labels
from tnb.io.table import as_text, fold
from tnb.study.seeds import generator

LEFT_OUT, TRAIN, TEST = -1, 0, 1
_PARTS = {
    **dict.fromkeys(("train", "training"), TRAIN),
    **dict.fromkeys(("test", "testing"), TEST),
    **dict.fromkeys(("dev", "development", "val", "valid", "validation"), LEFT_OUT),
}


def random_parts(labels: Labels, test_fraction: float, name: str, seed: int) -> Ints:
    """Each class is split on its own."""
    parts = np.full(len(labels.codes), LEFT_OUT)
    for code, label in enumerate(labels.classes):
        members = np.flatnonzero(labels.codes == code)
        rows = generator(seed, name, "split", label).permutation(members)
        parts[rows] = np.where(np.arange(len(rows)) < round(len(rows) * test_fraction), TEST, TRAIN)
    return parts


def named_parts(data: Dataset, labels: Labels, entry: Mapping[str, Any]) -> Ints:
    """The split that a column, or a second file, gives."""
    table, labelled = data.table, labels.codes >= 0
    parts = np.full(len(table), LEFT_OUT)
    if "split" in entry:
        parts[labelled] = _from_column(data, str(entry["split"]), np.flatnonzero(labelled))
    else:
        in_second_file = np.array(table.origins) != table.origins[0]
        parts[labelled] = np.where(in_second_file, TEST, TRAIN)[labelled]
    for part, words in ((TRAIN, "training"), (TEST, "test")):
        if part not in parts:
            raise InputError(f"No {words} row has a label in {table.source}.")
    if spare := int(np.sum(parts[labelled] == LEFT_OUT)):
        table.note(f"Left out {plural(spare, 'validation row')}.")
    return parts


def _from_column(data: Dataset, name: str, rows: Ints) -> list[int]:
    table, column = data.table, data.table.find(name)
    if column in (data.label_column, *data.columns):
        raise InputError(f"Column {table.names[column]!r} is in use, so not the ", Option("split"))
    words = [fold(as_text(table.columns[column][row])) for row in rows]
    for row, word in zip(rows, words, strict=True):
        if word not in _PARTS:
            found = f"holds {shorten(word)!r}" if word else "is blank"
            raise InputError(f"{table.place(row, column)} {found}. Write train, test or dev.")
    return [_PARTS[word] for word in words]
