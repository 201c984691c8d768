"""CSV and its relatives: any usual separator, with or without quoting."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice, product
from typing import Any, NamedTuple

from tnb.core.errors import InputError
from tnb.core.messages import Message, Option
from tnb.core.wording import plural
from tnb.io import limits
from tnb.io.formats.encodings import TextFile
from tnb.io.formats.grid import SAMPLE_ROWS, Row, find_layout, to_table
from tnb.io.table import ReadOptions, Table

_SEPARATORS = ",\t;|"
_SPELT = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|"}
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[\r\n]*')
_LINE_END = re.compile(r"\r\n?|\n")
_SAMPLE_CHARACTERS = 300_000
_BARE = Option("quotes", False)


class _Dialect(NamedTuple):
    separator: str
    padded: bool = False  # a space follows each separator

    def split(self, lines: Iterable[str], quotes: bool, strict: bool = True) -> Iterator[Row]:
        return csv.reader(
            lines,
            delimiter=self.separator,
            skipinitialspace=self.padded,
            quoting=csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE,
            strict=strict,
        )


def read_delimited(file: TextFile, suffix: str, options: ReadOptions) -> Table:
    source = file.source
    previous_limit = csv.field_size_limit(limits.FIELD_CHARACTERS)
    try:
        sample = _sample(file)
        hint = _EXCEL_HINT.fullmatch(sample[0]) if sample else None
        if options.separator is not None:
            separators = _one_character(options.separator)
        elif hint:
            separators = hint[1]
        else:
            separators = ("\t" if suffix in (".tsv", ".tab") else "") + _SEPARATORS
        dialect, width = _choose_dialect(sample[bool(hint) :], separators, options)
        _check_shape(file, dialect, width)
        rows, notes = _read_rows(file, dialect, width, options.quotes)
    finally:
        csv.field_size_limit(previous_limit)
    table = to_table(source, rows[1:] if hint else rows, options)
    table.notes[:0] = notes
    table.separator = dialect.separator
    return table


def _one_character(separator: str) -> str:
    character = _SPELT.get(separator.lower(), separator)
    if len(character) != 1 or character in '"\r\n':
        raise InputError(f"The separator must be one character, or 'tab', not {separator!r}.")
    return character


def _sample(file: TextFile) -> list[str]:
    lines, size = [], 0
    for line in islice(file.lines(), SAMPLE_ROWS):
        lines.append(line)
        size += len(line)
        if size > _SAMPLE_CHARACTERS and len(lines) > 20:
            break
    return lines


def _choose_dialect(
    lines: list[str], separators: str, options: ReadOptions
) -> tuple[_Dialect, int]:
    """The separator that reveals the wanted names and gives even rows, and the rows' width."""
    best = (-1, False, 0.0), _Dialect(separators[0]), 0
    for separator, quotes in product(dict.fromkeys(separators), (True, False)):
        dialect = _Dialect(separator, _is_padded(lines, separator))
        rows: list[Row] = []
        with suppress(csv.Error):
            rows.extend(dialect.split(lines, quotes, strict=False))
        layout = find_layout(rows, options)
        widths = [len(row) for row in rows[layout.start :] if row]
        # A short row may only have lost its blank cells, so it counts for something.
        fits = sum(1 if width == layout.width else 0.4 * (width < layout.width) for width in widths)
        evenness = fits / max(len(widths), 1)
        splits = layout.width > 1 and (layout.names_found > 0 or evenness > 0.9)
        # Decimal commas split a semicolon file evenly too, so in a tie the comma loses.
        merit = layout.names_found, splits, evenness + 1e-9 * (splits and separator in ";\t")
        if merit > best[0]:
            best = merit, dialect, layout.width
    return best[1:]


def _is_padded(lines: list[str], separator: str) -> bool:
    """Whether a space follows every separator, quoted texts and the ends of lines aside."""
    bare = re.sub(r'"[^"]*"', "x", "".join(lines))
    followers = set(re.findall(re.escape(separator) + r"([^\r\n])", bare))
    return separator == " " or followers == {" "}


def _check_shape(file: TextFile, dialect: _Dialect, width: int) -> None:
    """Counting separators refuses a table of too many cells long before parsing would."""
    limits.check_shape(file.source, width)
    if width > 1 and file.path.stat().st_size > limits.CELLS:
        whole = (line for line in file.lines() if line.count(dialect.separator) >= width - 1)
        for rows, _ in enumerate(whole):
            limits.check_shape(file.source, width, rows)


def _read_rows(
    file: TextFile, dialect: _Dialect, width: int, quotes: bool | None
) -> tuple[list[Row], list[str]]:
    """All rows. A quote that is part of a text must not swallow the rows after it."""
    try:
        rows, spanning = _parse(file, dialect, quotes is not False)
    except InputError:
        if quotes is not None or not _is_row_a_line(file, dialect, width):
            raise
    else:
        if quotes is not None or not spanning:
            return rows, []
        if dialect.separator != "\t" or not _is_row_a_line(file, dialect, width):
            return rows, _note_swallowed(rows, spanning, dialect.separator)
        del rows
    how = "Read each line as one row, and quotes as part of the text; "
    note = Message(how, Option("quotes", True), " turns that off.")
    return _parse(file, dialect, quotes=False)[0], [note]


def _note_swallowed(rows: list[Row], spanning: list[int], separator: str) -> list[str]:
    """Two stray quotes make one row of those between them, and no parser can object."""
    suspects, unlike_prose = [], []
    tight = re.compile(rf"\D{re.escape(separator)}\S|{re.escape(separator)}[^\d\s]")
    for index in spanning:
        lines = _LINE_END.split(separator.join(rows[index]))
        whole = [line for line in lines if line.count(separator) == len(rows[index]) - 1]
        if len(rows[index]) > 1 and len(whole) >= max(2, 0.8 * len(lines)):
            suspects.append(index)
            unlike_prose += [index] * any(map(tight.search, lines[1:-1]))
    # Among many texts of several lines, a few look like rows by chance.
    found = suspects if 2 * len(suspects) >= len(spanning) else unlike_prose
    if not found:
        return []
    problem = f"A quoted text spans lines that look like rows in {plural(len(found), 'row')}, "
    advice = f"from row {found[0] + 1}. If they are rows, remove the stray quotes, or pass "
    return [Message(problem, advice, _BARE, ".")]


def _is_row_a_line(file: TextFile, dialect: _Dialect, width: int) -> bool:
    """Whether every line, but for a title, has just the separators of one whole row."""
    started = False
    for line in file.lines():
        filled = line.rstrip("\r\n").rstrip(dialect.separator)
        if filled.count(dialect.separator) <= width - 1 <= line.count(dialect.separator):
            started = True
        elif (started or '"' in line) and line.strip():
            return False
    return started and width > 1


def _parse(file: TextFile, dialect: _Dialect, quotes: bool) -> tuple[list[Row], list[int]]:
    """The rows, and the indices of those that span lines."""
    reader: Any = dialect.split(file.lines(), quotes)
    rows, spanning, line = [], [], 0
    try:
        for row in reader:
            rows.append(row)
            if reader.line_num > line + 1:
                spanning.append(len(rows) - 1)
            line = reader.line_num
    except csv.Error as error:
        place = f"{file.source}, line {line + 1}"
        if "field limit" in str(error) and reader.line_num == line + 1:
            raise limits.long_field_error(place) from None
        problem = f"{place}: a quote opens a field and does not close it at the field's end. "
        advice = 'Write a quote inside a quoted text as "", or pass '
        raise InputError(problem, advice, _BARE, " if the file has no quoting.") from None
    return rows, spanning
