"""TextVectorizer: documents in, word counts out."""

from collections.abc import Iterable, Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from tnb.errors import InputError
from tnb.features.words import count_words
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

    >>> TextVectorizer().fit(["The harvests failed", "a good harvest"]).terms_
    ['fail', 'good', 'harvest']
    """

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
        counts, terms = count_words(_documents(X), **self.get_params())
        if not terms:
            raise InputError(
                "The documents hold no word to count: only stop words, digits, single letters "
                "or nothing at all."
            )
        self.terms_ = terms
        return counts.to_csr()

    def transform(self, X: Iterable[Any]) -> Any:
        check_is_fitted(self)
        return count_words(_documents(X), vocabulary=self.terms_, **self.get_params())[0].to_csr()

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


def _documents(X: Iterable[Any]) -> Iterator[str]:
    if isinstance(X, str | bytes):
        raise InputError("Expected a list of documents but got one string: pass [text].")
    if getattr(X, "ndim", 1) == 2:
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
