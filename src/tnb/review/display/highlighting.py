"""The words of a text as its reader sees them, matched with the terms that a model counts."""

from functools import lru_cache

import regex

from tnb.features.terms import make_term_reader, spaced_terms
from tnb.features.words import UNSPACED_SCRIPTS, WordOptions, commonest_word_of_terms

# A run of characters in a script without spaces, such as Chinese.
_UNSPACED_RUN = regex.compile(f"[{UNSPACED_SCRIPTS}]+")
_WORD = regex.compile(rf"[[\p{{L}}\p{{N}}\p{{M}}]--[{UNSPACED_SCRIPTS}]]+", regex.VERSION1)
_WORDS_CACHED = 50_000


class Highlighter:
    """Finds keywords in a text by their stems, and spells terms as the text does."""

    def __init__(self, word_options: WordOptions) -> None:
        self._language = word_options["language"]
        self._term_of = make_term_reader(self._language, True, word_options["stop_words"])
        self._cached_terms_in = lru_cache(_WORDS_CACHED)(self._terms_in)

    def spellings(self, text: str) -> dict[str, str]:
        """Return a dict from each term (stem) of a text to its commonest word in that text."""
        return commonest_word_of_terms(spaced_terms(text, self._language).split(), self._term_of)

    def keyword_spans(self, text: str, keywords: str) -> list[tuple[int, int]]:
        """Return sorted (start, end) offsets of a text's words that share a stem with a keyword.

        Function words are not marked. Keywords in a script without spaces are matched exactly.
        """
        # Function words and signs have terms too, which start with no letter or digit.
        wanted = {term for term in self._cached_terms_in(keywords) if term[:1].isalnum()}
        if not wanted:
            return []
        matches = [word for word in _WORD.finditer(text) if wanted & self._cached_terms_in(word[0])]
        unspaced_keywords = _UNSPACED_RUN.findall(keywords)
        if unspaced_keywords:
            matches += regex.finditer(r"\L<keywords>", text, keywords=unspaced_keywords)
        return sorted(match.span() for match in matches)

    def _terms_in(self, text: str) -> set[str]:
        """Return the set of terms that a model would count in a text."""
        return set(self.spellings(text))
