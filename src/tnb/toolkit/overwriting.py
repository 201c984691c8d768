"""Before a file is replaced: does it hold labels, or other typing, that this run has not read?"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

from tnb.errors import InputError
from tnb.io.datasets import Dataset, Source
from tnb.io.labels import label_keys
from tnb.io.readers import read_table
from tnb.io.table import (
    DEFAULT_LABEL,
    INPUT_FILE,
    INPUT_ROW,
    NoRowsError,
    ReadOptions,
    Table,
    as_text,
    fold,
    is_blank,
    position,
)
from tnb.io.writers import distinct_names
from tnb.messages import Message, Option
from tnb.wording import plural

FORCE = Message("Name another file to write, or pass ", Option("force", True), " to replace it.")
_NUMBER = re.compile(r"-?\d*[.,]?\d+(e[-+]?\d+)?")


class Guard:
    """What a run has read, with which to compare the files that it is asked to replace."""

    def __init__(self, data: Dataset, source: Source, results: list[str] | None = None) -> None:
        """`results` are the columns of a run that writes its findings in place of the rows."""
        self.table, self.content, self.results = data.table, data.columns, results
        self.label, self.unlabeled = source.label or DEFAULT_LABEL, source.unlabeled
        self._passed: set[Any] = set()

    def check(self, target: Path, labels_are_read: bool = False) -> None:
        if not target.exists():
            return
        state = target.resolve(), target.stat().st_mtime_ns, target.stat().st_size
        if state not in self._passed and (old := self._read(target)):
            if not labels_are_read:
                self._check_labels(old)
            if old.earlier_output() and not old.references:
                self._check_other_cells(old)
        self._passed.add(state)

    def _read(self, target: Path) -> Table | None:
        try:
            old = read_table(target, ReadOptions([self.label]))
        except NoRowsError:
            return None
        except InputError as error:
            with target.open("rb") as file:
                start = file.read(100_000).lower()
            names = DEFAULT_LABEL, INPUT_ROW, self.label.lower()
            if b"\0" not in start and not any(name.encode() in start for name in names):
                return None
            problem = f"{target} may hold labels, and cannot be read to check ("
            raise InputError(problem, error.message, ") ", FORCE) from None
        return None if old.names == self.results else old

    def _check_labels(self, old: Table) -> None:
        for column in self._label_columns(old):
            if unread := self._unread(old, column):
                can_add = old.earlier_output() and not self.results and self._has_content(old)
                raise InputError(
                    f"{old.source} has {plural(len(unread), 'label')} that this run has not read, "
                    f"in column {old.names[column]!r} from {old.row_name(unread[0])}. ",
                    *[Option("add_labels", old.source), " reads them. "] * bool(can_add),
                    FORCE,
                )

    def _unread(self, old: Table, column: int) -> list[int]:
        theirs = label_keys(old.columns[column], self.unlabeled)
        ours = label_keys(self._ours(old.names[column]), self.unlabeled)
        rows, labelled = ([row for row, x in enumerate(labels) if x] for labels in (theirs, ours))
        known = row_keys(self.table, self.content, labelled) if rows else []
        read, unread = Counter(zip(known, filter(None, ours), strict=False)), {}
        for row, key in zip(rows, self._keys(old, rows), strict=True):
            read[key, theirs[row]] -= 1
            if read[key, theirs[row]] < 0:
                unread[row] = key
        if unread and (earlier := old.earlier_output()) and not _is_list(old):
            # A whole output repeats its input's labels as predictions. Those are only copies.
            predicted = label_keys(old.columns[earlier[0]], ())
            blank = [row for row, label in enumerate(ours) if not label]
            open_rows = set(row_keys(self.table, self.content, blank))
            if all(theirs[r] == predicted[r] and key not in open_rows for r, key in unread.items()):
                return []
        return list(unread)

    def _label_columns(self, old: Table) -> list[int]:
        named, earlier = {fold(self.label), DEFAULT_LABEL}, old.earlier_output()
        found = [
            column
            for column, name in enumerate(old.names)
            if fold(name) in named or column + 1 == position(self.label)
        ]
        if not found and _is_list(old):  # of another collection, with another name for its labels
            classes = [set(label_keys(cells, ())) for cells in old.columns]
            found = [column for column, keys in enumerate(classes) if keys & classes[earlier[0]]]
        return [column for column in found if column not in earlier]

    def _check_other_cells(self, old: Table) -> None:
        """People also put their decisions in a column of their own, or of remarks."""
        skipped = {*old.earlier_output(), *self._label_columns(old)}
        for column, name in enumerate(old.names):
            if column in skipped or name in (INPUT_FILE, INPUT_ROW):
                continue
            ours = list(map(is_blank, self._ours(name)))
            if not any(ours) or (theirs := list(map(is_blank, old.columns[column]))) == ours:
                continue
            keys = row_keys(self.table, self.content, range(len(ours)))
            blank = set(keys) - {key for key, empty in zip(keys, ours, strict=True) if not empty}
            rows = [row for row, empty in enumerate(theirs) if not empty]
            for row, key in zip(rows, self._keys(old, rows), strict=True):
                if key in blank:
                    problem = f"{old.place(row, column)} is filled in, but not in the input. "
                    raise InputError(problem, FORCE)

    def _ours(self, name: str) -> Sequence[Any]:
        """Our column that was written under this name, or else blanks."""
        for names in (self.table.names, distinct_names(self.table.names)[0]):
            for wanted in (name, name.removeprefix("input_")):
                if (column := _first(names, wanted)) is not None:
                    return self.table.columns[column]
        return [None] * len(self.table)

    def _their_content(self, old: Table) -> list[Any]:
        return [_first(old.names, self.table.names[column]) for column in self.content]

    def _has_content(self, old: Table) -> bool:
        return None not in self._their_content(old)

    def _keys(self, old: Table, rows: Sequence[int]) -> list[Any]:
        if not self._has_content(old):
            return [None] * len(rows)
        return row_keys(old, self._their_content(old), rows)


def row_keys(table: Table, columns: Sequence[int], rows: Sequence[int]) -> list[tuple[str, ...]]:
    """What is left of each row however a spreadsheet saves it."""
    return [tuple(_cell_key(table.columns[column][row]) for column in columns) for row in rows]


def _cell_key(cell: Any) -> str:
    text = fold(as_text(cell))
    if _NUMBER.fullmatch(text):
        return f"{float(text.replace(',', '.')):.6g}"
    return re.sub(r"\W+", "", text)


def _is_list(old: Table) -> bool:
    """A whole output has row numbers only if it had several inputs, and then they run in order."""
    if INPUT_ROW not in old.names or not old.earlier_output():
        return False
    if INPUT_FILE not in old.names:
        return True
    files, numbers = (map(as_text, old.columns[old.find(name)]) for name in (INPUT_FILE, INPUT_ROW))
    places = list(zip(files, (number.zfill(12) for number in numbers), strict=True))
    runs = [list(run) for _, run in groupby(places, itemgetter(0))]
    return (
        len(runs) == 1 or len(runs) > len(dict(places)) or any(run != sorted(run) for run in runs)
    )


def _first(names: list[str], wanted: str) -> int | None:
    if wanted in names:
        return names.index(wanted)
    return next((i for i, name in enumerate(names) if fold(name) == fold(wanted)), None)
