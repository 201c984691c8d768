"""Short lists of rows to read or to label, and taking their labels back."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from tnb.errors import InputError
from tnb.io.datasets import Dataset, Source
from tnb.io.labels import class_key
from tnb.io.numbers import read_numbers
from tnb.io.table import INPUT_ROW, Table, as_text, fold, is_blank
from tnb.kernels.rows import Floats, Ints
from tnb.messages import Option
from tnb.toolkit.inputs import check_whole
from tnb.wording import plural, shorten

_CANDIDATES_PER_PLACE = 5
_TOP, _UNCERTAIN = Option("top"), Option("uncertain")


def check_options(top: int | None, uncertain: int | None, positive: Any) -> None:
    check_whole("top", top, 1)
    check_whole("uncertain", uncertain, 1)
    if top and uncertain:
        raise InputError(_TOP, " and ", _UNCERTAIN, " make different lists. Pass one of them.")
    if top and positive is None:
        raise InputError(_TOP, " needs ", Option("positive"), ", the class to search for.")


def best_rows(scores: Floats, codes: Ints, count: int) -> list[int]:
    unlabelled = np.flatnonzero(codes < 0)
    return list(unlabelled[np.argsort(-scores[unlabelled], kind="stable")[:count]])


def uncertain_rows(data: Dataset, margins: Floats, codes: Ints, count: int) -> list[int]:
    """The unlabelled rows with the smallest margins, less those that would teach nothing new.

    A wordless row, or a copy of a listed or labelled one, is left out. A text that shares most of
    its words with a listed one comes only after all other rows of similar doubt.
    """
    seen = {b"", *(_content(data, row) for row in np.flatnonzero(codes >= 0).tolist())}
    candidates: list[int] = []
    for row in best_rows(-margins, codes, len(codes)):
        if len(candidates) == _CANDIDATES_PER_PLACE * count:
            break
        if (content := _content(data, row)) not in seen:
            seen.add(content)
            candidates.append(row)
    if data.texts is None:
        return candidates[:count]
    words = (data.X[candidates] > 0).astype(np.float64)
    lengths = np.diff(words.indptr)
    is_echo = np.zeros(len(candidates), dtype=np.bool_)
    chosen: list[int] = []
    for index in range(len(candidates)):
        if len(chosen) < count and not is_echo[index]:
            chosen.append(index)
            shared = words @ words[index].toarray().ravel()
            is_echo |= shared > np.maximum(lengths, lengths[index]) / 2
    spare = sorted(set(range(len(candidates))) - set(chosen))[: count - len(chosen)]
    return [candidates[index] for index in sorted(chosen + spare)]


def add_labels(data: Dataset, filled: Any, decimal: str | None) -> str:
    """Copy the labels of a short list to the rows that it was made from, and say how many."""
    assert data.label_column is not None
    table, listed = data.table, Source(filled).open([INPUT_ROW])
    if INPUT_ROW not in map(fold, listed.names):
        problem = f"{listed.source} has no column {INPUT_ROW!r}. Make it with "
        raise InputError(problem, _UNCERTAIN, " or ", _TOP, ".")
    numbers = read_numbers(listed, [listed.find(INPUT_ROW)], ".")[:, 0]
    label_column = _same_column(listed, table, data.label_column)
    cells = list(table.columns[data.label_column])
    rows = np.searchsorted(table.row_numbers, numbers).clip(max=len(table) - 1)
    matches = _matches(data, listed, rows, decimal)
    added = 0
    for entry, (row, label) in enumerate(zip(rows, listed.columns[label_column], strict=True)):
        if is_blank(label):
            continue
        place = f"{listed.source}, row {listed.row_numbers[entry]}"
        if table.row_numbers[row] != numbers[entry] or not matches[entry]:
            raise InputError(
                f"{place} is not row {numbers[entry]:.0f} of {table.source}. "
                "Was the list made from another file, or were the file's rows moved?"
            )
        if is_blank(cells[row]):
            cells[row] = label
            added += 1
        elif class_key(as_text(cells[row])) != class_key(as_text(label)):
            new, old = shorten(as_text(label)), shorten(as_text(cells[row]))
            raise InputError(f"{place} has the label {new!r}, but that row already has {old!r}.")
    table.columns[data.label_column] = cells
    table.arrow_types.pop(table.names[data.label_column], None)
    return f"Added {plural(added, 'label')} from {listed.source}."


def _content(data: Dataset, row: int) -> Hashable:
    if data.texts is None:
        return bytes(data.X[row].tobytes())
    return bytes(data.X.indices[data.X.indptr[row] : data.X.indptr[row + 1]].tobytes())


def _same_column(listed: Table, table: Table, column: int) -> int:
    name = table.names[column]
    return listed.find(name if listed.names.count(name) == 1 else str(column + 1))


def _matches(data: Dataset, listed: Table, rows: Ints, decimal: str | None) -> list[bool]:
    """Whether each listed row is the input's, allowing for what a spreadsheet does on saving."""
    columns = [_same_column(listed, data.table, column) for column in data.columns]
    if data.texts is None:
        values = read_numbers(listed, columns, decimal)
        return list(np.isclose(values, data.X[rows], rtol=1e-3, atol=1e-6).all(axis=1))

    def letters(text: str) -> str:
        return "".join(filter(str.isalpha, fold(text)))

    texts = ("".join(as_text(listed.columns[c][row]) for c in columns) for row in range(len(rows)))
    return [
        letters(text) == letters(data.texts[row]) for text, row in zip(texts, rows, strict=True)
    ]
