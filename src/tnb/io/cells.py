"""Single cells of a table: their text, their JSON, and whether they are blank.

A cell is whatever its file held: text, a number, a date, a list, a dict, or None.
"""

import datetime
import json
import math
import unicodedata

# What programs write for a missing value, in lower case.
MISSING_MARKS = {"na", "n/a", "#n/a", "<na>", "nan", "null", "\\n", "?"}
_MAX_FLOAT_DIGITS = 17


class SpeltNumber(float):
    """A number that remembers a spelling which Python would not give it, such as 1.10."""

    def __init__(self, spelling: str) -> None:
        self.spelling = spelling

    def __str__(self) -> str:
        return self.spelling


def exact_number(spelling: str) -> float:
    """Parse a JSON number as a float, whose `str` gives the same spelling again."""
    number = float(spelling)
    return number if repr(number) == spelling else SpeltNumber(spelling)


def loses_digits(cell: object) -> bool:
    """Return whether a cell is a `SpeltNumber` too long, large or small for a float to hold.

    Only text can keep such a number.
    """
    if not isinstance(cell, SpeltNumber):
        return False
    mantissa, _, _ = cell.spelling.lower().partition("e")
    significant_digits = mantissa.replace(".", "").strip("-0")
    underflows = bool(significant_digits) and cell == 0
    return len(significant_digits) > _MAX_FLOAT_DIGITS or math.isinf(cell) or underflows


def as_text(cell: object) -> str:
    """Return a cell as the text to write in a CSV file, which is empty for None and NaN.

    Dates and times are in ISO format, and booleans, lists and dicts are JSON.
    """
    if isinstance(cell, str):
        return cell
    if cell is None or (isinstance(cell, float) and math.isnan(cell)):
        return ""
    if isinstance(cell, datetime.date | datetime.time):
        return cell.isoformat()
    if isinstance(cell, bool | list | dict):
        return as_json(cell)
    if isinstance(cell, bytes):
        return cell.decode(errors="backslashreplace")
    return str(cell)


_encode_json = json.JSONEncoder(ensure_ascii=False, default=as_text).encode


def as_json(cell: object) -> str:
    """Return a cell as valid JSON, with each number spelt as its file spelt it.

    JSON has no word for NaN or infinity, so they become null and a number that overflows.
    """
    if isinstance(cell, SpeltNumber):
        return cell.spelling
    if isinstance(cell, float) and not math.isfinite(cell):
        if math.isnan(cell):
            return "null"
        return "1e999" if cell > 0 else "-1e999"
    if isinstance(cell, list | tuple):
        return "[" + ", ".join(map(as_json, cell)) + "]"
    if isinstance(cell, dict):
        pairs = (f"{_encode_json(as_text(key))}: {as_json(value)}" for key, value in cell.items())
        return "{" + ", ".join(pairs) + "}"
    return _encode_json(cell)


def escape_surrogates(text: str) -> str:
    """Return a text with its lone surrogates escaped, as a UTF-8 file would hold it.

    JSON can spell half a character, which UTF-8 cannot.
    """
    return text.encode(errors="backslashreplace").decode()


def fold_text(text: str) -> str:
    """Return a text in a form for comparing: case-folded, in Unicode's NFKC, and singly spaced.

    Byte order marks, zero-width spaces and zero characters are removed.
    """
    visible = text.replace("\ufeff", "").replace("\u200b", "").replace("\0", "")
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split())


def is_blank(cell: object) -> bool:
    """Return whether a cell is None, NaN, or nothing but white space."""
    return not as_text(cell).strip()


def is_missing(cell: object) -> bool:
    """Return whether a cell is blank, or holds a mark for a missing value such as NA."""
    text = as_text(cell).strip().lower()
    return not text or text in MISSING_MARKS
