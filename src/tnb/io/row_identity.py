"""The test of whether a row of one file is the same row as one of another.

People open our outputs and their own inputs in spreadsheets, which respell cells on saving. So rows
are compared by a key that keeps only what survives that.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial

from tnb.io.cells import as_text, escape_surrogates, fold_text
from tnb.io.table import Table

RowKey = tuple[str, ...]

_NUMBER = re.compile(r"[-+]?\d*[.,]?\d+(e[-+]?\d+)?")
_SPACING_AND_PUNCTUATION = r"[\p{Z}\p{P}\p{Cc}\p{Cf}]+"
_SYMBOLS = r"[\p{S}\p{Variation_Selector}]+"


def cell_key(cell: object) -> str:
    """Return a cell's text without letter case, spacing and punctuation, for comparing cells.

    A number is given to six significant digits instead.
    """
    text = fold_text(escape_surrogates(as_text(cell)))
    if _NUMBER.fullmatch(text):
        return f"{float(text.replace(',', '.')):.6g}"
    return _remover(_SPACING_AND_PUNCTUATION)(text)


def row_key(cells: Iterable[object]) -> RowKey:
    """Return a tuple of a row's cells as text, without letter case, spacing and punctuation.

    Numbers have six significant digits. Rows with equal keys count as the same row.
    """
    return tuple(map(cell_key, cells))


def row_keys(table: Table, columns: Sequence[int], rows: Iterable[int]) -> list[RowKey]:
    """Return a key for each of these rows of a table, made from its cells in these columns.

    Keys ignore letter case, spacing and punctuation. Rows with equal keys count as the same row.
    """
    return [row_key(table.columns[column][row] for column in columns) for row in rows]


def is_same_row(saved: Sequence[object], original: Sequence[object]) -> bool:
    """Return whether the cells of a row that was saved again are those of the original row.

    Letter case, spacing and punctuation do not count. Nor do symbols if the saved row has a
    question mark, which is what an old encoding makes of an emoji.
    """
    saved_key = row_key(saved)
    original_key = row_key(original)
    if any("?" in as_text(cell) for cell in saved):
        return _without_symbols(saved_key) == _without_symbols(original_key)
    return saved_key == original_key


def _without_symbols(key: RowKey) -> RowKey:
    """Return a row's key with emoji and other symbols removed."""
    return tuple(map(_remover(_SYMBOLS), key))


@cache
def _remover(pattern: str) -> Callable[[str], str]:
    """Return a function that deletes every match of a pattern of Unicode properties."""
    import regex  # most runs compare no rows, and need not wait for it

    return partial(regex.compile(pattern).sub, "")
