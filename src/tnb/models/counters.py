"""Count the words of texts without scikit-learn, which takes a second to load."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Self

import numpy as np
import Stemmer
from scipy import sparse

from tnb.core.arrays import SparseRows
from tnb.core.errors import InputError
from tnb.features.terms import count_terms, make_term_reader, spaced_terms
from tnb.features.words import (
    NO_LANGUAGE,
    commonest_word_of_terms,
    count_words,
    known_language,
    make_word_reader,
    tokenize,
)
from tnb.models.labels import is_null

# Documents as a user gives them: strings and missing values, or a data frame or array of those.
Texts = Iterable[object]


class WordCounter:
    """Learns a vocabulary of stemmed words from texts, and counts them in any text.

    This does the work of `TextVectorizer`, which describes the parameters and fitted attributes.
    A *word* is spelt as in the text, and a *term* is what it is counted as, usually its stem.
    """

    # What a text may hold and still have nothing to count, in the words of the error.
    _NOT_COUNTED = "stop words, digits, single letters"

    def __init__(
        self, language: str = "english", stem: bool = True, stop_words: bool | list[str] = True
    ) -> None:
        self.language = language
        self.stem = stem
        self.stop_words = stop_words

    def get_params(self, deep: bool = True) -> dict[str, object]:
        """Return the constructor's arguments by name, which a saved model records."""
        return {"language": self.language, "stem": self.stem, "stop_words": self.stop_words}

    def fit(self, X: Texts, y: object = None) -> Self:
        """Learn the vocabulary of the texts.

        Parameters
        ----------
        X : iterable of n_samples str, or data frame of shape (n_samples, n_columns)
            The texts. A missing one counts as empty, and a row's columns are joined.
        y : object, default=None
            Ignored. A pipeline passes it.

        Returns
        -------
        self : object
            The fitted vectorizer.
        """
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Texts, y: object = None) -> sparse.csr_matrix:
        """Learn the vocabulary of the texts, and return their counts as texts by terms.

        Texts that hold no word to count at all are refused.
        """
        counts, terms = self._count(iter_texts(X), vocabulary=None)
        if not terms:
            raise InputError(
                f"The documents hold no word to count: only {self._NOT_COUNTED} or nothing at all."
            )
        self.terms_ = terms
        self.stemmer_version_ = Stemmer.version()
        return counts.to_csr()

    def transform(self, X: Texts) -> sparse.csr_matrix:
        """Return the counts of the learnt terms in the texts, as texts by terms."""
        return self._count_learnt_terms(X)

    def make_speller(self) -> Callable[[Iterable[str]], dict[str, str]]:
        """Return a function from some texts to a dict of each term's commonest spelling in them.

        Terms are stems, which read badly: it maps "deliveri" to "delivery".
        """
        term_of = self._make_term_reader()

        def spell(texts: Iterable[str]) -> dict[str, str]:
            """Return each term's commonest word in the texts."""
            words = (word for text in texts for word in self._split(text))
            return commonest_word_of_terms(words, term_of)

        return spell

    def stemmer_version_warning(self) -> str:
        """Return a warning if another version of the stemmer made the terms, or else ""."""
        fitted_version = getattr(self, "stemmer_version_", None)
        installed_version = Stemmer.version()
        uses_stemmer = self.stem and str(self.language).lower() != NO_LANGUAGE
        if not uses_stemmer or fitted_version in (None, installed_version):
            return ""
        return (
            f"The words were stemmed by PyStemmer {fitted_version}, and this is "
            f"{installed_version}, so some may not be recognised. Train again, or install "
            f"PyStemmer {fitted_version}."
        )

    def _count_learnt_terms(self, X: Texts) -> sparse.csr_matrix:
        """Return the counts of `terms_` as texts by terms, warning of a changed stemmer."""
        note = self.stemmer_version_warning()
        if note:
            warnings.warn(note, stacklevel=3)
        counts, _ = self._count(iter_texts(X), vocabulary=self.terms_)
        return counts.to_csr()

    def _count(
        self, texts: Iterable[str], vocabulary: Sequence[str] | None
    ) -> tuple[SparseRows, list[str]]:
        """Return the texts' word counts, and each column's term.

        Only the terms of `vocabulary` are counted, or every term if that is None.
        """
        return count_words(
            texts,
            language=self.language,
            stem=self.stem,
            stop_words=self.stop_words,
            vocabulary=vocabulary,
        )

    def _split(self, text: str) -> list[bytes]:
        """Return the words of a text in UTF-8, before they are stemmed or dropped."""
        return tokenize(text)

    def _make_term_reader(self) -> Callable[[bytes], str]:
        """Return a function from a word to its term, which is empty if it is not counted."""
        return make_word_reader(self.language, self.stem, self.stop_words)


class TermVectorizer(WordCounter):
    """Counts the terms that `TextClassifier` learns from, whose parameters it shares.

    Unlike in `WordCounter`, numbers, emoji and "not" count too, and a text's first words count
    more. The term of a function word starts with a space.

    >>> TermVectorizer().fit(["<b>IL-6</b> isn't rising"]).terms_
    [' is', '6', 'il', 'not', 'not_rise', 'rise']
    """

    _NOT_COUNTED = "stop words, punctuation"

    def _count(
        self, texts: Iterable[str], vocabulary: Sequence[str] | None
    ) -> tuple[SparseRows, list[str]]:
        """Return the texts' counts, weighted by place in the text, and each column's term."""
        return count_terms(
            texts,
            language=self.language,
            stem=self.stem,
            stop_words=self.stop_words,
            vocabulary=vocabulary,
        )

    def _split(self, text: str) -> list[bytes]:
        """Return the words, numbers and signs of a text in UTF-8, before they are stemmed."""
        return spaced_terms(text, known_language(self.language)).split()

    def _make_term_reader(self) -> Callable[[bytes], str]:
        """Return a function from a word to its term, which is empty if it is not counted."""
        return make_term_reader(self.language, self.stem, self.stop_words)


def iter_texts(X: Texts) -> Iterator[str]:
    """Yield each row of X as one string, joining a table's columns with line breaks.

    A missing value counts as empty. Any other value that is no string is refused, and so is an X
    that is one string.
    """
    if isinstance(X, str | bytes):
        raise InputError("Expected a list of documents but got one string: pass [text].")
    is_table = len(getattr(X, "shape", ())) == 2
    if is_table:
        for row, cells in enumerate(np.asarray(X, dtype=object)):
            yield "\n".join(_cell_text(cell, row) for cell in cells)
    else:
        for row, cell in enumerate(X):
            yield _cell_text(cell, row)


def _cell_text(cell: object, row: int) -> str:
    """Return a cell's text, which is empty if it is missing. Refuse any other kind of value."""
    if isinstance(cell, str):
        return cell
    if is_null(cell):
        return ""
    raise InputError(f"Row {row} holds {type(cell).__name__}, not text.")
