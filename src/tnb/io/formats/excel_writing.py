"""Write Excel workbooks. Text is always stored as text, so no cell becomes a formula."""

import datetime
import io
import math
import re
from contextlib import suppress
from decimal import Decimal
from itertools import chain
from pathlib import Path

from tnb.core.errors import InputError
from tnb.io.cells import as_text, loses_digits
from tnb.io.formats.extras import import_extra
from tnb.io.table import Table

_MAX_ROWS = 1_048_575  # below the header
_MAX_COLUMNS = 16_384
_MAX_CHARACTERS = 32_767
_MAX_DIGITS = 15
# A workbook spells the characters that XML lacks as _x001B_, and so must escape that "_x" too.
_NEEDS_ESCAPE = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_CHARACTERS_ADDED_BY_ESCAPE = len("_x001B_") - 1


def check_fits(table: Table) -> None:
    """Refuse a table that Excel would cut short: too many rows or columns, or too long a text."""
    advice = "Write CSV, JSON Lines or Parquet instead."
    if len(table) > _MAX_ROWS or len(table.names) > _MAX_COLUMNS:
        raise InputError(f"Excel holds {_MAX_ROWS:,} rows and {_MAX_COLUMNS:,} columns. {advice}")
    for column, cells in enumerate(table.columns):
        for row, text in enumerate(map(as_text, cells)):
            n_escapes = len(_NEEDS_ESCAPE.findall(text))
            if len(text) + _CHARACTERS_ADDED_BY_ESCAPE * n_escapes > _MAX_CHARACTERS:
                raise InputError(
                    f"{table.cell_name(row, column)} is longer than the {_MAX_CHARACTERS:,} "
                    f"characters that an Excel cell holds. {advice}"
                )


def write_excel(path: Path, table: Table) -> None:
    """Write a table as a workbook of one sheet, refusing a table that does not fit."""
    check_fits(table)
    openpyxl = import_extra("openpyxl")
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("Sheet1")
    sheet.freeze_panes = "A2"

    def excel_cell(value: object) -> object:
        """Return a value that Excel can hold whole as it is, and any other as a cell of text."""
        if _has_excel_type(value):
            return float(value) if isinstance(value, float) else value  # drops a subclass
        text = _NEEDS_ESCAPE.sub(_escape_character, as_text(value))
        cell = openpyxl.cell.WriteOnlyCell(sheet, text or None)
        cell.data_type = "s"
        return cell

    content = io.BytesIO()
    try:
        for row in chain([table.names], zip(*table.columns, strict=True)):
            sheet.append([excel_cell(value) for value in row])
        book.save(content)
    except BaseException:
        # The sheet's streams would otherwise fail again when collected, each with a traceback.
        for stream in (sheet._rows, sheet._writer):
            with suppress(Exception):
                stream.close()
        raise
    path.write_bytes(content.getbuffer())


def _has_excel_type(value: object) -> bool:
    """Return whether Excel can hold a value whole as a number, a date, a time or a blank.

    Excel keeps 15 digits and no time zone.
    """
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return getattr(value, "tzinfo", None) is None
    if isinstance(value, Decimal):
        return len(value.as_tuple().digits) <= _MAX_DIGITS
    if isinstance(value, int):
        return abs(value) < 10**_MAX_DIGITS
    if isinstance(value, float):
        return math.isfinite(value) and not loses_digits(value)
    return value is None


def _escape_character(character: re.Match[str]) -> str:
    """Return a workbook's spelling of the matched character, such as _x001B_."""
    return f"_x{ord(character[0]):04X}_"
