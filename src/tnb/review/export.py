"""A review's rows as a table, with the person's decisions and the model's guesses apart."""

from dataclasses import replace
from typing import Any

import numpy as np

from tnb.core.arrays import Floats
from tnb.core.progress import Reporter
from tnb.io.table import CHOSEN_BY, DEFAULT_LABEL, PREDICTED, SCORE, Table, fold, is_blank
from tnb.review.decisions import Decision, Log, State
from tnb.review.duplicates import Duplicate
from tnb.review.journal import Journal
from tnb.toolkit.predictions import with_columns

_OF_A_REVIEW = ("decided_at", "note", "duplicate_of")


def export_table(journal: Journal, scores: Floats | None, reporter: Reporter) -> Table:
    table, state, shown = journal.rows.table(), journal.log.state, journal.shown
    names = (DEFAULT_LABEL, *_OF_A_REVIEW, PREDICTED, SCORE, CHOSEN_BY)
    columns: dict[str, Any] = {name: [None] * len(table) for name in names}
    label, time, note, twin, predicted, score, chosen_by = columns.values()
    if scores is not None:
        reported = scores[:, 0] if journal.settings.find else scores.max(axis=1)
        for row, code, value in zip(shown, scores.argmax(axis=1), reported.tolist(), strict=True):
            predicted[row], score[row] = state.classes[code], float(np.round(value, 6))
    for row, decision in state.labels.items():
        label[row], time[row], chosen_by[row] = decision.value, decision.time, decision.chosen_by
        predicted[row] = score[row] = None
    for row, text in state.notes.items():
        note[row] = text or None
    for row, (original, _) in journal.duplicates.items():
        twin[row], predicted[row] = original, label[original] or predicted[original]
    return with_columns(_without_old_tags(_without_blank(table, names)), columns, False, reporter)


def with_label(table: Table, state: State, label: str) -> Table:
    return table.take(sorted(row for row, made in state.labels.items() if made.value == label))


def history_table(log: Log) -> Table:
    decisions = (
        made._replace(value=made.value[:2]) if made.action == "describe" else made  # no embedding
        for made in log.decisions
    )
    rows = [(*made, number in log.undone) for number, made in enumerate(decisions)]
    return _from_rows([*Decision._fields, "undone"], rows)


def duplicates_table(duplicates: dict[int, Duplicate]) -> Table:
    rows = [(row, *twin) for row, twin in sorted(duplicates.items())]
    return _from_rows(["row", "duplicate_of", "reason"], rows)


def _without_old_tags(table: Table) -> Table:
    """A reference's own label goes to a column. Left in its field, it would contradict ours."""
    if not table.references or DEFAULT_LABEL not in table.names:
        return table
    pairs = zip(table.references, table.columns[table.names.index(DEFAULT_LABEL)], strict=True)
    kept = [lines and [line for line in lines if line != f"LB  - {old}"] for lines, old in pairs]
    return replace(table, references=kept)


def _from_rows(names: list[str], rows: list[Any]) -> Table:
    columns: list[Any] = [[row[at] for row in rows] for at in range(len(names))]
    return Table("the review", names, columns, range(len(rows)))


def _without_blank(table: Table, names: tuple[str, ...]) -> Table:
    """References always have a column for labels, which need not be kept beside ours if empty."""
    pairs = zip(table.names, table.columns, strict=True)
    kept = [pair for pair in pairs if fold(pair[0]) not in names or not all(map(is_blank, pair[1]))]
    # The readers ignore letter case, and would take "Label" for our column.
    own = [fold(name) if fold(name) == DEFAULT_LABEL else name for name, _ in kept]
    return replace(table, names=own, columns=[cells for _, cells in kept])
