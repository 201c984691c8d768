"""Cells to numbers, however they are spelt. Where 1,234 could be either, the user is asked."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from numbers import Number
from typing import Any

import numpy as np

from tnb.core.errors import InputError
from tnb.core.messages import Option
from tnb.core.metrics import Floats
from tnb.core.wording import shorten
from tnb.io import limits
from tnb.io.cells import as_text, is_missing
from tnb.io.table import Table

_MARK_NAMES = {".": "point", ",": "comma"}
_TRUTH = {"true": "1", "false": "0"}
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_PARTS = re.compile(
    r"(?P<before>[-+(]?) ?(?P<currency>[$€£¥₹]?) ?(?P<sign>-?)(?P<digits>[\d.,][\d.,' ]*?)"
    r"(?P<exponent>e[-+]?\d+)? ?(?P<unit>[%$€£¥₹]?)(?P<after>[-)]?)"
)
_WITH_MARK = {
    mark: re.compile(
        rf"(\d*|[1-9]\d{{0,2}}([{other}' ]\d{{2,3}})*[{other}' ]\d{{3}})([{mark}]\d*)?"
    )
    for mark, other in (".,", ",.")
}


def read_numbers(
    table: Table,
    columns: Sequence[int],
    decimal: str | None = None,
    advice: str = "",
    gaps: bool = False,
) -> Floats:
    """Rows by columns, with NaN for any `gaps`. `advice` ends the error about another cell."""
    if decimal is not None:
        decimal = {name: mark for mark, name in _MARK_NAMES.items()}.get(decimal, decimal)
        if decimal not in _MARK_NAMES:
            raise InputError(f"The decimal mark must be '.' or ',', not {decimal!r}.")
    plain = {column: _plain(table.columns[column]) for column in columns}
    if decimal is None:
        usual = table.separator != ";" and all(values is not None for values in plain.values())
        decimal = "." if usual else _decimal_mark(table, plain)
    values = np.empty((len(table), len(columns)))
    for index, column in enumerate(columns):
        quick = plain.pop(column, None)
        exact = quick is not None and decimal == "."
        values[:, index] = quick if exact else _spelt(table, column, decimal, advice, gaps)
    return values


def read_scores(table: Table, column: int, decimal: str | None = None) -> Floats:
    """One column of scores. Unlike features they may be infinite, as log-odds can be."""
    cells = table.columns[column]
    extreme = {row: value for row, cell in enumerate(cells) if (value := _beyond_limit(cell))}
    tamed = [0 if row in extreme else cell for row, cell in enumerate(cells)]
    alone = replace(table, names=[table.names[column]], columns=[tamed])
    scores = read_numbers(alone, [0], decimal, " Every labelled row needs a score.")[:, 0]
    scores[list(extreme)] = list(extreme.values())
    return scores


def is_number(cell: Any) -> bool:
    """Whether a cell is spelt like a number, with either decimal mark."""
    if not isinstance(cell, str):
        return isinstance(cell, Number)
    parts = _parts(cell)
    return parts is not None and any(not np.isnan(_value(parts, mark)) for mark in _MARK_NAMES)


def _beyond_limit(cell: Any) -> float | None:
    with suppress(ValueError, TypeError, OverflowError):
        return float(cell) if abs(float(cell)) >= limits.NUMBER else None
    return None


def _plain(cells: Sequence[Any]) -> Floats | None:
    """The column, if it is spelt as programs spell numbers."""
    with suppress(ValueError, TypeError, OverflowError):
        values = np.fromiter(map(float, cells), np.float64, len(cells))
        # Python would read the id 2024_01 as a number.
        if (np.abs(values) < limits.NUMBER).all() and not (
            type(cells[0]) is str and "_" in "".join(cells)
        ):
            return values
    return None


def _parts(text: str) -> re.Match[str] | None:
    if not text.isascii():
        if any(character.isdigit() and not character.isdecimal() for character in text):
            return None  # normalising would turn 10² into 102
        text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("’", "'")
    text = text.strip().lower()
    return _PARTS.fullmatch(_TRUTH.get(text, text))


def _decimal_mark(table: Table, plain: dict[int, Floats | None]) -> str:
    """The mark that the table's unambiguous cells use."""
    proof: dict[str, str] = {}
    doubt: dict[str, str] = {}
    for column, values in plain.items():
        cells = table.columns[column]
        for row, cell in enumerate(cells):
            if values is not None and "." in proof:
                break
            if type(cell) is not str or not ("," in cell or ("." in cell and "." not in proof)):
                continue
            parts = _parts(cell)
            if parts is None:
                continue
            marks = [mark for mark in ".," if _WITH_MARK[mark].fullmatch(parts["digits"])]
            if len(marks) == 1 and marks[0] not in proof:
                proof[marks[0]] = f"{table.place(row, column)} has {shorten(cell)!r}"
            elif _EITHER.fullmatch(parts["digits"]) and parts["digits"][-4] not in doubt:
                doubt[parts["digits"][-4]] = f"{table.place(row, column)} has {shorten(cell)!r}"
    if len(proof) == 2:
        raise InputError(f"Decimal marks are mixed: {proof['.']}, but {proof[',']}. Use one.")
    if "," in proof:
        table.note("Read numbers with a decimal comma.")
        return ","
    unsure = doubt.get(",") or (doubt.get(".") if table.separator == ";" else None)
    if unsure and not proof:
        problem = f"{unsure}, whose mark may be for decimals or for thousands. Pass "
        point, comma = (Option("decimal", name) for name in _MARK_NAMES.values())
        raise InputError(problem, point, " or ", comma, ".")
    if "," in doubt:
        table.note(f"Read commas in numbers as thousands marks: {doubt[',']}.")
    return "."


def _spelt(table: Table, column: int, decimal: str, advice: str, gaps: bool) -> Floats:
    values, is_percent = np.empty(len(table)), np.zeros(len(table), dtype=np.bool_)
    known: dict[str, float] = {}
    units: set[str] = set()
    for row, cell in enumerate(table.columns[column]):
        value = np.nan
        if not isinstance(cell, str):
            with suppress(ValueError, TypeError, OverflowError):
                value = float(cell)
        elif cell in known:
            value = known[cell]
        elif parts := _parts(cell):
            value = known[cell] = _value(parts, decimal)
            units.update(parts["currency"], parts["unit"])
        if len(units) > 1:
            raise InputError(f"{table.place(row, column)} mixes {' and '.join(sorted(units))}.")
        if limits.NUMBER <= abs(value) < np.inf:
            raise InputError(
                f"{table.place(row, column)} is beyond the limit of {limits.NUMBER:g}."
            )
        if not abs(value) < np.inf and not (gaps and is_missing(cell)):
            text = shorten(as_text(cell))
            problem = f"holds {text!r}, not a number" if text.strip() else "is blank"
            raise InputError(f"{table.place(row, column)} {problem}.", advice)
        values[row], is_percent[row] = value, type(cell) is str and "%" in cell
    if is_percent.any() and (bare := np.flatnonzero(~is_percent & (np.abs(values) > 0))).size:
        table.note(
            f"{table.place(bare[0], column)} is read as {values[bare[0]]:g}, which is "
            f"{values[bare[0]] * 100:g}%, among percentages. If it is one, give it the sign."
        )
    return values


def _value(parts: re.Match[str], decimal: str) -> float:
    """The number, or NaN if its parts do not make one."""
    signs = parts["before"] + parts["sign"] + parts["after"]
    if signs not in ("", "+", "-", "()") or not _WITH_MARK[decimal].fullmatch(parts["digits"]):
        return np.nan
    whole, _, fraction = parts["digits"].partition(decimal)
    whole = "".join(filter(str.isdigit, whole))
    if not whole + fraction:
        return np.nan
    value = float(f"{whole}.{fraction}{parts['exponent'] or ''}")
    return (-value if signs in ("-", "()") else value) / (100 if parts["unit"] == "%" else 1)
