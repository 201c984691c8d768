"""Read a sheet of an Excel workbook, with the values that the user sees in its cells."""

import re
import warnings
import zipfile
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tnb.core.errors import InputError, suggest_names
from tnb.core.messages import Message, Option
from tnb.core.wording import plural, quoted
from tnb.io import limits
from tnb.io.cells import fold_text
from tnb.io.formats.extras import import_extra
from tnb.io.formats.grid import table_of_sheet_rows
from tnb.io.formats.layout import find_layout
from tnb.io.table import ReadOptions, Table, parse_position

if TYPE_CHECKING:
    from openpyxl.cell.read_only import ReadOnlyCell
    from openpyxl.worksheet._read_only import ReadOnlyWorksheet

# A workbook spells the characters that XML lacks as _x001B_, and so must escape that "_x" too.
_ESCAPE = re.compile(r"_x(00[01][0-9A-F]|005F|D[89A-F][0-9A-F]{2}|FFF[EF])_", re.IGNORECASE)
_ZERO_PADDED_FORMAT = re.compile("00+")
_MERGED_RANGE = re.compile(rb'mergeCell ref="([A-Z]+(\d+):[A-Z]+(\d+))"')
_FALSE_DATE_WARNING = re.compile(
    r"Cell (?P<address>\w+) is marked as a date but the serial value (?P<number>\S+) "
)


class _MergedRange(NamedTuple):
    """Cells that are merged across several rows."""

    address: str  # such as B2:B4
    top_row_number: int


class _SheetContent(NamedTuple):
    """All that is read from a workbook."""

    rows: list[list[object]]
    merged_ranges: list[_MergedRange]
    has_other_sheets: bool
    notes: list[str]


def read_excel(path: Path, source: str, options: ReadOptions) -> Table:
    """Read one sheet of a workbook as a table, refusing a file that is damaged or too large.

    It is the sheet that the options name, or else the one with most of the wanted columns. The
    table gets a note if cells of its data are merged across rows.
    """
    try:
        content = _read_workbook(path, source, options)
    except (InputError, MemoryError):
        raise
    except Exception as error:  # a damaged workbook fails in the zip, XML or cell parser
        raise InputError(
            f"{source} cannot be read as an Excel workbook ({error}). It may be damaged, "
            "protected by a password, or in another format."
        ) from None
    table = table_of_sheet_rows(source, content.rows, options)
    table.notes = content.notes + table.notes
    table.has_other_sheets = content.has_other_sheets
    merged_in_data = [
        merged.address
        for merged in content.merged_ranges
        if merged.top_row_number >= table.row_numbers[0]
    ]
    if merged_in_data:
        table.add_note(
            f"Cells are merged across rows in {quoted(merged_in_data)}. Only the top row of each "
            "has the value, and the others are read as blank. Unmerge them and fill them in."
        )
    return table


def _read_workbook(path: Path, source: str, options: ReadOptions) -> _SheetContent:
    """Return the rows of one sheet, its merged ranges, whether there are other sheets, and notes.

    Formulas are replaced by their saved results, and numbers wrongly formatted as dates stay
    numbers.
    """
    openpyxl = import_extra("openpyxl")
    with zipfile.ZipFile(path) as archive:
        limits.check_size(source, sum(member.file_size for member in archive.infolist()))
    with path.open("rb") as file, warnings.catch_warnings(record=True, action="always") as caught:
        with closing(openpyxl.load_workbook(file, read_only=True)) as book:
            has_other_sheets = len(book.sheetnames) > 1
            sheet, notes = _choose_sheet(book.worksheets, source, options)
            caught.clear()  # those so far may be about other sheets
            rows, formula_cells = _read_rows(sheet, source)
            merged_ranges = _ranges_merged_across_rows(sheet)
        if formula_cells:
            # openpyxl gives either the formulas or their results, so this takes a second reading.
            with closing(openpyxl.load_workbook(file, read_only=True, data_only=True)) as book:
                notes += _replace_formulas(rows, formula_cells, book[sheet.title])
        notes += _restore_false_dates(rows, [str(warning.message) for warning in caught])
    return _SheetContent(
        rows=rows, merged_ranges=merged_ranges, has_other_sheets=has_other_sheets, notes=notes
    )


def _choose_sheet(
    sheets: list["ReadOnlyWorksheet"], source: str, options: ReadOptions
) -> tuple["ReadOnlyWorksheet", list[str]]:
    """Return the sheet to read, and a list with a note if it was guessed among several.

    It is the one that the user named, or else the one with most of the wanted columns.
    """
    if options.sheet is not None:
        return _find_sheet(sheets, source, options.sheet), []
    if len(sheets) == 1:
        return sheets[0], []
    best = max(sheets, key=lambda sheet: _sheet_merit(sheet, source, options))
    guess = f"Read the sheet {best.title!r}, one of {len(sheets)}; "
    return best, [Message(guess, Option("sheet"), " picks another.")]


def _find_sheet(sheets: list["ReadOnlyWorksheet"], source: str, wanted: str) -> "ReadOnlyWorksheet":
    """Return the sheet with this title in any case, or else this number from 1, or refuse it."""
    for sheet in sheets:
        if fold_text(sheet.title) == fold_text(wanted):
            return sheet
    number = parse_position(wanted)
    if number is not None and number <= len(sheets):
        return sheets[number - 1]
    offer = suggest_names(wanted, [sheet.title for sheet in sheets])
    raise InputError(f"{source} has no sheet {wanted!r}. {offer}")


def _sheet_merit(
    sheet: "ReadOnlyWorksheet", source: str, options: ReadOptions
) -> tuple[int, bool, bool]:
    """Return a sort key for a sheet, which is highest for the likeliest to hold the data.

    Its parts are the number of wanted columns in it, whether it has several columns, and whether it
    is visible.
    """
    top_rows, _ = _read_rows(sheet, source, max_rows=limits.ROWS_ABOVE_HEADER + 1)
    layout = find_layout(top_rows, options)
    return layout.n_wanted_names, layout.width > 1, sheet.sheet_state == "visible"


def _read_rows(
    sheet: "ReadOnlyWorksheet", source: str, max_rows: int | None = None
) -> tuple[list[list[object]], list[tuple[int, int]]]:
    """Return a sheet's rows, each up to its last value, and the row and column of each formula."""
    sheet.reset_dimensions()  # some programs declare a smaller sheet than they write
    rows = []
    formula_cells = []
    width = 0
    for row, cells in enumerate(sheet.iter_rows(max_row=max_rows)):
        values = [_cell_value(cell) for cell in cells]
        formula_cells += [
            (row, column) for column, cell in enumerate(cells) if cell.data_type == "f"
        ]
        while values and values[-1] is None:
            values.pop()
        rows.append(values)
        if values:
            width = max(width, len(values))
            limits.check_shape(source, width, row)
    return rows, formula_cells


def _cell_value(cell: "ReadOnlyCell") -> object:
    """Return a cell's value, with escapes such as _x001B_ undone in a text.

    A whole number whose format pads it with zeros is returned as text, such as "007".
    """
    value = cell.value
    if isinstance(value, str):
        return _ESCAPE.sub(_unescape_character, value)
    if type(value) is int and _ZERO_PADDED_FORMAT.fullmatch(cell.number_format):
        return str(value).zfill(len(cell.number_format))
    return value


def _unescape_character(escape: re.Match[str]) -> str:
    """Return the character that a matched escape such as _x001B_ stands for."""
    return chr(int(escape[1], 16))


def _ranges_merged_across_rows(sheet: "ReadOnlyWorksheet") -> list[_MergedRange]:
    """Return the merged ranges of several rows, from the XML, since a streamed sheet hides them."""
    with sheet._get_source() as xml:
        ranges = _MERGED_RANGE.findall(xml.read())
    return [
        _MergedRange(address=address.decode(), top_row_number=int(top))
        for address, top, bottom in ranges
        if top != bottom
    ]


def _replace_formulas(
    rows: list[list[object]], formula_cells: list[tuple[int, int]], results: "ReadOnlyWorksheet"
) -> list[str]:
    """Replace the formulas in `rows` by their saved results, and return notes for the user.

    A formula that was never computed stays as it was typed, with a note.
    """
    results.reset_dimensions()
    result_rows = list(results.iter_rows())
    uncomputed_rows = []
    for row, column in formula_cells:
        result = result_rows[row][column]
        if result.value is None and result.data_type == "n":
            uncomputed_rows.append(row)
            formula = rows[row][column]
            rows[row][column] = str(getattr(formula, "text", formula))  # an array formula has .text
        else:
            rows[row][column] = _cell_value(result)
    if not uncomputed_rows:
        return []
    count = plural(len(uncomputed_rows), "formula")
    return [f"Read {count} with no saved result as text, from row {uncomputed_rows[0] + 1}."]


def _restore_false_dates(rows: list[list[object]], warning_texts: list[str]) -> list[str]:
    """Put back in `rows` the numbers that are formatted as dates but are none, and return notes.

    openpyxl reads a number that is too large for a date as #VALUE!, and gives it only in a warning.
    """
    utils = import_extra("openpyxl.utils")
    matches = filter(None, map(_FALSE_DATE_WARNING.match, warning_texts))
    number_at_address = {match["address"]: match["number"] for match in matches}
    if not number_at_address:
        return []
    for address, number in number_at_address.items():
        row_number, column_number = utils.coordinate_to_tuple(address)
        rows[row_number - 1][column_number - 1] = int(number) if number.isdigit() else float(number)
    addresses = quoted(list(number_at_address))
    return [f"Read {addresses} as a number: it is formatted as a date, but is none."]
