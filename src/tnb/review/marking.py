"""The words of a text as its reader sees them, matched with the terms that a model counts."""

from functools import lru_cache
from typing import Any

import regex

from tnb.features.terms import spaced_terms, term_reader
from tnb.features.words import UNSPACED, spellings

_UNSPACED = regex.compile(f"[{UNSPACED}]+")
_WORD = regex.compile(rf"[[\p{{L}}\p{{N}}\p{{M}}]--[{UNSPACED}]]+", regex.VERSION1)


class Marker:
    def __init__(self, word_options: dict[str, Any]) -> None:
        self._language = word_options["language"]
        self._term_of = term_reader(self._language, True, word_options["stop_words"])
        self._terms_of = lru_cache(50_000)(lambda word: set(self.spellings(word)))

    def spellings(self, text: str) -> dict[str, str]:
        return spellings(spaced_terms(text, self._language).split(), self._term_of)

    def marks(self, text: str, keywords: str) -> list[tuple[int, int]]:
        """Where the keywords stand in the text, in any form that has their stem."""
        wanted = {term for term in self._terms_of(keywords) if term[:1].isalnum()}
        if not wanted:
            return []
        found = [word for word in _WORD.finditer(text) if wanted & self._terms_of(word[0])]
        if runs := _UNSPACED.findall(keywords):
            found += regex.finditer(r"\L<runs>", text, runs=runs)
        return sorted(match.span() for match in found)
