"""TextVectorizer: documents in, word counts out."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from tnb.core.errors import InputError
from tnb.models.counters import WordCounter


class TextVectorizer(TransformerMixin, BaseEstimator, WordCounter, auto_wrap_output_keys=None):  # type: ignore[call-arg]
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

    def fit_transform(self, X: Iterable[Any], y: Any = None) -> Any:
        return WordCounter.fit_transform(self, X)  # the mixin's would read the documents twice

    def transform(self, X: Iterable[Any]) -> Any:
        check_is_fitted(self)
        return self._counted(X)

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
