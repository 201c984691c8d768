"""Open any supported input as a table."""

import bz2
import gc
import gzip
import lzma
import re
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import Any

from tnb.core.atomic import naming_failures
from tnb.core.errors import InputError, near_names
from tnb.io import limits
from tnb.io.formats.delimited import read_delimited
from tnb.io.formats.encodings import TextFile, assumption_note, open_text
from tnb.io.formats.excel import read_excel
from tnb.io.formats.folders import read_folder
from tnb.io.formats.json_lines import read_json
from tnb.io.formats.parquet import read_parquet
from tnb.io.formats.references import read_references
from tnb.io.table import NoRowsError, ReadOptions, Table

STANDARD_INPUT = "-"
_COMPRESSED: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
REFERENCE_SUFFIXES = (".ris", ".nbib")
# A record may follow a short heading. In a table that quotes one, a quote comes first.
_RECORD = re.compile(r'([^"\t\n]*\n|Content.*\n){0,12}?[ \t]*(TY\s+[-–]\s+[A-Za-z]+ *\n|PMID- \d)')
_FOREIGN = {
    **dict.fromkeys((".rds", ".rdata"), "an R"),
    **dict.fromkeys((".feather", ".arrow"), "an Arrow"),
    **dict.fromkeys((".sqlite", ".db"), "a database"),
    **dict.fromkeys((".pkl", ".pickle", ".npy", ".npz"), "a Python"),
    **{".sav": "an SPSS", ".dta": "a Stata", ".sas7bdat": "a SAS", ".docx": "a Word"},
}
_OPENINGS = {
    r"```": "starts with a code fence (```). Remove the fence lines",
    r"(%.*\n\s*)*@relation\s": "is in Weka's format, ARFF. Save it as CSV",
    r"(%.*\n\s*)*@\w+\s*\{": "is BibTeX. Export the references as RIS",
    r"%0 \w": "is in EndNote's tagged format. Export the references as RIS",
    r"FN .*\nVR \d": "is Web of Science's plain text. Export the references as RIS or with tabs",
    r"<(\?xml|!doctype|html)": "is XML or HTML. Export it as CSV, or references as RIS",
}


def read_table(data: Any, options: ReadOptions) -> Table:
    """Read a data frame or a path: a file, a folder, or "-" for standard input."""
    # Millions of new rows set off the cycle collector again and again, and hold no cycle.
    collecting = gc.isenabled()
    gc.disable()
    try:
        if isinstance(data, Path):
            table = _read_path(data, options)
        else:  # pandas is slow to load, and files do not need it
            table = import_module("tnb.io.formats.frames").read_frame(data)
    finally:
        if collecting:
            gc.enable()
    if table.separator is None:  # the CSV parser has checked its fields already
        _check_fields(table)
    return table


def _format_suffix(path: Path) -> str:
    return (Path(path.stem) if path.suffix.lower() in _COMPRESSED else path).suffix.lower()


def holds_references(path: Path, encoding: str | None) -> bool:
    """PubMed and some other databases end their exports in .txt."""
    if _format_suffix(path) != ".txt" or not path.is_file():
        return _format_suffix(path) in REFERENCE_SUFFIXES
    with _plain_file(path, str(path)) as plain:
        limits.check_size(str(path), plain.stat().st_size)
        return bool(_RECORD.match(_head(open_text(plain, str(path), encoding))))


def missing_file_error(path: Path) -> InputError:
    siblings = [other.name for other in path.parent.glob("[!.]*")]
    offer = near_names(path.name, siblings)
    return InputError(f"{path} does not exist." + (f" {offer}" if offer.endswith("?") else ""))


def _read_path(path: Path, options: ReadOptions) -> Table:
    if path.is_dir():
        return read_folder(path, options)
    if str(path) != STANDARD_INPUT and not path.exists():
        raise missing_file_error(path)
    source = "standard input" if str(path) == STANDARD_INPUT else str(path)
    suffix = _format_suffix(path)
    with _plain_file(path, source) as plain:
        limits.check_size(source, plain.stat().st_size)
        with plain.open("rb") as file:
            start = file.read(16)
        if not start:
            raise NoRowsError(f"{source} is empty.")
        if suffix in (".ods", ".numbers", ".xlsb") or start.startswith(b"\xd0\xcf\x11\xe0"):
            raise InputError(
                f"{source} is in an old, encrypted or foreign spreadsheet format. "
                "Save it as .xlsx or CSV."
            )
        if suffix == ".zip":
            raise InputError(f"{source} is an archive. Unpack it, and name the file or folder.")
        if suffix in (".xlsx", ".xlsm") or (start.startswith(b"PK\3\4") and suffix not in _FOREIGN):
            return read_excel(plain, source, options)
        if suffix in (".parquet", ".pq") or start.startswith(b"PAR1\x15"):
            return read_parquet(plain, source)
        if suffix in _FOREIGN:
            raise InputError(f"{source} is {_FOREIGN[suffix]} file. Export its table as CSV.")
        text = open_text(plain, source, options.encoding)
        table = _read_text(text, suffix, options)
        if text.assumed:
            table.notes.insert(0, assumption_note(source))
        return table


def _head(file: TextFile) -> str:
    return "".join(line[:200] for line in islice(file.lines(None), 200)).lstrip()


def _read_text(file: TextFile, suffix: str, options: ReadOptions) -> Table:
    head = _head(file)
    if suffix in (".jsonl", ".ndjson", ".json") or re.match(r'(\[\s*)?\{\s*"', head):
        return read_json(file, options)
    if _RECORD.match(head):
        return read_references(file)
    for opening, what in _OPENINGS.items():
        if re.match(opening, head, re.IGNORECASE):
            raise InputError(f"{file.source} {what}.")
    if suffix in REFERENCE_SUFFIXES:
        return read_references(file)
    return read_delimited(file, suffix, options)


@contextmanager
def _plain_file(path: Path, source: str) -> Iterator[Path]:
    """The file itself, or a temporary copy if it is compressed or can be read only once."""
    opener = _COMPRESSED.get(path.suffix.lower())
    piped = str(path) == STANDARD_INPUT
    if opener is None and not piped and path.is_file():
        yield path
        return
    with ExitStack() as stack:
        copy = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "input"
        stream = sys.stdin.buffer if piped else stack.enter_context((opener or open)(path, "rb"))
        with naming_failures(copy), copy.open("wb") as file:
            while chunk := _next_chunk(stream, source):
                file.write(chunk)
                limits.check_size(source, file.tell())
        yield copy


def _next_chunk(stream: Any, source: str) -> bytes:
    try:
        return bytes(stream.read(1 << 20))
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        raise InputError(f"{source} is damaged or cut short: {error}") from None


def _check_fields(table: Table) -> None:
    most = limits.FIELD_CHARACTERS
    for column, cells in enumerate(table.columns):
        for row, cell in enumerate(cells):
            if type(cell) is str and len(cell) > most:
                raise limits.long_field_error(table.place(row, column))
