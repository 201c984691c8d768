"""A table whose cells are exactly as the file had them."""

import datetime
import json
import math
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from importlib import import_module
from typing import Any, Self

from tnb.core.errors import InputError, near_names
from tnb.core.messages import Message
from tnb.core.wording import plural, quoted, shorten

PREDICTED, SCORE, INPUT_ROW, INPUT_FILE = "predicted", "score", "input_row", "input_file"
REASONS = ("deciding_words", "nearest_row", "nearest_label", "nearest_text")
DEFAULT_LABEL, CHOSEN_BY = "label", "chosen_by"
# What programs write for a missing value, folded.
MISSING_MARKS = {"na", "n/a", "#n/a", "<na>", "nan", "null", "\\n", "?"}


class NoRowsError(InputError):
    """A file that is sound, and holds nothing."""


class TypedNumber(float):
    """A number that remembers a spelling which Python would not give it, such as 1.10."""

    def __init__(self, text: str) -> None:
        self.text = text

    def __str__(self) -> str:
        return self.text


class TypedColumn(list[Any]):
    """Cells beside the column that they came from, which is handed on with its type."""

    is_categorical = False  # by its type, and with no order

    def take(self, rows: Sequence[int]) -> Sequence[Any]:
        raise NotImplementedError

    def joined(self, others: list[Self]) -> Self | None:
        """These cells and the others', if all have one type."""
        raise NotImplementedError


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
    has_other_sheets: bool = False
    pandas_metadata: dict[str, Any] = field(default_factory=dict)  # of a Parquet file
    origins: Sequence[str] = ()  # each row's file, if there are several
    references: Sequence[list[str] | None] = ()  # the lines of each row's record, in RIS

    def __len__(self) -> int:
        return len(self.row_numbers)

    @property
    def index_names(self) -> list[str]:
        """The columns that pandas stored its index in."""
        return [name for name in self.pandas_metadata.get("index_columns", ()) if type(name) is str]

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
            raise self._missing(wanted, advice)
        if number > len(self.names):
            count = plural(len(self.names), "column")
            raise InputError(f"{self.source} has {count}, so there is no column {number}.")
        return number - 1

    def _missing(self, wanted: str, advice: str) -> InputError:
        offer = near_names(wanted, [shorten(name, 100) for name in self.names])
        if not offer.endswith("?"):
            columns = zip(self.names, self.columns, strict=True)
            if nested := [name for name, cells in columns if any(map(_is_nested, cells[:50]))]:
                advice = ""
                offer += (
                    f" Fields nested in {quoted(nested)} are not columns: export the data as CSV "
                    "or as flat JSON, or flatten it with pandas.json_normalize."
                )
            elif self.header_in_doubt:
                offer += " If the file has no header, name columns by number: 1, 2, ..."
        return InputError(f"{self.source} has no column {wanted!r}", advice, f". {offer}")

    def note(self, *parts: Any) -> None:
        if (text := Message(*parts)) not in self.notes:
            self.notes.append(text)

    def origin(self, row: int) -> str:
        return self.origins[row] if self.origins else self.source

    def row_name(self, row: int) -> str:
        return f"row {self.row_numbers[row]}" + (f" of {self.origins[row]}" if self.origins else "")

    def place(self, row: int, column: int) -> str:
        return f"{self.origin(row)}, row {self.row_numbers[row]}, column {self.names[column]!r}"

    def take(self, rows: Sequence[int]) -> "Table":
        def taken(cells: Sequence[Any]) -> Sequence[Any]:
            if isinstance(cells, TypedColumn):
                return cells.take(rows)
            return [cells[row] for row in rows] if cells else cells

        about = {key: taken(getattr(self, key)) for key in ("row_numbers", "origins", "references")}
        return replace(self, columns=list(map(taken, self.columns)), **about)  # type: ignore[arg-type]

    def earlier_output(self) -> list[int]:
        """The columns that a previous run added. A `score` on its own is the user's."""
        found = []
        for wanted in (PREDICTED, SCORE):
            alike = [i for i, name in enumerate(self.names) if fold(name) == wanted]
            if not alike:
                return []
            found.append(next((i for i in alike if self.names[i] == wanted), alike[-1]))
        if set(REASONS) <= set(self.names):
            found += map(self.names.index, REASONS)
        found += [i for i, name in enumerate(self.names) if name == CHOSEN_BY and i > found[0]]
        if INPUT_FILE in self.names:  # then the two record where the rows first came from
            return found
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
        return as_json(cell)
    if isinstance(cell, bytes):
        return cell.decode(errors="backslashreplace")
    return str(cell)


def encodable(text: str) -> str:
    """The text as a file holds it. JSON can spell half a character, which UTF-8 cannot."""
    return text.encode(errors="backslashreplace").decode()


def as_json(cell: Any) -> str:
    """Valid JSON, which has no word for NaN or infinity, with numbers as they were typed."""
    if isinstance(cell, TypedNumber):
        return cell.text
    if isinstance(cell, float) and not math.isfinite(cell):
        return "null" if math.isnan(cell) else "1e999" if cell > 0 else "-1e999"
    if isinstance(cell, list | tuple):
        return f"[{', '.join(map(as_json, cell))}]"
    if isinstance(cell, dict):
        pairs = (f"{_encode(as_text(key))}: {as_json(value)}" for key, value in cell.items())
        return f"{{{', '.join(pairs)}}}"
    return _encode(cell)


_encode = json.JSONEncoder(ensure_ascii=False, default=as_text).encode


def loses_digits(cell: Any) -> bool:
    """Whether a number was typed with more than a float holds, so that only text keeps it."""
    if not isinstance(cell, TypedNumber):
        return False
    digits = cell.text.lower().partition("e")[0].replace(".", "").strip("-0")
    return len(digits) > 17 or math.isinf(cell) or (bool(digits) and cell == 0)


def _is_nested(cell: Any) -> bool:
    return isinstance(cell[0] if isinstance(cell, list) and cell else cell, dict)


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
