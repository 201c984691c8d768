"""Documents in, counts out. These need no scikit-learn, which takes a second to load."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Self

import numpy as np
import Stemmer

from tnb.core.errors import InputError
from tnb.features.terms import count_terms, spaced_terms, term_reader
from tnb.features.words import count_words, known_language, spellings, tokenize, word_reader
from tnb.models.labels import is_missing


class WordCounter:
    """The work of `TextVectorizer`, which describes the parameters."""

    _count, _reader = staticmethod(count_words), staticmethod(word_reader)
    _UNCOUNTED = "stop words, digits, single letters"

    def __init__(
        self, language: str = "english", stem: bool = True, stop_words: bool | list[str] = True
    ) -> None:
        self.language = language
        self.stem = stem
        self.stop_words = stop_words

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {"language": self.language, "stem": self.stem, "stop_words": self.stop_words}

    def fit(self, X: Iterable[Any], y: Any = None) -> Self:
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Iterable[Any], y: Any = None) -> Any:
        counts, terms = self._count(documents_of(X), **self.get_params())
        if not terms:
            only = f"only {self._UNCOUNTED} or nothing at all"
            raise InputError(f"The documents hold no word to count: {only}.")
        self.terms_, self.stemmer_version_ = terms, Stemmer.version()
        return counts.to_csr()

    def transform(self, X: Iterable[Any]) -> Any:
        return self._counted(X)

    def _counted(self, X: Iterable[Any]) -> Any:
        if note := self.stemmer_note():
            warnings.warn(note, stacklevel=3)
        return self._count(documents_of(X), vocabulary=self.terms_, **self.get_params())[0].to_csr()

    def speller(self) -> Callable[[Iterable[str]], dict[str, str]]:
        """A function from texts to each term's commonest word: "delivery" for "deliveri"."""
        term_of = self._reader(**self.get_params())

        def spell(texts: Iterable[str]) -> dict[str, str]:
            return spellings((word for text in texts for word in self._words(text)), term_of)

        return spell

    def _words(self, text: str) -> list[bytes]:
        return tokenize(text)

    def stemmer_note(self) -> str:
        """What to tell the user if words may now get other stems than they got in the fit."""
        then, now = getattr(self, "stemmer_version_", None), Stemmer.version()
        if then in (None, now) or not self.stem or str(self.language).lower() == "none":
            return ""
        return (
            f"The words were stemmed by PyStemmer {then}, and this is {now}, so some may not be "
            f"recognised. Train again, or install PyStemmer {then}."
        )


class TermVectorizer(WordCounter):
    """The terms of `TextClassifier`: numbers, emoji and "not" count too, and first words more.

    >>> TermVectorizer().fit(["<b>IL-6</b> isn't rising"]).terms_
    [' is', '6', 'il', 'not', 'not_rise', 'rise']
    """

    _count, _reader = staticmethod(count_terms), staticmethod(term_reader)
    _UNCOUNTED = "stop words, punctuation"

    def _words(self, text: str) -> list[bytes]:
        return spaced_terms(text, known_language(self.language)).split()


def documents_of(X: Iterable[Any]) -> Iterator[str]:
    if isinstance(X, str | bytes):
        raise InputError("Expected a list of documents but got one string: pass [text].")
    if len(getattr(X, "shape", ())) == 2:
        for row, cells in enumerate(np.asarray(X, dtype=object)):
            yield "\n".join(_text(cell, row) for cell in cells)
    else:
        for row, cell in enumerate(X):
            yield _text(cell, row)


def _text(cell: Any, row: int) -> str:
    if isinstance(cell, str):
        return cell
    if is_missing(cell):
        return ""
    raise InputError(f"Row {row} holds {type(cell).__name__}, not text.")
