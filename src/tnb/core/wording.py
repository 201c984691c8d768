"""Small helpers for the text that users read."""

import re
from collections.abc import Iterable, Sequence
from decimal import ROUND_HALF_UP, Decimal

from rich.cells import cell_len

# Control characters other than tab and newline, and those that change the direction of text.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_ELLIPSIS = "..."


def printable(text: str) -> str:
    """Return the text with its control characters written as escapes, so it is safe to print.

    Tabs and newlines stay. Characters that change the direction of text are escaped too.
    """
    return _CONTROLS.sub(lambda control: ascii(control[0]).strip("'"), text)


def one_line(text: str) -> str:
    """Return a text on one line, with single spaces and with control characters escaped."""
    return printable(" ".join(text.split()))


def shorten(text: str, most: int = 40) -> str:
    """Return the text in at most `most` characters, ending in "..." if it had to be cut."""
    if len(text) <= most:
        return text
    return text[: most - len(_ELLIPSIS)] + _ELLIPSIS


def quoted(names: Sequence[str], most: int = 10) -> str:
    """Return the first `most` names, shortened and in quotes, with a count of any others.

    >>> quoted(["red", "green", "blue"], most=2)
    "'red', 'green' and 1 more"
    """
    listed = ", ".join(repr(shorten(name)) for name in names[:most])
    if len(names) > most:
        return f"{listed} and {len(names) - most:,} more"
    return listed


def plural(count: int, noun: str) -> str:
    """Return a count with its noun in the singular or the plural, as "1 row" or "2,000 classes"."""
    if count == 1:
        return f"{count:,} {noun}"
    ending = "es" if noun.endswith("s") else "s"
    return f"{count:,} {noun}{ending}"


def round_half_up(value: float | str, decimals: int = 3) -> Decimal:
    """Return a number rounded as it is written, with a half away from zero and no negative zero.

    >>> print(round_half_up(0.8465), round_half_up("-0.0004"))
    0.847 0.000
    """
    rounded = Decimal(str(value)).quantize(Decimal(10) ** -decimals, ROUND_HALF_UP)
    return rounded or abs(rounded)


def aligned(rows: Iterable[Sequence[str]], right: Sequence[int] = ()) -> list[str]:
    """Return rows of cells as lines of text whose columns line up on a terminal.

    `right` holds the positions of the columns to align on the right. Within a cell, newlines become
    spaces and control characters are escaped.
    """
    table = [[printable(cell).replace("\n", " ") for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]

    def pad(cell: str, column: int) -> str:
        """Fill a cell with spaces to the width of its column."""
        spaces = " " * (widths[column] - cell_len(cell))
        return spaces + cell if column in right else cell + spaces

    lines = []
    for row in table:
        cells = [pad(cell, column) for column, cell in enumerate(row)]
        lines.append("  ".join(cells).rstrip())
    return lines
