"""Typeset a table so that it fits a page of LaTeX's class `article`.

Booktabs can neither scale a table nor break it. So long words are wrapped here, columns that do not
fit go into further blocks below, and rows that do not fit go into further floats.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple

from tnb.study.latex.escaping import FALLBACK_DEFINITION, escape, has_glyph, tidy

# All widths are in points, in the tables' type of 8 points.
_TEXT_WIDTH = 345
_COLUMN_GAP = 8
_KEY_WIDTHS = (250, 205, 180, 140, 105, 85, 70, 50)  # at which the naming columns may be wrapped
_HEADER_WIDTHS = (70, 0)
_DETAIL_SCALE = 0.93
_WIDEST_VALUE = 110
_WIDEST_HEADER_WORD = 70
_CAPTION_WIDTH = 270  # the text's width, since a caption has larger type
_CODE_POINT_WIDTH = 47
# Heights are in lines of the table.
_PAGE_LINES = 54
_CAPTION_LINE = 1.3
_RULE_LINES = 2
_MOST_LINES_IN_A_CELL = 8


class Cell(NamedTuple):
    """A table's entry, as plain text."""

    text: str
    detail: str = ""  # an interval, which goes beside the text or below it
    bold: bool = False


@dataclass
class Table:
    """What a table says, as plain text."""

    name: str  # of its file, and of its label after "tab:"
    caption: str
    header: list[str]
    rows: list[list[Cell]]
    n_keys: int = 1  # the first columns, which name the rows and so are in every block
    rule_before: int | None = None  # the row with which a summary begins


class _Column(NamedTuple):
    """A column whose entries have been broken into lines of LaTeX."""

    header: list[str]
    cells: list[list[str]]
    width: float
    alignment: str


# The columns of one `tabular`.
_Block = list[_Column]


def typeset(table: Table) -> str:
    """Return the text of a file with the table, as one float or as several of a page each."""
    blocks = min(_layouts(table), key=_badness)
    caption_lines = sum(map(_width, table.caption)) / _CAPTION_WIDTH + 2
    pages = _pages(blocks, _PAGE_LINES - _CAPTION_LINE * caption_lines, table.rule_before)

    label = "tab:" + re.sub(r"[^A-Za-z0-9_.-]", lambda sign: f"{ord(sign[0]):x}", table.name)
    floats = []
    for number, tabulars in enumerate(pages, start=1):
        part = f" Part {number} of {len(pages)}." if len(pages) > 1 else ""
        its_label = label if number == 1 else f"{label}:{number}"
        floats.append(_float(escape(table.caption + part), its_label, tabulars))
    preamble = [r"% Needs \usepackage{booktabs}."]
    if any(r"\tnbchar" in text for text in floats):
        preamble.append(FALLBACK_DEFINITION)
    return "\n".join([*preamble, *floats, ""])


def _layouts(table: Table) -> Iterator[list[_Block]]:
    """Yield the table's blocks for each way to place its details, and to wrap its words."""
    columns = list(zip(table.header, zip(*table.rows, strict=True), strict=True))
    choices_of_keys = [
        [_column(title, cells, key_width=width) for title, cells in columns[: table.n_keys]]
        for width in _KEY_WIDTHS
    ]
    choices_of_values = [
        [
            _column(title, cells, stacked=stacked, header_width=width)
            for title, cells in columns[table.n_keys :]
        ]
        for stacked, width in product((False, True), _HEADER_WIDTHS)
    ]
    for values, keys in product(choices_of_values, choices_of_keys):
        yield _blocks(keys, values)


def _blocks(keys: list[_Column], values: list[_Column]) -> list[_Block]:
    """Return the fewest blocks that fit the page, each with the keys and some of the values."""
    blocks = [keys + values]
    for n_blocks in range(2, len(values) + 1):
        if all(map(_fits, blocks)):
            break
        size = math.ceil(len(values) / n_blocks)
        blocks = [keys + values[start : start + size] for start in range(0, len(values), size)]
    return blocks


def _column(
    title: str,
    cells: Sequence[Cell],
    *,
    stacked: bool = False,
    header_width: float = 0,
    key_width: float | None = None,
) -> _Column:
    """Return a column as lines of LaTeX.

    With `stacked`, details go below their cells' text. The title may take `header_width`, even if
    the cells are narrower. A column that names the rows is wrapped at its `key_width`.
    """
    entries = []
    width = 0.0
    for cell in cells:
        lines = _wrap(cell.text, key_width or _WIDEST_VALUE)
        widths = [_text_width(line) * (1.15 if cell.bold else 1) for line in lines]
        entry = [rf"\textbf{{{escape(line)}}}" if cell.bold else escape(line) for line in lines]
        detail = rf"{{\scriptsize {escape(cell.detail)}}}"
        if cell.detail and stacked:
            entry.append(detail)
            widths.append(_DETAIL_SCALE * _text_width(cell.detail))
        elif cell.detail:
            entry[-1] += f" {detail}"
            widths[-1] += _DETAIL_SCALE * _text_width(f" {cell.detail}")
        entries.append(entry)
        width = max(width, *widths)
    longest_word = max(map(_text_width, tidy(title).split(" ")))
    header = _wrap(title, max(width, header_width, min(longest_word, _WIDEST_HEADER_WORD)))
    has_words = any(re.search(r"[^\W\d]{3}", cell.text) for cell in cells)
    return _Column(
        header=[escape(line) for line in header],
        cells=entries,
        width=max(width, *map(_text_width, header)),
        alignment="l" if key_width or has_words else "c" if cells[0].detail else "r",
    )


def _fits(block: _Block) -> bool:
    """Return whether a block is no wider than the page."""
    return sum(column.width + _COLUMN_GAP for column in block) - _COLUMN_GAP <= _TEXT_WIDTH


def _badness(blocks: Sequence[_Block]) -> tuple[bool, int, int]:
    """Return a sort key that prefers a layout that fits, then few blocks, and then few lines."""
    height = sum(_head_height(block) + sum(_row_heights(block)) for block in blocks)
    return not all(map(_fits, blocks)), len(blocks), height


def _head_height(block: _Block) -> int:
    """Return the number of lines that a block's header and rules take."""
    return max(len(column.header) for column in block) + _RULE_LINES


def _row_heights(block: _Block) -> list[int]:
    """Return the number of lines in each of a block's rows."""
    return [max(map(len, row)) for row in zip(*(column.cells for column in block), strict=True)]


def _pages(blocks: Sequence[_Block], room: float, rule_before: int | None) -> list[list[str]]:
    """Return for each page its `tabular` environments, which together have at most `room` lines."""
    pages: list[list[str]] = []
    free = 0.0
    for block in blocks:
        head = _head_height(block)
        heights = _row_heights(block)
        for rows in _even_runs_of_rows(heights, room - head):
            needed = head + sum(heights[row] for row in rows)
            if needed > free:
                pages.append([])
                free = room
            pages[-1].append(_tabular(block, rows, rule_before))
            free -= needed
    return pages


def _even_runs_of_rows(heights: Sequence[int], room: float) -> list[range]:
    """Return the fewest ranges of rows that fit in `room` lines each, of about equal height."""
    runs = list(_runs_of_rows(heights, room))
    even_room = sum(heights) / len(runs) + max(heights)
    return list(_runs_of_rows(heights, min(room, even_room)))


def _runs_of_rows(heights: Sequence[int], room: float) -> Iterator[range]:
    """Yield consecutive ranges of rows, each as long as fits in `room` lines."""
    start = 0
    for end in range(1, len(heights)):
        if sum(heights[start : end + 1]) > room:
            yield range(start, end)
            start = end
    yield range(start, len(heights))


def _float(caption: str, label: str, tabulars: Sequence[str]) -> str:
    """Return a `table` environment with the tabulars one below another."""
    return "\n".join(
        [
            r"\begin{table}[tbp]",
            r"\centering",
            rf"\caption{{{caption}}}",
            rf"\label{{{label}}}",
            r"\smallskip",
            r"\footnotesize",
            rf"\setlength{{\tabcolsep}}{{{_COLUMN_GAP // 2}pt}}",
            "\n\\par\\medskip\n".join(tabulars),
            r"\end{table}",
        ]
    )


def _tabular(block: _Block, rows: range, rule_before: int | None) -> str:
    """Return a `tabular` environment with some of a block's rows."""
    alignments = "".join(column.alignment for column in block)
    header = [_stack(column.header, column.alignment, "b") for column in block]
    lines = [rf"\begin{{tabular}}{{@{{}}{alignments}@{{}}}}", r"\toprule"]
    lines += [" & ".join(header) + r" \\", r"\midrule"]
    for row in rows:
        if row == rule_before and row != rows.start:
            lines.append(r"\midrule")
        cells = [_stack(column.cells[row], column.alignment, "t") for column in block]
        lines.append(" & ".join(cells) + r" \\")
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}"])


def _stack(lines: Sequence[str], alignment: str, anchor: str) -> str:
    """Return one entry from its lines. `anchor` is "t" or "b", for the line that meets the row."""
    if len(lines) == 1:
        return lines[0]
    body = r" \\ ".join(lines)
    return rf"\begin{{tabular}}[{anchor}]{{@{{}}{alignment}@{{}}}}{body}\end{{tabular}}"


@cache
def _wrap(text: str, width: float) -> tuple[str, ...]:
    """Return the text in lines of at most this width, cut with an ellipsis after eight of them.

    A line ends after a space, hyphen or underscore if it has one, and otherwise within a word.
    """
    lines = [""]
    for word in re.split(r"(?<=[ _-])", tidy(text)):
        for piece in [word] if _text_width(word.rstrip()) <= width else word:
            if lines[-1] and _text_width(lines[-1] + piece.rstrip()) > width:
                lines.append("")
            lines[-1] += piece
    if len(lines) > _MOST_LINES_IN_A_CELL:
        lines[_MOST_LINES_IN_A_CELL - 1 :] = ["…"]
    return tuple(line.strip() for line in lines)


@cache
def _text_width(text: str) -> float:
    """Return an estimate, a little too high, of a line's width."""
    return sum(map(_width, text))


@cache
def _width(character: str) -> float:
    """Return an estimate, a little too high, of a character's width."""
    if not has_glyph(character):
        return _CODE_POINT_WIDTH
    if character in " ijlf.,:;'!|[]-":
        return 2.9
    if character in "rst()I":
        return 3.4
    if character in "MW—…ÆŒ":
        return 10
    if character in "mw%&#@+=<>" or character.isupper() or not character.isascii():
        return 7.1
    return 4.75 if character in "bdhnpuqkvxy" else 4.3
