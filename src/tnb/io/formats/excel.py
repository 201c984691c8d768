"""Excel workbooks. Text is always stored as text, so no cell becomes a formula."""

import datetime
import io
import math
import re
import warnings
import zipfile
from collections.abc import Iterable
from contextlib import closing, suppress
from decimal import Decimal
from itertools import chain
from pathlib import Path
from typing import Any

from tnb.core.errors import InputError, near_names
from tnb.core.messages import Message, Option
from tnb.core.wording import plural, quoted
from tnb.io import limits
from tnb.io.cells import as_text, fold, loses_digits
from tnb.io.formats.extras import import_extra
from tnb.io.formats.grid import Row, find_layout, to_table
from tnb.io.table import ReadOptions, Table, position

MOST_ROWS, MOST_COLUMNS, MOST_CHARACTERS = 1_048_575, 16_384, 32_767
# A workbook spells the characters that XML lacks as _x001B_, and so must escape that "_x" too.
_ESCAPED = re.compile(r"_x(00[01][0-9A-F]|005F|D[89A-F][0-9A-F]{2}|FFF[EF])_", re.IGNORECASE)
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_MERGED = re.compile(rb'mergeCell ref="([A-Z]+(\d+):[A-Z]+(\d+))"')
_FALSE_DATE = re.compile(r"Cell (\w+) is marked as a date but the serial value (\S+) ")


def read_excel(path: Path, source: str, options: ReadOptions) -> Table:
    openpyxl = import_extra("openpyxl")
    try:
        with zipfile.ZipFile(path) as archive:
            limits.check_size(source, sum(member.file_size for member in archive.infolist()))
        with path.open("rb") as file, warnings.catch_warnings(record=True, action="always") as said:
            with closing(openpyxl.load_workbook(file, read_only=True)) as book:
                sheet, notes = _choose_sheet(book, source, options)
                said.clear()
                rows, formulas = _cells(sheet, source)
                merged = _merged_rows(sheet)
            if formulas:
                with closing(openpyxl.load_workbook(file, read_only=True, data_only=True)) as book:
                    notes += _use_results(rows, formulas, book[sheet.title])
            notes += _restore_false_dates(rows, [str(warning.message) for warning in said])
    except (InputError, MemoryError):
        raise
    except Exception as error:  # a damaged workbook fails in the zip, XML or cell parser
        raise InputError(
            f"{source} cannot be read as an Excel workbook ({error}). It may be damaged, "
            "protected by a password, or in another format."
        ) from None
    table = to_table(source, rows, options, ragged=True)
    table.notes[:0], table.has_other_sheets = notes, len(book.sheetnames) > 1
    if hidden := [cells for cells, top in merged if top >= table.row_numbers[0]]:
        table.note(
            f"Cells are merged across rows in {quoted(hidden)}. Only the top row of each has the "
            "value, and the others are read as blank. Unmerge them and fill them in."
        )
    return table


def write_excel(path: Path, names: list[str], rows: Iterable[Any]) -> None:
    openpyxl = import_extra("openpyxl")
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("Sheet1")
    sheet.freeze_panes = "A2"

    def stored(value: Any) -> Any:
        if _fits_a_cell(value):
            return float(value) if isinstance(value, float) else value
        text = _NOT_IN_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", as_text(value))
        cell = openpyxl.cell.WriteOnlyCell(sheet, text or None)
        cell.data_type = "s"
        return cell

    packed = io.BytesIO()
    try:
        for row in chain([names], rows):
            sheet.append([stored(value) for value in row])
        book.save(packed)
    except BaseException:
        # Its streams would otherwise fail again when collected, each with a traceback.
        for stream in (sheet._rows, sheet._writer):
            with suppress(Exception):
                stream.close()
        raise
    path.write_bytes(packed.getbuffer())


def check_fits(table: Table) -> None:
    """Refuse a table that Excel would cut short."""
    other = "Write CSV, JSON Lines or Parquet instead."
    if len(table) > MOST_ROWS or len(table.names) > MOST_COLUMNS:
        raise InputError(f"Excel holds {MOST_ROWS:,} rows and {MOST_COLUMNS:,} columns. {other}")
    for column, cells in enumerate(table.columns):
        for row, text in enumerate(map(as_text, cells)):
            if len(text) + 6 * len(_NOT_IN_XML.findall(text)) > MOST_CHARACTERS:
                raise InputError(
                    f"{table.place(row, column)} is longer than the {MOST_CHARACTERS:,} "
                    f"characters that an Excel cell holds. {other}"
                )


def _fits_a_cell(value: Any) -> bool:
    """Whether Excel has a type that holds the value. It keeps 15 digits and no time zone."""
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return getattr(value, "tzinfo", None) is None
    if isinstance(value, Decimal):
        return len(value.as_tuple().digits) <= 15
    if isinstance(value, int):
        return abs(value) < 10**15
    if isinstance(value, float):
        return math.isfinite(value) and not loses_digits(value)
    return value is None


def _choose_sheet(book: Any, source: str, options: ReadOptions) -> tuple[Any, list[str]]:
    sheets = book.worksheets
    if options.sheet is not None:
        named = [sheet for sheet in sheets if fold(sheet.title) == fold(options.sheet)]
        number = position(options.sheet)
        named += sheets[number - 1 : number] if number else []
        if not named:
            offer = near_names(options.sheet, [sheet.title for sheet in sheets])
            raise InputError(f"{source} has no sheet {options.sheet!r}. {offer}")
        return named[0], []
    if len(sheets) == 1:
        return sheets[0], []

    def merit(sheet: Any) -> tuple[int, bool, bool]:
        layout = find_layout(_cells(sheet, source, limits.ROWS_ABOVE_HEADER + 1)[0], options)
        return layout.names_found, layout.width > 1, sheet.sheet_state == "visible"

    best = max(sheets, key=merit)
    how = f"Read the sheet {best.title!r}, one of {len(sheets)}; "
    return best, [Message(how, Option("sheet"), " picks another.")]


def _cells(
    sheet: Any, source: str, most: int | None = None
) -> tuple[list[Row], list[tuple[int, int]]]:
    """The rows of a sheet, and where its formulas are."""
    sheet.reset_dimensions()  # some programs declare a smaller sheet than they write
    rows, formulas, width = [], [], 0
    for index, cells in enumerate(sheet.iter_rows(max_row=most)):
        row = [_value(cell) for cell in cells]
        formulas += [(index, i) for i, cell in enumerate(cells) if cell.data_type == "f"]
        while row and row[-1] is None:
            row.pop()
        rows.append(row)
        if row:
            limits.check_shape(source, width := max(width, len(row)), index)
    return rows, formulas


def _merged_rows(sheet: Any) -> list[tuple[str, int]]:
    """Each merged range of several rows, and its top row. A streamed sheet does not list them."""
    with sheet._get_source() as part:
        found = _MERGED.findall(part.read())
    return [(cells.decode(), int(top)) for cells, top, bottom in found if top != bottom]


def _restore_false_dates(rows: list[Row], said: list[str]) -> list[str]:
    """openpyxl reads a number that is too large for its date format as #VALUE!, and warns."""
    place = import_extra("openpyxl.utils").coordinate_to_tuple
    numbers = {found[1]: found[2] for found in map(_FALSE_DATE.match, said) if found}
    for cell, number in numbers.items():
        row, column = place(cell)
        rows[row - 1][column - 1] = int(number) if number.isdigit() else float(number)
    if not numbers:
        return []
    return [f"Read {quoted(list(numbers))} as a number: it is formatted as a date, but is none."]


def _value(cell: Any) -> Any:
    value = cell.value
    if isinstance(value, str):
        return _ESCAPED.sub(lambda found: chr(int(found[1], 16)), value)
    if type(value) is int and re.fullmatch("00+", cell.number_format):
        return str(value).zfill(len(cell.number_format))  # an id shown as 007
    return value


def _use_results(rows: list[Row], formulas: list[tuple[int, int]], sheet: Any) -> list[str]:
    """Replace formulas by their saved results. One that was never computed stays as typed."""
    sheet.reset_dimensions()
    results = list(sheet.iter_rows())
    missing = []
    for row, column in formulas:
        cell = results[row][column]
        if cell.value is None and cell.data_type == "n":
            missing.append(row + 1)
            rows[row][column] = str(getattr(rows[row][column], "text", rows[row][column]))
        else:
            rows[row][column] = _value(cell)
    if not missing:
        return []
    count = plural(len(missing), "formula")
    return [f"Read {count} with no saved result as text, from row {missing[0]}."]
