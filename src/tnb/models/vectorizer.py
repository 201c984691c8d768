"""TextVectorizer: documents in, word counts out."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Self

import numpy as np
import Stemmer
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from tnb.errors import InputError
from tnb.features.terms import count_terms, spaced_terms, term_reader
from tnb.features.words import count_words, known_language, spellings, tokenize, word_reader
from tnb.models.labels import is_missing


class TextVectorizer(TransformerMixin, BaseEstimator, auto_wrap_output_keys=None):  # type: ignore[call-arg]
    """Count the lower-case words of two letters or more in each document.

    Scripts without spaces, such as Chinese and Thai, are counted as characters and their pairs.
    A missing document is an empty one, and the columns of a data frame are joined.

    Parameters
    ----------
    language : a Snowball language such as "french", or "none". English gets Porter stems.
    stem : whether to reduce words to their stems.
    stop_words : True for the language's list, False for none, or your own words.

    Attributes
    ----------
    terms_ : the term of each column, in sorted order.
    stemmer_version_ : the version of PyStemmer that made them. Under another, `transform` warns.

    >>> TextVectorizer().fit(["The harvests failed", "a good harvest"]).terms_
    ['fail', 'good', 'harvest']
    """

    _count, _reader = staticmethod(count_words), staticmethod(word_reader)
    _UNCOUNTED = "stop words, digits, single letters"

    def __init__(
        self, language: str = "english", stem: bool = True, stop_words: bool | list[str] = True
    ) -> None:
        self.language = language
        self.stem = stem
        self.stop_words = stop_words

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
        check_is_fitted(self)
        if note := self.stemmer_note():
            warnings.warn(note, stacklevel=2)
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

    def set_output(self, *, transform: str | None = None) -> Self:
        """The counts are sparse, so only "default" can be chosen."""
        if transform not in (None, "default"):
            raise InputError(f"TextVectorizer gives sparse counts, which {transform} cannot hold.")
        return self

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        check_is_fitted(self)
        return np.array(self.terms_, dtype=object)

    @property
    def vocabulary_(self) -> dict[str, int]:
        """Each term's column."""
        return {term: column for column, term in enumerate(self.terms_)}

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.two_d_array = False
        return tags


class TermVectorizer(TextVectorizer):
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
