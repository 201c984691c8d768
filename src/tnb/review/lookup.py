"""Find rows by what their reader sees of them. A query is plain words, and never a pattern."""

import re
import unicodedata
from collections.abc import Iterable

from tnb.io.table import as_text
from tnb.review.entries import detail_columns
from tnb.review.journal import Journal

_PHRASE_OR_WORD = re.compile(r'["“”„]([^"“”„]+)["“”]|([^\s"“”„]+)')
# Accents, the vowel signs of Hebrew and Arabic, and soft hyphens.
_OPTIONAL = re.compile("[\u0300-\u036f\u0591-\u05bd\u064b-\u065f\xad]")


class Lookup:
    def __init__(self) -> None:
        self._titles: list[str] = []
        self._wholes: list[str] = []
        self._n_batches = 0

    def matching(self, journal: Journal, query: str, rows: Iterable[int]) -> list[int]:
        """Those of the rows that have every word, in their order."""
        notes, found = journal.log.state.notes, list(rows)
        for word in map(_plain, query_words(query)):
            self._catch_up(journal)
            noted = {row for row, note in notes.items() if word in _plain(note)}
            found = [row for row in found if word in self._wholes[row] or row in noted]
        return found

    def titles_first(self, query: str, rows: list[int]) -> list[int]:
        words = list(map(_plain, query_words(query)))
        return sorted(rows, key=lambda row: -sum(word in self._titles[row] for word in words))

    def _catch_up(self, journal: Journal) -> None:
        for table in journal.rows.batches[self._n_batches :]:
            columns, texts = detail_columns(table), journal.rows.texts[len(self._wholes) :]
            titles = table.columns[columns["title"]] if "title" in columns else [""] * len(table)
            self._titles += map(_plain, map(as_text, titles))
            details = (table.columns[at] for at in columns.values())
            parts = zip(texts[: len(table)], *details, strict=True)
            self._wholes += (_plain(" | ".join(map(as_text, cells))) for cells in parts)
            self._n_batches += 1


def query_words(query: str) -> list[str]:
    """Quotes make one word of several."""
    return list(dict.fromkeys(phrase or word for phrase, word in _PHRASE_OR_WORD.findall(query)))


def _plain(text: str) -> str:
    if not text.isascii():
        text = _OPTIONAL.sub("", unicodedata.normalize("NFKD", text)).replace("’", "'")
    return " ".join(text.casefold().split())
