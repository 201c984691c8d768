"""Split a corpus into a training part, from which labels are drawn, and a test part.

Each row is given one of the three codes below. Rows without a label are always left out.
"""

from collections.abc import Sequence

import numpy as np

from tnb.core.arrays import Ints
from tnb.core.errors import InputError
from tnb.core.messages import Option
from tnb.core.wording import plural, shorten
from tnb.io.argument_types import Column
from tnb.io.cells import as_text, fold_text
from tnb.io.datasets import Dataset
from tnb.io.labels import Labels
from tnb.study.seeds import generator

LEFT_OUT = -1
TRAIN = 0
TEST = 1

_PART_OF_WORD = {
    "train": TRAIN,
    "training": TRAIN,
    "test": TEST,
    "testing": TEST,
    "dev": LEFT_OUT,
    "development": LEFT_OUT,
    "val": LEFT_OUT,
    "valid": LEFT_OUT,
    "validation": LEFT_OUT,
}


def split_at_random(
    codes: Ints, classes: Sequence[str], test_fraction: float, corpus_name: str, seed: int
) -> Ints:
    """Return `TRAIN`, `TEST` or `LEFT_OUT` for each row, splitting each class at random.

    `codes` has each row's index into `classes`. `test_fraction` of each class's rows are `TEST`,
    and rows with no label are `LEFT_OUT`. The same seed and corpus name give the same split.
    """
    parts = np.full(len(codes), LEFT_OUT)
    for code, label in enumerate(classes):
        members = np.flatnonzero(codes == code)
        shuffled = generator(seed, corpus_name, "split", label).permutation(members)
        n_test = round(len(shuffled) * test_fraction)
        parts[shuffled[:n_test]] = TEST
        parts[shuffled[n_test:]] = TRAIN
    return parts


def split_as_given(dataset: Dataset, labels: Labels, split_column: Column | None) -> Ints:
    """Return `TRAIN`, `TEST` or `LEFT_OUT` for each row, as the user's files divide them.

    The cells of `split_column` name the parts. With no such column, the first file is for training
    and the second for testing. Unlabelled rows are left out. So are validation rows, which a note
    on the table counts. `InputError` is raised if either part has no labelled row.
    """
    table = dataset.table
    is_labelled = labels.codes >= 0
    parts = np.full(len(table), LEFT_OUT)
    if split_column is None:
        in_second_file = np.array(table.origins) != table.origins[0]
        parts[is_labelled] = np.where(in_second_file, TEST, TRAIN)[is_labelled]
    else:
        parts[is_labelled] = _read_parts(dataset, str(split_column), np.flatnonzero(is_labelled))

    for part, part_name in ((TRAIN, "training"), (TEST, "test")):
        if part not in parts:
            raise InputError(f"No {part_name} row has a label in {table.source}.")
    n_validation_rows = int(np.sum(parts[is_labelled] == LEFT_OUT))
    if n_validation_rows:
        table.add_note(f"Left out {plural(n_validation_rows, 'validation row')}.")
    return parts


def development_rows(dataset: Dataset, labels: Labels, split_column: Column) -> Ints:
    """Return the labelled rows whose cell in the column says dev, or a synonym of that."""
    labelled = np.flatnonzero(labels.codes >= 0)
    parts = np.array(_read_parts(dataset, str(split_column), labelled))
    return labelled[parts == LEFT_OUT]


def _read_parts(dataset: Dataset, column_name: str, rows: Ints) -> list[int]:
    """Return `TRAIN`, `TEST` or `LEFT_OUT` for each of these rows, by its word in the column.

    The words are train, test and dev (which is left out), or their synonyms. Any other cell raises
    `InputError`, and so does a column that also holds the labels or the texts.
    """
    table = dataset.table
    column = table.find_column(column_name)
    if column in (dataset.label_column, *dataset.columns):
        raise InputError(f"Column {table.names[column]!r} is in use, so not the ", Option("split"))
    parts = []
    for row in rows:
        word = fold_text(as_text(table.columns[column][row]))
        if word not in _PART_OF_WORD:
            problem = f"holds {shorten(word)!r}" if word else "is blank"
            raise InputError(f"{table.cell_name(row, column)} {problem}. Write train, test or dev.")
        parts.append(_PART_OF_WORD[word])
    return parts
