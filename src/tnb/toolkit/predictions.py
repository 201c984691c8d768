"""Score a dataset's rows, and add the outcome to its table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from tnb.core.arrays import Floats, Ints
from tnb.core.progress import Reporter
from tnb.core.wording import plural
from tnb.io.datasets import Dataset
from tnb.io.labels import Labels
from tnb.io.table import INPUT_FILE, INPUT_ROW, PREDICTED, SCORE, Table
from tnb.models.fitting import FittedMethod

_SCORES_AT_ONCE = 100_000
_LEAST_ROWS_AT_ONCE = 8192  # enough to share among some threads


class Predictions(NamedTuple):
    codes: Ints
    scores: Floats
    margins: Floats  # how far each row is from another prediction


def predict(
    fitted: FittedMethod, data: Dataset, labels: Labels, positive: int | None, reporter: Reporter
) -> Predictions:
    """Score some rows at a time: rows by classes can be far larger than the input."""
    step = max(_SCORES_AT_ONCE // len(labels.classes), _LEAST_ROWS_AT_ONCE)
    parts = []
    with reporter.stage("Scoring", len(data.table)) as advance:
        for start in range(0, len(data.table), step):
            scores = fitted.scores(data.X[start : start + step])
            given = labels.codes[start : start + step]
            predicted = np.where(given < 0, scores.argmax(axis=1), given)
            rows = np.arange(len(scores))
            reported = scores[rows, predicted if positive is None else positive]
            scores[rows, predicted if positive is None else positive] = -np.inf
            parts.append((predicted, reported, np.abs(reported - scores.max(axis=1))))
            advance(len(scores))
    if data.texts and (wordless := np.sum((data.counts.getnnz(axis=1) == 0) & (labels.codes < 0))):
        count = plural(int(wordless), "unlabelled row")
        reporter.say(f"No word could be used in {count}; such a prediction is only a guess.")
    return Predictions(*map(np.concatenate, zip(*parts, strict=True)))


def with_predictions(
    table: Table,
    labels: Labels,
    found: Predictions,
    further: Mapping[str, Sequence[Any]],
    numbered: bool,
    reporter: Reporter,
) -> Table:
    added: dict[str, Sequence[Any]] = {
        PREDICTED: [labels.cells[code] for code in found.codes.tolist()],
        # Ten digits keep the ranking and hide the rounding noise that differs between machines.
        SCORE: [float(f"{score + 0.0:.10g}") for score in found.scores.tolist()],
        **further,
    }
    return with_columns(table, added, numbered, reporter)


def with_columns(
    table: Table, added: dict[str, Sequence[Any]], numbered: bool, reporter: Reporter
) -> Table:
    """The table with a run's columns last, in place of those of an earlier run."""
    if table.origins:
        added[INPUT_FILE] = table.origins
    if numbered or table.origins:
        added[INPUT_ROW] = list(table.row_numbers)
    if earlier := table.earlier_output():
        old = ", ".join(repr(table.names[column]) for column in earlier)
        reporter.say(f"Replaced the columns of an earlier run, which were not learnt from: {old}.")
    kept = [column for column in range(len(table.names)) if column not in earlier]
    names = [table.names[column] for column in kept]
    for index, name in enumerate(names):
        while names[index] in added or (names[index] != name and names[index] in table.names):
            names[index] = f"input_{names[index]}"
        if names[index] != name:
            reporter.say(f"The input's own column {name!r} is kept as {names[index]!r}.")
    columns = [*(table.columns[column] for column in kept), *added.values()]
    return replace(table, names=[*names, *added], columns=columns)
