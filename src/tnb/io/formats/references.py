"""References from a literature database as a table, and a table as RIS.

A column that RIS has no tag for is written as a keyword or a note: "tnb COLUMN: VALUE".
"""

import re
from collections import defaultdict
from typing import Any, TextIO
from urllib.parse import unquote

from rispy import TAG_KEY_MAPPING

from tnb.core.errors import InputError
from tnb.core.wording import plural
from tnb.io import limits
from tnb.io.cells import as_text, fold, is_blank
from tnb.io.formats import ris
from tnb.io.formats.encodings import TextFile
from tnb.io.table import DEFAULT_LABEL, PREDICTED, NoRowsError, Table

TEXT = ["title", "abstract"]
# Where databases put each field, the usual place first.
_TAGS = {
    "title": ("TI", "T1", "CT", "BT", "ST", "TT"),
    "abstract": ("AB", "N2"),
    "authors": ("AU", "A1"),
    "year": ("PY", "Y1", "DA"),
    "doi": ("DO", "DI", "M3", "L3", "UR", "L2", "LK"),
    "journal": ("T2", "JF", "JO", "JA", "J2"),
    "keywords": ("KW",),
}
COLUMNS = [*_TAGS, DEFAULT_LABEL]
ADDED_TO = ("keywords", "notes", "research_notes")  # where a reference manager puts typing
DERIVED = {*_TAGS, "type_of_reference"} - {*ADDED_TO}  # may be filled from other columns
_WITHIN = {
    "year": re.compile(r"\d{4}"),
    "doi": re.compile(r"(?<![\w=])10\.\d{4,9}/[^\s?#]*[^\s?#;]"),
}
_OTHER_NAMES = {tag: name for tag, name in TAG_KEY_MAPPING.items() if name not in COLUMNS}
_TAG_OF = {name: tags[0] for name, tags in _TAGS.items()}
_TAG_OF |= {name: tag for tag, name in _OTHER_NAMES.items() if tag not in ("ER", "UK")}
_OURS = re.compile(r"(?:<p>)?tnb (.*?): (.*?)(?:</p>)?")
_TYPED_LABEL = re.compile(r"(?i)(?:^|[;,]|<p>) *tnb[ _-]*label *: *([^;<]*)(?:</p>)?")
_LINE_BREAKS = re.compile(r"[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]+")


def read_references(file: TextFile) -> Table:
    rows, references, unsound = [], [], []
    names = dict.fromkeys(COLUMNS)
    notes: list[str] = []
    for number, record in enumerate(ris.records(file, notes), 1):
        lines, added = _without_ours(record.lines)
        cells: dict[str, Any] = _cells(lines)
        for name, values in added.items():
            cells[name] = _one_cell(cells.get(name), *values)
        rows.append(cells)
        references.append(lines)
        unsound += [number] * (not record.is_sound)
        names |= dict.fromkeys(cells)
        limits.check_shape(file.source, len(names), number)
    if not rows:
        error = NoRowsError if not "".join(file.lines()).strip() else InputError
        raise error(f"{file.source} holds no record. One starts with 'TY  - ' or 'PMID- '.")
    if unsound:
        notes.append(
            f"Read {plural(len(unsound), 'record')} that may be cut short or run into the next, "
            f"from row {unsound[0]}. Check that the export is complete."
        )
    if "LB" in names and not _are_citation_keys([row["LB"] for row in rows if "LB" in row]):
        del names["LB"]
        for row in rows:
            row[DEFAULT_LABEL] = _one_cell(row.get("LB"), row.get(DEFAULT_LABEL))
    columns: list[Any] = [[row.get(name, "") for row in rows] for name in names]
    numbers = range(1, len(rows) + 1)
    return Table(file.source, list(names), columns, numbers, notes[:5], references=references)


def write_ris(file: TextIO, names: list[str], table: Table) -> None:
    for row, cells in enumerate(zip(*table.columns, strict=True)):
        lines = list(table.references[row] or ()) if table.references else []
        recorded = _cells(lines) if lines else {}
        if "LB" in recorded:
            recorded[DEFAULT_LABEL] = recorded["LB"]
        for name, cell in zip(names, cells, strict=True):
            if not is_blank(cell) and cell not in (recorded.get(name), recorded.get(fold(name))):
                lines += _as_lines(name, cell, by_tag=not recorded)
        kind = next((line for line in lines if line.startswith("TY  -")), "TY  - JOUR")
        file.write("\n".join([kind, *(line for line in lines if line != kind), "ER  - \n\n"]))


def _one_cell(*values: Any) -> Any:
    found = [value for at, value in enumerate(values) if value and value not in values[:at]]
    return found if len(found) > 1 else found[0] if found else ""


def _are_citation_keys(values: list[str]) -> bool:
    """The field for labels also serves for keys such as Name2010, and for record numbers."""
    numbered = sum(bool(re.search(r"\d\d", value)) for value in values)
    return 2 * numbered > len(values) and len(set(values)) > 0.9 * len(values)


def _cells(lines: list[str]) -> dict[str, str]:
    fields, cells = ris.fields_of(lines), {}
    for name, tags in _TAGS.items():
        for tag in filter(fields.__contains__, tags):
            whole = (" " if name in TEXT else "; ").join(fields[tag])
            plain = unquote(whole) if whole.startswith("http") else whole
            found = _WITHIN[name].search(plain) if name in _WITHIN else None
            if found or name not in _WITHIN or tag == tags[0]:
                cells[name] = found[0] if found else whole
                if cells[name] == whole:
                    del fields[tag]
                break
    return cells | {_OTHER_NAMES.get(tag, tag): "; ".join(rest) for tag, rest in fields.items()}


def _without_ours(lines: list[str]) -> tuple[list[str], dict[str, list[str]]]:
    """The record as its database wrote it, and the columns that were added to it."""
    kept, added, tag, owed = [], defaultdict(list), "", ""
    for line in lines:
        if is_tagged := line[2:6] == "  - ":
            tag, owed = line[:6], ""
        text = line[6 * is_tagged :]
        if tag in ("KW  - ", "N1  - "):
            if ours := _OURS.fullmatch(text):
                name = DEFAULT_LABEL if fold(ours[1]) == DEFAULT_LABEL else ours[1]
                added[name].append(ours[2])
            elif typed := _TYPED_LABEL.findall(text):
                added[DEFAULT_LABEL] += map(str.strip, typed)
            rest = "" if ours else _TYPED_LABEL.sub("", text).lstrip(";, " * bool(typed))
            if text and not rest:
                owed = tag if is_tagged else owed  # EndNote tags only the first of its keywords
                continue
            line = line.removesuffix(text) + rest
        kept.append(owed + line)
        owed = ""
    return kept, added


def _as_lines(name: str, cell: Any, by_tag: bool) -> list[str]:
    # After a line break, the rest of a text could pass for a tag.
    name, value = (_LINE_BREAKS.sub(" ", text).strip() for text in (name, as_text(cell)))
    tag = _TAG_OF.get(fold(name)) if by_tag else None
    if tag is None:
        decides = fold(name) in (DEFAULT_LABEL, PREDICTED)
        return [f"{'KW' if decides else 'N1'}  - tnb {name}: {value}"]
    return [f"{tag}  - {part}" for part in (value.split("; ") if tag in ("AU", "KW") else [value])]
