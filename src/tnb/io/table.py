"""A table whose cells are exactly as the file had them."""

import datetime
import json
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from importlib import import_module
from typing import Any

from tnb.errors import InputError, near_names
from tnb.messages import Message
from tnb.wording import plural, shorten

PREDICTED, SCORE, INPUT_ROW = "predicted", "score", "input_row"


@dataclass(frozen=True)
class ReadOptions:
    """What is known about a file. None means: work it out from the file."""

    wanted: Sequence[str] = ()  # the columns that will be asked for, which locate the header
    header: bool | None = None
    encoding: str | None = None
    separator: str | None = None
    quotes: bool | None = None
    sheet: str | None = None


@dataclass
class Table:
    source: str
    names: list[str]
    columns: list[Sequence[Any]]
    row_numbers: Sequence[int]  # as a spreadsheet shows them
    notes: list[str] = field(default_factory=list)
    separator: str | None = None
    header_in_doubt: bool = False
    arrow_types: dict[str, Any] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.row_numbers)

    def find(self, wanted: str, advice: str = "") -> int:
        """The column with this name, or else this name in any case, or else this number."""
        alike = [i for i, name in enumerate(self.names) if fold(name) == fold(wanted)]
        found = [i for i in alike if self.names[i] == wanted] or alike
        if len(found) > 1:
            raise InputError(
                f"{self.source} has {len(found)} columns called {wanted!r}. Name one by its "
                f"number: {' or '.join(str(i + 1) for i in found[:5])}."
            )
        if found:
            others = [self.names[i] for i in alike if i != found[0]]
            if others:
                self.note(f"Using column {wanted!r}, and not the separate column {others[0]!r}.")
            return found[0]
        number = position(wanted)
        if number is None:
            offer = near_names(wanted, [shorten(name) for name in self.names])
            if self.header_in_doubt and not offer.endswith("?"):
                offer += " If the file has no header, name columns by number: 1, 2, ..."
            raise InputError(f"{self.source} has no column {wanted!r}", advice, f". {offer}")
        if number > len(self.names):
            count = plural(len(self.names), "column")
            raise InputError(f"{self.source} has {count}, so there is no column {number}.")
        return number - 1

    def note(self, *parts: Any) -> None:
        if (text := Message(*parts)) not in self.notes:
            self.notes.append(text)

    def place(self, row: int, column: int) -> str:
        return f"{self.source}, row {self.row_numbers[row]}, column {self.names[column]!r}"

    def take(self, rows: Sequence[int]) -> "Table":
        columns: list[Sequence[Any]] = [[cells[row] for row in rows] for cells in self.columns]
        return replace(self, columns=columns, row_numbers=[self.row_numbers[row] for row in rows])

    def earlier_output(self) -> list[int]:
        """The columns that a previous run added. A `score` on its own is the user's."""
        found = []
        for wanted in (PREDICTED, SCORE):
            alike = [i for i, name in enumerate(self.names) if fold(name) == wanted]
            if not alike:
                return []
            found.append(next((i for i in alike if self.names[i] == wanted), alike[-1]))
        return found + [i for i, name in enumerate(self.names) if name == INPUT_ROW]


def fold(text: str) -> str:
    """A form in which spellings that differ in case, spacing or Unicode form are equal."""
    visible = text.replace("\ufeff", "").replace("\u200b", "").replace("\0", "")
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split())


def position(wanted: str) -> int | None:
    """The column number that a name spells, if it does."""
    spelt = wanted.isascii() and wanted.isdigit() and len(wanted) < 10 and wanted[0] != "0"
    return int(wanted) if spelt else None


def as_text(cell: Any) -> str:
    if isinstance(cell, str):
        return cell
    if cell is None or (isinstance(cell, float) and cell != cell):
        return ""
    if isinstance(cell, datetime.date | datetime.time):
        return cell.isoformat()
    if isinstance(cell, bool | list | dict):
        return json.dumps(cell, ensure_ascii=False, default=as_text)
    if isinstance(cell, bytes):
        return cell.decode(errors="backslashreplace")
    return str(cell)


def is_blank(cell: Any) -> bool:
    return not as_text(cell).strip()


def require(module: str, extra: str) -> Any:
    """Import an optional dependency, or say how to install it."""
    try:
        return import_module(module)
    except ImportError:
        raise InputError(
            f"{extra.title()} files need an extra: pip install 'transductive-bayes[{extra}]'"
        ) from None
