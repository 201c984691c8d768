"""CSV and its relatives: any usual separator, with or without quoting."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice, product
from pathlib import Path
from typing import NamedTuple

from tnb.errors import InputError
from tnb.io import limits
from tnb.io.encodings import TextFile, assumption_note, open_text
from tnb.io.grid import SAMPLE_ROWS, Row, find_layout, to_table
from tnb.io.table import ReadOptions, Table
from tnb.messages import Message, Option

_SEPARATORS = ",\t;|"
_SPELT = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|"}
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[\r\n]*')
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


def read_delimited(path: Path, source: str, suffix: str, options: ReadOptions) -> Table:
    file = open_text(path, source, options.encoding)
    previous_limit = csv.field_size_limit(limits.FIELD_CHARACTERS)
    try:
        sample = _sample(file)
        hint = _EXCEL_HINT.fullmatch(sample[0]) if sample else None
        if sample and sample[0].startswith("```"):
            raise InputError(f"{source} starts with a code fence (```). Remove the fence lines.")
        if options.separator is not None:
            separators = _one_character(options.separator)
        elif hint:
            separators = hint[1]
        else:
            separators = ("\t" if suffix in (".tsv", ".tab") else "") + _SEPARATORS
        dialect, width = _choose_dialect(sample[bool(hint) :], separators, options)
        limits.check_shape(source, width)
        rows, notes = _read_rows(file, dialect, width, options.quotes)
    finally:
        csv.field_size_limit(previous_limit)
    table = to_table(source, rows[1:] if hint else rows, options)
    if file.assumed:
        notes.insert(0, assumption_note(source))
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


def _read_rows(
    file: TextFile, dialect: _Dialect, width: int, quotes: bool | None
) -> tuple[list[Row], list[str]]:
    """All rows. A quote that is part of a text must not swallow the rows after it."""
    try:
        rows, n_lines = _parse(file, dialect, quotes is not False)
    except InputError:
        if quotes is not None or not _is_row_a_line(file, dialect, width):
            raise
    else:
        if quotes is not None or len(rows) == n_lines or not _is_row_a_line(file, dialect, width):
            return rows, []
        if dialect.separator != "\t":
            return rows, [Message("Quoted texts span lines. If a line is a row, pass ", _BARE, ".")]
        del rows
    how = "Read each line as one row, and quotes as part of the text; "
    note = Message(how, Option("quotes", True), " turns that off.")
    return _parse(file, dialect, quotes=False)[0], [note]


def _is_row_a_line(file: TextFile, dialect: _Dialect, width: int) -> bool:
    """Whether every line, but for a title, has just the separators of one whole row."""
    started = False
    for line in file.lines():
        if line.count(dialect.separator) == width - 1:
            started = True
        elif (started or '"' in line) and line.strip():
            return False
    return started and width > 1


def _parse(file: TextFile, dialect: _Dialect, quotes: bool) -> tuple[list[Row], int]:
    reader = dialect.split(file.lines(), quotes)
    rows, line = [], 0
    try:
        for row in reader:
            rows.append(row)
            line = reader.line_num  # type: ignore[attr-defined]
    except csv.Error as error:
        place = f"{file.source}, line {line + 1}"
        if "field limit" in str(error) and reader.line_num == line + 1:  # type: ignore[attr-defined]
            raise limits.long_field_error(place) from None
        problem = f"{place}: a quote opens a field and does not close it at the field's end. "
        advice = 'Write a quote inside a quoted text as "", or pass '
        raise InputError(problem, advice, _BARE, " if the file has no quoting.") from None
    return rows, line
