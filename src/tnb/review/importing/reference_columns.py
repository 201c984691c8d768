"""The columns in which literature databases put the details of a reference."""

import re
from urllib.parse import unquote

from tnb.io.cells import fold_text
from tnb.io.table import Table

# The names of each detail's column, the usual one first.
COLUMN_NAMES = {
    "title": ("title", "article title", "primary title", "document title"),
    "authors": ("authors", "author", "first authors"),
    "year": ("year", "publication year"),
    "journal": ("journal", "source title", "publication title"),
    "doi": ("doi",),
    "url": ("url", "link"),
}
_DOI = re.compile(r"10\.\d{4,9}/\S*[^\s.,;]")


def find_reference_columns(table: Table) -> dict[str, int]:
    """Return a dict from each detail that a table has, such as "title", to its column's position.

    Columns are recognised by the names in `COLUMN_NAMES`, in any letter case.
    """
    column_of = {
        fold_text(name.replace("_", " ")): column for column, name in enumerate(table.names)
    }
    columns = {}
    for detail, names in COLUMN_NAMES.items():
        matches = [column_of[name] for name in names if name in column_of]
        if matches:
            columns[detail] = matches[0]
    return columns


def extract_doi(cell: str) -> str:
    """Return the bare DOI in a cell, which may hold it as a link, or "" if there is none."""
    match = _DOI.search(unquote(cell))
    return match[0] if match else ""
