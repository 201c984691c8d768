"""Turn the columns that a program wrote into a class and a score for each test row."""

from collections.abc import Sequence
from math import isnan
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tnb.core.arrays import Floats, Ints
from tnb.core.errors import suggest_names
from tnb.core.wording import shorten
from tnb.study.experiments.programs import ProgramError
from tnb.study.experiments.programs.output_table import (
    CLASS_COLUMNS,
    SCORE_COLUMNS,
    OutputTable,
    as_number,
    read_output_table,
)

# What a program is told the classes are, where a topic is taken against the rest.
REST_AND_TOPIC = ("0", "1")
# What may come before a class's name, in that of its column. R puts X before a digit.
_CLASS_PREFIXES = ("", "score:", "score_", "X")
_TRUTH_VALUES = {"false": 0, "true": 1}
_EVEN_CHANCE = 0.5


class Predictions(NamedTuple):
    """A program's answers, in the order of the test file."""

    codes: Ints
    scores: Floats  # of class 1, or all 0 with more than two classes


def read_predictions(path: Path, n_rows: int, classes: Sequence[str]) -> Predictions:
    """Read a program's file of classes, scores or both, or raise ProgramError with the bad row.

    `classes` are the names of the codes, and are empty for a topic against the rest. Classes follow
    from the scores if the file has none, and the other way round.
    """
    is_one_topic = not classes
    names = classes or REST_AND_TOPIC
    table = read_output_table(path, n_rows, names)
    class_columns = _columns_of_classes(table.header, names)
    others = {
        name.strip().lower(): index
        for index, name in enumerate(table.header)
        if index not in class_columns
    }
    label_column = next((others[name] for name in CLASS_COLUMNS if name in others), None)
    score_column = next((others[name] for name in SCORE_COLUMNS if name in others), None)
    if len(table.header) == 1 and label_column is None and score_column is None:
        if is_one_topic and _holds_scores(table):
            score_column = 0
        else:
            label_column = 0

    from_scores = None
    if is_one_topic and score_column is not None:
        from_scores = _from_topic_scores(_read_scores(table, score_column))
    elif class_columns:
        by_class = [_read_scores(table, column) for column in class_columns]
        from_scores = _from_class_scores(np.column_stack(by_class))

    if label_column is None:
        if from_scores is None:
            raise _no_answer_error(table.header, is_one_topic)
        return from_scores
    codes = _read_codes(table, label_column, names)
    if from_scores is None:
        return Predictions(codes, codes.astype(np.float64) if len(names) == 2 else np.zeros(n_rows))
    if is_one_topic and score_column is not None:
        _check_scores_are_of_topic(table, codes, from_scores.scores)
    return Predictions(codes, from_scores.scores)


def _columns_of_classes(header: Sequence[str], classes: Sequence[str]) -> list[int]:
    """Return the column of each class's scores, or an empty list unless every class has one."""
    columns = {name: index for index, name in enumerate(header)}
    for prefix in _CLASS_PREFIXES:
        if all(prefix + name in columns for name in classes):
            return [columns[prefix + name] for name in classes]
    return []


def _no_answer_error(header: Sequence[str], is_one_topic: bool) -> ProgramError:
    """Return the error for a file in which no column is known to hold the answers."""
    wanted = "`label` or `score`" if is_one_topic else "`label`"
    return ProgramError(
        f"Its predictions need a column {wanted}, or a column of scores for each class. Beside "
        f"any ids, their header is {shorten(','.join(header))!r}."
    )


def _holds_scores(table: OutputTable) -> bool:
    """Return whether a table's only column has a number other than 0 and 1."""
    return any(as_number(row[0]) not in (None, 0, 1) for row in table.rows)


def _read_scores(table: OutputTable, column: int) -> Floats:
    """Return a column's numbers, and refuse NaN or text. The logarithm of 0 is a valid score."""
    scores = []
    for row, row_number in zip(table.rows, table.row_numbers, strict=True):
        score = as_number(row[column])
        if score is None or isnan(score):
            raise ProgramError(
                f"Row {row_number} of its predictions has the score {shorten(row[column])!r}, "
                "which is not a number."
            )
        scores.append(score)
    return np.array(scores)


def _read_codes(table: OutputTable, column: int, classes: Sequence[str]) -> Ints:
    """Return the code of the class in each row of a column, and refuse an unknown class."""
    cells = [row[column] for row in table.rows]
    code_of = {cell: _find_class(cell, classes) for cell in set(cells)}
    for cell, row_number in zip(cells, table.row_numbers, strict=True):
        if code_of[cell] is None:
            raise ProgramError(
                f"Row {row_number} of its predictions has the class {shorten(cell)!r}, which no "
                f"training row has. {suggest_names(cell, classes)}"
            )
    return np.array([code_of[cell] for cell in cells], dtype=np.int64)


def _find_class(cell: str, classes: Sequence[str]) -> int | None:
    """Return the code of the one class that a cell names, or else None.

    Readers of CSV convert what looks like a number or a truth value. So "1.0" or "TRUE" names the
    class "01", unless another class has that value too.
    """
    for spelling in (cell, cell.strip()):
        if spelling in classes:
            return classes.index(spelling)
    value = _converted(cell)
    alike = [code for code, name in enumerate(classes) if _converted(name) == value]
    return alike[0] if value is not None and len(alike) == 1 else None


def _converted(cell: str) -> float | None:
    """Return a cell's number, with 1 for true and 0 for false, or None for any other text."""
    return _TRUTH_VALUES.get(cell.strip().lower(), as_number(cell))


def _are_probabilities(scores: Floats) -> bool:
    """Return whether every score lies between 0 and 1."""
    return bool(((scores >= 0) & (scores <= 1)).all())


def _from_topic_scores(scores: Floats) -> Predictions:
    """Return the scores, with the topic predicted above 0.5 for probabilities and else above 0."""
    threshold = _EVEN_CHANCE if _are_probabilities(scores) else 0
    return Predictions((scores > threshold).astype(np.int64), scores)


def _from_class_scores(scores: Floats) -> Predictions:
    """Return each row's best class, and with two classes the second's margin over the first.

    The margin of two probabilities is that of their logarithms, which keeps tiny ones apart.
    """
    codes = scores.argmax(axis=1)
    if scores.shape[1] > 2:
        return Predictions(codes, np.zeros(len(codes)))
    with np.errstate(divide="ignore", invalid="ignore"):
        if _are_probabilities(scores) and np.allclose(scores.sum(axis=1), 1):
            scores = np.log(scores)
        margins = np.where(scores[:, 1] == scores[:, 0], 0, scores[:, 1] - scores[:, 0])
    return Predictions(codes, margins)


def _check_scores_are_of_topic(table: OutputTable, codes: Ints, scores: Floats) -> None:
    """Refuse scores that are the probability of whichever class was predicted.

    Many libraries return those. They would rank the surest of the rest among the topic's rows.
    """
    if not codes.any() or not _are_probabilities(scores) or scores.min() < _EVEN_CHANCE:
        return
    misplaced = np.flatnonzero((codes == 0) & (scores > scores[codes == 1].min()))
    if len(misplaced):
        raise ProgramError(
            f"Row {table.row_numbers[misplaced[0]]} of its predictions has the class 0 and the "
            f"score {scores[misplaced[0]]:g}, and no score is below 0.5. `score` must be that of "
            "class 1, and not that of the predicted class."
        )
