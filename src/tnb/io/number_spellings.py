"""One number as people spell it: with thousands marks, a currency, a percent sign or brackets."""

import math
import re
import unicodedata
from numbers import Number

DECIMAL_MARKS = (".", ",")
_BOOLEANS = {"true": "1", "false": "0"}
_NUMBER_PARTS = re.compile(
    r"(?P<before>[-+(]?) ?(?P<currency>[$€£¥₹]?) ?(?P<sign>-?)(?P<digits>[\d.,][\d.,' ]*?)"
    r"(?P<exponent>e[-+]?\d+)? ?(?P<unit>[%$€£¥₹]?)(?P<after>[-)]?)"
)
_POSITIVE_SIGNS = ("", "+")
_NEGATIVE_SIGNS = ("-", "()")  # accountants put a negative amount in brackets
# Digits with each decimal mark. Groups of two, as in 1,00,000, are India's.
_DIGITS_WITH_MARK = {
    ".": re.compile(r"(\d*|[1-9]\d{0,2}([,' ]\d{2,3})*[,' ]\d{3})(\.\d*)?"),
    ",": re.compile(r"(\d*|[1-9]\d{0,2}([.' ]\d{2,3})*[.' ]\d{3})(,\d*)?"),
}
# Digits such as 1,234, whose one mark may be for decimals or for thousands.
AMBIGUOUS_DIGITS = re.compile(r"[1-9]\d{0,2}(?P<mark>[.,])\d{3}")


def split_number(text: str) -> re.Match[str] | None:
    """Split a text into the parts of a number, or return None if it is not shaped like one.

    The match has the groups `before`, `currency`, `sign`, `digits`, `exponent`, `unit` and
    `after`. "true" and "false" count as 1 and 0.
    """
    if not text.isascii():
        if any(character.isdigit() and not character.isdecimal() for character in text):
            return None  # normalising would turn 10² into 102
        text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("’", "'")
    text = text.strip().lower()
    return _NUMBER_PARTS.fullmatch(_BOOLEANS.get(text, text))


def number_value(parts: re.Match[str], decimal: str) -> float:
    """Return the value of a number that `split_number` matched, or NaN if its parts make none.

    `decimal` is the decimal mark. Brackets make it negative, and a percent sign divides it by 100.
    """
    signs = parts["before"] + parts["sign"] + parts["after"]
    is_negative = signs in _NEGATIVE_SIGNS
    if not is_negative and signs not in _POSITIVE_SIGNS:
        return math.nan
    if not _DIGITS_WITH_MARK[decimal].fullmatch(parts["digits"]):
        return math.nan
    grouped_whole, _, fraction = parts["digits"].partition(decimal)
    whole = "".join(filter(str.isdigit, grouped_whole))
    if not whole and not fraction:
        return math.nan
    value = float(f"{whole}.{fraction}{parts['exponent'] or ''}")
    if is_negative:
        value = -value
    return value / 100 if parts["unit"] == "%" else value


def possible_decimal_marks(digits: str) -> list[str]:
    """Return the decimal marks with which digits such as 1,234.5 make a number."""
    return [mark for mark in DECIMAL_MARKS if _DIGITS_WITH_MARK[mark].fullmatch(digits)]


def is_number(cell: object) -> bool:
    """Return whether a cell is a number, or is spelt like one with either decimal mark."""
    if not isinstance(cell, str):
        return isinstance(cell, Number)
    parts = split_number(cell)
    if parts is None:
        return False
    return any(not math.isnan(number_value(parts, mark)) for mark in DECIMAL_MARKS)
