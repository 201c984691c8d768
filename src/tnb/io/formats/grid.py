"""Rows of cells to a table: find the header, and pass over titles and blank rows aloud."""

import re
from array import array
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from operator import itemgetter
from typing import Any, NamedTuple

from tnb.core.errors import InputError
from tnb.core.messages import Message, Option
from tnb.core.wording import plural, shorten
from tnb.io import limits
from tnb.io.cells import as_text, fold, is_blank
from tnb.io.table import PREDICTED, SCORE, NoRowsError, ReadOptions, Table, position

Row = list[Any]
SAMPLE_ROWS = 1000
_NUMBER = re.compile(r"\s*[-+−]?[\d.,]*\d([eE][-+]?\d+)?\s*")
_USUAL_NAMES = {"label", "labels", "class", "category", "target", "topic", "text", "message"}


class Layout(NamedTuple):
    start: int  # the index of the header, or else of the first row of data
    has_header: bool
    width: int
    names_found: int


def find_layout(rows: Sequence[Row], options: ReadOptions) -> Layout:
    """Where the table starts, judged by its first rows."""
    filled = ((index, row) for index, row in enumerate(rows) if not _is_blank_row(row))
    sample = list(islice(filled, SAMPLE_ROWS))
    if not sample:
        return Layout(0, False, 0, 0)
    top = sample[: limits.ROWS_ABOVE_HEADER + 1]
    names = {fold(name) for name in options.wanted if position(name) is None}
    if names and options.header is not False:
        found = [len(names & {fold(as_text(cell)) for cell in row}) for _, row in top]
        if max(found):
            # A title may repeat a column's name, but it is narrower than the header.
            best = max(range(len(top)), key=lambda i: (found[i], _extent(top[i][1]) > 1, -i))
            return Layout(top[best][0], True, len(top[best][1]), found[best])
    numbers = [number for name in options.wanted if (number := position(name))]
    widths = Counter(len(row) for _, row in sample)
    wide = [width for width in widths if width >= max(numbers, default=1)]
    width = max(wide or widths, key=lambda width: (widths[width], width))
    first = _count_titles(sample, width, header_follows=bool(names or options.header))
    start, row = sample[first]
    has_header = options.header
    if has_header is None:
        below = [row for _, row in sample[first + 1 :]]
        has_header = bool(names) or _looks_like_header(row, below)
    return Layout(start, has_header, max(len(row), width) if has_header else width, 0)


def to_table(source: str, rows: list[Row], options: ReadOptions, *, ragged: bool = False) -> Table:
    """The table in the rows. In a `ragged` format, rows end at their last filled cell."""
    layout = find_layout(rows, options)
    if not layout.width:
        raise NoRowsError(f"{source} is empty.")
    first = layout.start + layout.has_header
    width = max(map(len, islice(rows, layout.start, None))) if ragged else layout.width
    limits.check_shape(source, width, len(rows) - first)
    notes: list[str] = []
    spare = 0 if ragged else _spare_fields(rows, first, width)
    if spare and layout.has_header and _has_row_names(source, rows[first:], width):
        rows[layout.start].insert(0, "")
        width, spare = width + 1, 0
        notes.append("The header is one field short, as R writes it: column 1 holds row names.")
    above = [row for row in rows[: layout.start] if not _is_blank_row(row)]
    if above:
        title = shorten(next(as_text(cell) for cell in above[0] if not is_blank(cell)))
        notes.append(f"Left out {plural(len(above), 'row')} above the table, from {title!r}.")
    body, numbers, short, blank = [], array("q"), [], []
    for number, row in enumerate(islice(rows, first, None), first + 1):
        if _is_blank_row(row):
            blank.append(number)
            continue
        if len(row) < width:
            short.append(number)
            row += [None if ragged else ""] * (width - len(row))
        elif len(row) > width and (len(row) > width + spare or _extent(row) > width):
            problem = f"{source}, row {number} has {len(row)} fields, but the table has {width}. "
            advice = "Put quotes around a text that holds the separator, or name the right "
            raise InputError(problem, advice, Option("separator"), ".")
        body.append(row)
        numbers.append(number)
    if not body:
        raise NoRowsError(f"{source} has a header but no rows.")
    if blank and (not ragged or blank[0] < numbers[-1]):
        notes.append(f"Left out {plural(len(blank), 'blank row')}, from row {blank[0]}.")
    if short and not ragged:
        notes.append(
            f"Filled {plural(len(short), 'short row')} with blank cells, from row {short[0]}."
        )
    columns: list[Sequence[Any]] = [list(map(itemgetter(i), body)) for i in range(width)]
    if layout.has_header:
        names = [as_text(cell) for cell in rows[layout.start][:width]]
        names += [""] * (width - len(names))
        _drop_margins(names, columns, left=all(position(name) is None for name in options.wanted))
    else:
        names = [f"column_{number}" for number in range(1, width + 1)]
    in_doubt = options.header is None and not layout.names_found
    if in_doubt:
        how = f"Read row {layout.start + 1} as {'the header' if layout.has_header else 'data'}"
        other = Option("header", not layout.has_header)
        notes.append(Message(how, "; pass ", other, " if it is not."))
    return Table(source, names, columns, numbers, notes, header_in_doubt=in_doubt)


def _spare_fields(rows: list[Row], first: int, width: int) -> int:
    """How many more fields than the header every row has. An editor may have trimmed the last."""
    lengths = [len(row) for row in islice(rows, first, first + SAMPLE_ROWS) if any(row)]
    return max(min(lengths[:-1] or lengths, default=0) - width, 0)


def _has_row_names(source: str, body: list[Row], width: int) -> bool:
    body = [row for row in body if not _is_blank_row(row)]
    if any(len(row) != width + 1 for row in body) or all(is_blank(row[-1]) for row in body):
        return False
    if any(row[0] != str(number) for number, row in enumerate(body, 1)):
        raise InputError(
            f"Every row of {source} has one field more than its header. If the first holds row "
            "names, as R writes them, add a name to the start of the header; or else add the "
            "name that is missing."
        )
    return True


def _count_titles(sample: list[tuple[int, Row]], width: int, header_follows: bool) -> int:
    """How many rows at the top are titles, with no names to go by: lone cells, set apart."""
    lone = [_extent(row) == 1 for _, row in sample]
    if width == 1 or all(lone) or not lone[0]:
        return 0
    count = lone.index(False)
    above_gap = sample[count][0] > sample[count - 1][0] + 1
    comments = all(as_text(row[0]).startswith("#") for _, row in sample[:count])
    # A text with a blank label is a lone cell too, but then there are more of them below.
    apart = (above_gap or comments) and not any(lone[count:])
    return count if count <= limits.ROWS_ABOVE_HEADER and (header_follows or apart) else 0


def _looks_like_header(row: Row, below: list[Row]) -> bool:
    """Whether a first row is a header, when the columns were named by number."""
    cells = [fold(as_text(cell)) for cell in row]
    if {PREDICTED, SCORE} <= set(cells):
        return True
    if any(_NUMBER.fullmatch(cell) for cell in cells):
        return False
    for column, cell in enumerate(cells):
        values = [fold(as_text(other[column])) for other in below[:200] if column < len(other)]
        filled = [value for value in values if value]
        if cell in _USUAL_NAMES and cell not in values:
            return True
        if cell and len(filled) > 1 and all(_NUMBER.fullmatch(value) for value in filled):
            return True
    return False


def _drop_margins(names: list[str], columns: list[Sequence[Any]], left: bool) -> None:
    """Remove the nameless, empty columns beside a table."""
    for side in (-1, 0) if left else (-1,):
        while names and is_blank(names[side]) and all(map(is_blank, columns[side])):
            del names[side], columns[side]


def _is_blank_row(row: Row) -> bool:
    return all(map(is_blank, row))


def _extent(row: Row) -> int:
    """The number of the last cell that is filled."""
    return next((len(row) - i for i, cell in enumerate(reversed(row)) if not is_blank(cell)), 0)
