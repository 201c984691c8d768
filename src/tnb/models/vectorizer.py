"""A scikit-learn transformer from texts to word counts."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from tnb.core.errors import InputError
from tnb.models.counters import Texts, WordCounter


# The keyword stops scikit-learn from wrapping the counts in a data frame. mypy cannot see the
# base class that takes it.
class TextVectorizer(TransformerMixin, BaseEstimator, WordCounter, auto_wrap_output_keys=None):  # type: ignore[call-arg]
    """Count the lower-case words of two letters or more in each document.

    Scripts without spaces, such as Chinese and Thai, are counted as characters and their pairs.
    A missing document is an empty one, and the columns of a data frame are joined.

    Parameters
    ----------
    language : str, default="english"
        A Snowball language such as "french", which decides the stems and stop words, or "none"
        for neither. English gets Porter stems.
    stem : bool, default=True
        Whether to reduce words to their stems.
    stop_words : bool or list of str, default=True
        The words not to count: True for the language's list, False for none, or your own words.

    Attributes
    ----------
    terms_ : list of str
        The term of each column, in sorted order.
    vocabulary_ : dict of str to int
        The column of each term.
    stemmer_version_ : str
        The version of PyStemmer that made the terms. Under another, `transform` warns.

    Examples
    --------
    >>> TextVectorizer().fit(["The harvests failed", "a good harvest"]).terms_
    ['fail', 'good', 'harvest']
    """

    def fit_transform(self, X: Texts, y: object = None) -> sparse.csr_matrix:
        """Learn the vocabulary of the texts and count it in them, reading them only once.

        Parameters
        ----------
        X : iterable of n_samples str, or data frame of shape (n_samples, n_columns)
            The texts. A missing one counts as empty, and a row's columns are joined.
        y : object, default=None
            Ignored. A pipeline passes it.

        Returns
        -------
        counts : sparse matrix of shape (n_samples, n_terms)
            How often each of `terms_` occurs in each text, as floats in CSR format.
        """
        return WordCounter.fit_transform(self, X)  # the mixin's would read the documents twice

    def transform(self, X: Texts) -> sparse.csr_matrix:
        """Count the learnt terms in the texts, ignoring all other words.

        Parameters
        ----------
        X : iterable of n_samples str, or data frame of shape (n_samples, n_columns)
            The texts. A missing one counts as empty, and a row's columns are joined.

        Returns
        -------
        counts : sparse matrix of shape (n_samples, n_terms)
            How often each of `terms_` occurs in each text, as floats in CSR format.
        """
        check_is_fitted(self)
        return self._count_learnt_terms(X)

    def set_output(self, *, transform: str | None = None) -> Self:
        """Refuse any container for the output but the default, since the counts are sparse.

        Parameters
        ----------
        transform : {"default", None}, default=None
            The container that `transform` is to return. "pandas" and "polars" are refused.

        Returns
        -------
        self : object
            The vectorizer, unchanged.
        """
        if transform not in (None, "default"):
            raise InputError(f"TextVectorizer gives sparse counts, which {transform} cannot hold.")
        return self

    def get_feature_names_out(self, input_features: ArrayLike | None = None) -> NDArray[np.object_]:
        """Return the term that each column of the output counts.

        Parameters
        ----------
        input_features : array-like of str, default=None
            Ignored. A pipeline passes it.

        Returns
        -------
        names : ndarray of shape (n_terms,)
            `terms_`, as an array of str objects.
        """
        check_is_fitted(self)
        return np.array(self.terms_, dtype=object)

    @property
    def vocabulary_(self) -> dict[str, int]:
        """The column of each term."""
        return {term: column for column, term in enumerate(self.terms_)}

    def __sklearn_tags__(self) -> Tags:
        """Tell scikit-learn that X holds texts, and not a matrix."""
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.two_d_array = False
        return tags
