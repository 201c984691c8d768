"""Write a table in the format that a file name asks for, completely or not at all."""

import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, TextIO

from tnb.core.atomic import atomic_path, naming_failures
from tnb.core.errors import InputError
from tnb.core.messages import Message, Option
from tnb.core.wording import plural, printable
from tnb.io.cells import as_text
from tnb.io.formats import excel
from tnb.io.formats.extras import import_extra
from tnb.io.formats.json_lines import write_json
from tnb.io.formats.parquet import write_parquet
from tnb.io.formats.references import write_ris
from tnb.io.table import Table

_SEPARATORS = {".csv": ",", ".tsv": "\t", ".tab": "\t"}
_SUFFIXES = (*_SEPARATORS, ".jsonl", ".ndjson", ".json", ".xlsx", ".parquet", ".pq", ".ris")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_HARMLESS = re.compile(r"[-+]?[\d.,]*([eE][-+]?\d+)?%?\s*")


def check_table_format(target: Path) -> None:
    """Refuse a file name that asks for no format, or for one whose extra is not installed."""
    suffix = target.suffix.lower()
    if suffix not in _SUFFIXES:
        raise InputError(
            f"Cannot tell a format from the name {target}. "
            "End it in .csv, .tsv, .jsonl, .json, .xlsx, .parquet or .ris."
        )
    if suffix == ".xlsx":
        import_extra("openpyxl")
    elif suffix in (".parquet", ".pq"):
        import_extra("pyarrow")


def write_table(table: Table, target: Path | TextIO, escape_formulas: bool = False) -> list[str]:
    """Write to a file that `check_output` passed, or as CSV to a stream. Returns notes."""
    if not isinstance(target, Path):
        name = "standard output" if target is sys.stdout else getattr(target, "name", "the output")
        with naming_failures(name):
            return _write_delimited(target, table, ",", escape_formulas)
    suffix = target.suffix.lower()
    rows = zip(*table.columns, strict=True)
    with atomic_path(target) as scratch:
        if suffix == ".xlsx":
            excel.check_fits(table)
            excel.write_excel(scratch, table.names, rows)
            return []
        names, notes = distinct_names(table.names)
        if suffix in (".parquet", ".pq"):
            return notes + write_parquet(scratch, names, table)
        with scratch.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
            if suffix in _SEPARATORS:
                return _write_delimited(file, table, _SEPARATORS[suffix], escape_formulas)
            if suffix == ".ris":
                write_ris(file, names, table)
            else:
                write_json(file, names, rows, as_array=suffix == ".json")
            return notes


def _write_delimited(file: TextIO, table: Table, separator: str, escape: bool) -> list[str]:
    formulas = 0

    # The csv module copies a text character by character, which is ten times slower.
    def fields(cells: Sequence[Any]) -> Iterator[str]:
        nonlocal formulas
        for text in map(as_text, cells):
            if text.startswith(_FORMULA_STARTS) and not _HARMLESS.fullmatch(text):
                formulas += 1
                text = "'" + text if escape else text
            if '"' in text or separator in text or "\n" in text or "\r" in text:
                text = '"' + text.replace('"', '""') + '"'
            yield text

    show = printable if file.isatty() else str
    file.write(show(separator.join(fields(table.names))) + "\n")
    for row in zip(*map(fields, table.columns), strict=True):
        file.write(show(separator.join(row)) + "\n")
    file.flush()
    if not formulas:
        return []
    count = plural(formulas, "cell")
    if escape:
        return [f"Put ' before {count} that a spreadsheet would run as a formula."]
    risk = f"A spreadsheet may run {count} as a formula (starting with =, +, - or @). "
    return [Message(risk, "Pass ", Option("escape_formulas", True), ", or write .xlsx.")]


def distinct_names(names: list[str]) -> tuple[list[str], list[str]]:
    """Names for formats that cannot repeat one, and a note for each that had to change."""
    taken: dict[str, None] = {}
    notes = []
    for number, name in enumerate(names, 1):
        new = name
        while new in taken or (new != name and new in names):
            new += f"_{number}"
        if new != name:
            notes.append(f"Wrote the repeated column {name!r} as {new!r}.")
        taken[new] = None
    return list(taken), notes
