"""Read the file that a program wrote as named columns, with a row for each test row in order."""

import csv
from collections.abc import Collection, Sequence
from io import StringIO
from pathlib import Path
from typing import NamedTuple

from tnb.core.wording import plural, shorten
from tnb.io import limits
from tnb.study.experiments.programs import ProgramError

# What a column of predicted classes, or of a topic's scores, may be called. The first found counts.
CLASS_COLUMNS = ("predicted", "prediction", "predictions", "label", "class")
SCORE_COLUMNS = ("score", "scores", "probability")
_ID = "id"
# The name that the answers get in a file without a header.
_UNNAMED = "value"
_SEPARATORS = (",", "\t", ";")


class OutputTable(NamedTuple):
    """A program's answers, without their ids. Rows are in the order of the test file."""

    header: list[str]
    rows: list[list[str]]
    row_numbers: list[int]  # where each is in the program's file, from 1 and without the header


def read_output_table(path: Path, n_rows: int, classes: Sequence[str]) -> OutputTable:
    """Read a program's CSV file, which must answer once for each of the ids from 1 to `n_rows`.

    It may lack the ids, and with one column of answers also the header. Anything else that would
    leave a row's answer in doubt raises ProgramError.
    """
    try:
        text = path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise ProgramError(f"Line {line} of its predictions is not UTF-8.") from None
    header, rows = _split_header(_parse(text, classes), n_rows, classes)
    for number, row in enumerate(rows, start=1):
        if len(row) != len(header):
            raise ProgramError(
                f"Row {number} of its predictions has {plural(len(row), 'field')}, and not "
                f"{len(header)}: {shorten(','.join(row))!r}."
            )

    # A class that is called "id" has its column of scores after that of the ids.
    id_columns = [index for index, name in enumerate(header) if name.strip().lower() == _ID]
    is_only_a_class = len(id_columns) == 1 and header[id_columns[0]] in classes
    if is_only_a_class and set(classes) <= set(header):
        id_columns = []
    if id_columns:
        order = _order_by_id([row[id_columns[0]] for row in rows], n_rows)
    else:
        _check_row_count(len(rows), n_rows)
        order = _order_by_row_name(header, rows)
    kept = [index for index, name in enumerate(header) if name and index not in id_columns[:1]]
    return OutputTable(
        header=[header[index] for index in kept],
        rows=[[rows[position][index] for index in kept] for position in order],
        row_numbers=[position + 1 for position in order],
    )


def as_number(cell: str) -> float | None:
    """Return the number in a cell, which may be NaN or infinite, or None if it holds none."""
    try:
        return float(cell)
    except ValueError:
        return None


def _parse(text: str, classes: Collection[str]) -> list[list[str]]:
    """Return the fields of each row that is not blank, split at the first row's separator."""
    lines = [line.rstrip("\r\n") for line in StringIO(text, newline="") if line.strip()]
    # A program that prints one class a line does not quote their commas.
    if lines and lines[0] in (*classes, *CLASS_COLUMNS) and set(lines[1:]) <= set(classes):
        return [[line] for line in lines]
    csv.field_size_limit(limits.FIELD_CHARACTERS)  # a program may copy the texts to its output
    first_unquoted = "".join(lines[0].split('"')[::2]) if lines else ""
    separator = next((mark for mark in _SEPARATORS if mark in first_unquoted), ",")
    reader = csv.reader(StringIO(text, newline=""), delimiter=separator, strict=True)
    try:
        rows = [row for row in reader if "".join(row).strip()]
    except csv.Error as error:
        problem = f"Line {reader.line_num} of its predictions is not valid CSV: {error}."
        raise ProgramError(problem) from None
    if not rows:
        raise ProgramError("Its file of predictions is empty.")
    return rows


def _split_header(
    rows: list[list[str]], n_rows: int, classes: Collection[str]
) -> tuple[list[str], list[list[str]]]:
    """Return the names of the columns and the rows of answers, making up names if there are none.

    Without a header, a row is an answer, or an id and an answer.
    """
    first = rows[0]
    if len(first) == 1 and not _heads_a_column(first[0].strip(), len(rows) - n_rows, classes):
        return [_UNNAMED], rows
    # Two columns of scores may be headed by classes that are numbers, but then have one row more.
    is_header_of_classes = set(first) == set(classes) and len(rows) != n_rows
    if len(first) == 2 and first[0].isdecimal() and not is_header_of_classes:
        return [_ID, _UNNAMED], rows
    return first, rows[1:]


def _heads_a_column(cell: str, n_spare_rows: int, classes: Collection[str]) -> bool:
    """Return whether the top cell of a file's only column is its name, and not the first answer.

    `n_spare_rows` is how many more rows the file has than the test file has texts.
    """
    if cell.lower() in (*CLASS_COLUMNS, *SCORE_COLUMNS):
        return cell not in classes or n_spare_rows != 0
    return n_spare_rows != 0 and cell not in classes and as_number(cell) is None


def _order_by_id(ids: Sequence[str], n_rows: int) -> list[int]:
    """Return the position of each id from 1 to `n_rows`, and refuse any other or repeated id."""
    positions: dict[int, int] = {}
    for position, cell in enumerate(ids):
        place = f"Row {position + 1} of its predictions"
        number = as_number(cell)  # R writes 100000 as 1e+05
        if number is None or not number.is_integer() or not 1 <= number <= n_rows:
            raise ProgramError(f"{place} has the id {shorten(cell)!r}, which no test row has.")
        first = positions.setdefault(int(number), position)
        if first != position:
            raise ProgramError(f"{place} repeats the id {cell} of row {first + 1}.")
    for test_id in range(1, n_rows + 1):
        if test_id not in positions:
            raise ProgramError(
                f"Its predictions have {plural(len(ids), 'row')} for {n_rows} test rows. "
                f"The first test row without one has the id {test_id}."
            )
    return [positions[test_id] for test_id in range(1, n_rows + 1)]


def _check_row_count(n_answers: int, n_rows: int) -> None:
    """Raise ProgramError unless there are as many answers as test rows."""
    if n_answers != n_rows:
        fault = "is missing" if n_answers < n_rows else "is one too many"
        raise ProgramError(
            f"Its predictions have {plural(n_answers, 'row')} for {n_rows} test rows, so row "
            f"{min(n_answers, n_rows) + 1} {fault}."
        )


def _order_by_row_name(header: list[str], rows: list[list[str]]) -> list[int]:
    """Return the rows' positions in the order of their names, or as they are if they have none.

    R and pandas write consecutive numbers in a first column without a name, and those follow the
    rows when a program sorts them.
    """
    positions = list(range(len(rows)))
    if header[0] or not all(row[0].isdecimal() for row in rows):
        return positions
    names = [int(row[0]) for row in rows]
    if sorted(names) != list(range(min(names), min(names) + len(names))):
        return positions
    return sorted(positions, key=names.__getitem__)
