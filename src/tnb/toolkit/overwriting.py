"""Before a file is replaced: does it hold labels, or other typing, that this run has not read?"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import compress, groupby
from operator import itemgetter, not_
from pathlib import Path
from typing import Any

from tnb.core.errors import InputError
from tnb.core.messages import Message, Option
from tnb.core.wording import plural
from tnb.io.datasets import Dataset, Source
from tnb.io.formats import references
from tnb.io.labels import label_keys
from tnb.io.readers import read_table
from tnb.io.table import (
    DEFAULT_LABEL,
    INPUT_FILE,
    INPUT_ROW,
    PREDICTED,
    NoRowsError,
    ReadOptions,
    Table,
    as_text,
    encodable,
    fold,
    is_blank,
    position,
)
from tnb.io.writers import distinct_names

FORCE = Message("Name another file to write, or pass ", Option("force", True), " to replace it.")
_NUMBER = re.compile(r"-?\d*[.,]?\d+(e[-+]?\d+)?")


class Guard:
    """What a run has read, with which to compare the files that it is asked to replace."""

    def __init__(self, data: Dataset, source: Source, results: list[str] | None = None) -> None:
        """`results` are the columns of a run that writes its findings in place of the rows."""
        self.table, self.content, self.results = data.table, data.columns, results
        self.label, self.unlabeled = source.label or DEFAULT_LABEL, source.unlabeled
        self._spelt = list(map(encodable, self.table.names))
        self.can_add_labels = results is None
        self._passed: dict[Any, list[Sequence[Any]]] = {}  # each file's predictions and scores

    def check(self, target: Path, new: Table | None = None, labels_are_read: bool = False) -> None:
        """`new` is what would be written, once that is known."""
        if not target.exists():
            return
        state = target.resolve(), target.stat().st_mtime_ns, target.stat().st_size
        if state not in self._passed:
            if old := self._read(target):
                self._check_labels(old, labels_are_read)
                self._check_other_cells(old)
            self._passed[state] = [old.columns[c] for c in old.earlier_output()[:2]] if old else []
        if new and self._passed[state] and self._was_corrected(new, *self._passed[state]):
            problem = f"The column {PREDICTED!r} of {target} was edited, and is never read back. "
            raise InputError(problem, "Move your corrections to the column of labels. ", FORCE)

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
        if old.has_other_sheets:
            raise InputError(f"{target} has several sheets, which would all be lost. ", FORCE)
        return None if old.names == self.results else old

    def _check_labels(self, old: Table, labels_are_read: bool) -> None:
        for column in self._label_columns(old):
            if labels_are_read and fold(old.names[column]) == fold(self.label):
                continue
            if unread := self._unread(old, column):
                can_add = self.can_add_labels and old.earlier_output() and self._has_content(old)
                can_add = can_add and not self._are_labelled(old, column, unread)
                raise InputError(
                    f"{old.source} has {plural(len(unread), 'label')} that this run has not read, "
                    f"in column {old.names[column]!r} from {old.row_name(unread[0])}. ",
                    *[Option("add_labels", old.source), " reads them. "] * bool(can_add),
                    FORCE,
                )

    def _unread(self, old: Table, column: int) -> list[int]:
        theirs = label_keys(old.columns[column], self.unlabeled)
        ours = label_keys(self._ours(old, column), self.unlabeled)
        rows, labelled = ([row for row, x in enumerate(labels) if x] for labels in (theirs, ours))
        known = row_keys(self.table, self.content, labelled) if rows else []
        read, unread = Counter(zip(known, filter(None, ours), strict=False)), {}
        for row, key in zip(rows, self._keys(old, rows), strict=True):
            read[key, theirs[row]] -= 1
            if read[key, theirs[row]] < 0:
                unread[row] = key
        if unread and (earlier := old.earlier_output()) and not is_list(old):
            # A whole output repeats its input's labels as predictions. Those are only copies.
            predicted = label_keys(old.columns[earlier[0]], ())
            blank = [row for row, label in enumerate(ours) if not label]
            open_rows = set(row_keys(self.table, self.content, blank))
            if all(theirs[r] == predicted[r] and key not in open_rows for r, key in unread.items()):
                return []
        return list(unread)

    def _are_labelled(self, old: Table, column: int, rows: list[int]) -> bool:
        """Whether the input has other labels for these rows, as after mending suspect ones."""
        ours = label_keys(self._ours(old, column), self.unlabeled)
        labelled = row_keys(self.table, self.content, [row for row, x in enumerate(ours) if x])
        return set(self._keys(old, rows)) <= set(labelled)

    def _label_columns(self, old: Table) -> list[int]:
        named, earlier = {fold(self.label), DEFAULT_LABEL}, old.earlier_output()
        found = [
            column
            for column, name in enumerate(old.names)
            if fold(name) in named or column + 1 == position(self.label)
        ]
        if not found and is_list(old):  # of another collection, with another name for its labels
            classes = [set(label_keys(cells, ())) for cells in old.columns]
            found = [column for column, keys in enumerate(classes) if keys & classes[earlier[0]]]
        return [column for column in found if column not in earlier]

    def _check_other_cells(self, old: Table) -> None:
        """People also put their decisions in a column of their own, or of remarks."""
        earlier, every = old.earlier_output(), range(len(self.table))
        keys: list[Any] = []
        for column, name in enumerate(old.names):
            is_derived = old.references and name in references.DERIVED
            if column in earlier or name in (INPUT_FILE, INPUT_ROW) or is_derived:
                continue
            ours, theirs = self._ours(old, column), old.columns[column]
            # A reference's tags and remarks are added to those that it has, in the same cell.
            grows = old.references and name in references.ADDED_TO
            gist: Any = _cell_key if grows else lambda cell: not is_blank(cell)
            had, has = list(map(gist, ours)), list(map(gist, theirs))
            if has == had or not any(has) or (all(had) and not grows):
                continue
            keys = keys or row_keys(self.table, self.content, every)
            known, read = set(keys), set(zip(keys, had, strict=True))
            # A run's own columns come last, so one beyond them was added, whatever its rows.
            is_added = earlier and column > max(earlier) and not old.references and not any(had)
            rows = [row for row, value in enumerate(has) if value]
            for row, key in zip(rows, self._keys(old, rows), strict=True):
                if (is_added or key in known) and (key, has[row]) not in read:
                    problem = f"{old.place(row, column)} holds something that the input lacks. "
                    raise InputError(problem, FORCE)

    def _was_corrected(self, new: Table, predicted: Sequence[Any], scores: Sequence[Any]) -> bool:
        """Equal scores come from an equal fit, whose classes can at most have other names."""
        if len(scores) != len(new) or not (added := new.earlier_output()):
            return False
        ours, our_scores = (new.columns[column] for column in added[:2])
        pairs: Any = zip(label_keys(predicted, ()), label_keys(ours, ()), strict=True)
        if (column := _first(new.names, self.label)) is not None:
            labels = label_keys(new.columns[column], self.unlabeled)
            pairs = compress(pairs, map(not_, labels))
        renamed = set(pairs)
        if len(renamed) == len({now for _, now in renamed}):
            return False
        return all(_cell_key(a) == _cell_key(b) for a, b in zip(scores, our_scores, strict=True))

    def _ours(self, old: Table, column: int) -> Sequence[Any]:
        """Our column that was written as this one of theirs, or else blanks."""
        name = old.names[column]
        alike = [place for place, ours in enumerate(self._spelt) if ours == name]
        if (before := old.names[:column].count(name)) < len(alike):
            return self.table.columns[alike[before]]
        for names in (self.table.names, distinct_names(self._spelt)[0]):
            for wanted in (name, name.removeprefix("input_")):
                if (found := _first(names, wanted)) is not None:
                    return self.table.columns[found]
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
    text = fold(encodable(as_text(cell)))
    if _NUMBER.fullmatch(text):
        return f"{float(text.replace(',', '.')):.6g}"
    return re.sub(r"\W+", "", text)


def is_list(old: Table) -> bool:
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
