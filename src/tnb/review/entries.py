"""A row as its reader sees it. Other columns stay out of sight, since one may hold the answer."""

import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from tnb.features.placeholders import is_placeholder
from tnb.io.table import Table, as_text, fold
from tnb.review.duplicates import doi_in
from tnb.review.journal import Journal

# As literature databases name them, the usual name first.
DETAILS = {
    "title": ("title", "article title", "primary title", "document title"),
    "authors": ("authors", "author", "first authors"),
    "year": ("year", "publication year"),
    "journal": ("journal", "source title", "publication title"),
    "doi": ("doi",),
    "url": ("url", "link"),
}
_WEB_ADDRESS = re.compile(r"(?i)https?://[^\s/\\]\S*")


@dataclass(frozen=True)
class Entry:
    row: int
    file: str
    number: int  # in the file, as a spreadsheet shows it
    title: str
    authors: str
    year: str
    journal: str
    doi: str
    link: str  # always http or https
    texts: list[tuple[str, str]]  # each other column of text that is not blank, after its name
    label: str | None
    skipped: bool
    decided_at: str | None
    chosen_by: str | None
    note: str
    duplicate_of: int | None
    awaits_audit: bool  # it is in the random sample, and has no label yet


def detail_columns(table: Table) -> dict[str, int]:
    column_of = {fold(name.replace("_", " ")): at for at, name in enumerate(table.names)}
    found = {key: [column_of[n] for n in names if n in column_of] for key, names in DETAILS.items()}
    return {key: columns[0] for key, columns in found.items() if columns}


def entry_of(journal: Journal, row: int) -> Entry:
    state, (batch, place) = journal.log.state, journal.rows.locate(row)
    table = journal.rows.batches[batch]
    columns = detail_columns(table)

    def cell(column: int) -> str:
        value = table.columns[column][place]
        text = "; ".join(map(as_text, value)) if isinstance(value, list) else as_text(value)
        return "" if is_placeholder(text) else text.strip()

    details = dict.fromkeys(DETAILS, "") | {key: cell(at) for key, at in columns.items()}
    others = [at for at in journal.rows.text_columns[batch] if at not in columns.values()]
    twin = None if row in state.separated else journal.rows.duplicates.get(row)
    shown = twin.of if twin else row
    made = state.labels.get(shown) or state.skipped.get(shown)
    doi = doi_in(details["doi"])
    return Entry(
        row=row,
        file=Path(table.origin(place)).name,
        number=int(table.row_numbers[place]),
        title=details["title"],
        authors=details["authors"],
        year=details["year"].removesuffix(".0"),
        journal=details["journal"],
        doi=doi or details["doi"],
        link=_link(doi, details["url"]),
        texts=[(table.names[at], cell(at)) for at in others if cell(at)],
        label=made.value if made else None,
        skipped=shown in state.skipped,
        decided_at=made.time if made else None,
        chosen_by=made.chosen_by if made else journal.offers.chosen_by(shown),
        note=state.notes.get(row, ""),
        duplicate_of=twin.of if twin else None,
        awaits_audit=shown in state.awaited(),
    )


def _link(doi: str, url: str) -> str:
    if doi:
        return f"https://doi.org/{quote(doi, errors='replace')}"
    return url if _WEB_ADDRESS.fullmatch(url) else ""
