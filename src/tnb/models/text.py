"""The default classifier for raw texts, of which few or none are labelled."""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np

from tnb.core.arrays import Floats, Ints
from tnb.core.errors import InputError
from tnb.features.embeddings import EmbedderRecord, embed, open_embedder, reopen_embedder
from tnb.features.terms import count_function_words
from tnb.learning.text.collection import Documents
from tnb.models.base import PartlyLabelledClassifier, ProbabilisticClassifier
from tnb.models.counters import TermVectorizer, documents_of
from tnb.models.documents import DocumentClassifier, describe
from tnb.models.labels import UNLABELED, encode_labels, split_labels
from tnb.models.numeric_input import check_lengths

_ROWS_PER_BLOCK = 20_000


class TextClassifier(ProbabilisticClassifier, PartlyLabelledClassifier):
    """Learns from words, from the unlabelled texts and, if asked, from sentence embeddings.

    X is a list of texts, or a data frame whose columns are joined. The labelled rows of a class
    should be typical of it, but the classes may be labelled in any proportion.

    Parameters
    ----------
    embedder : default None
        None for words only, True for the default model, a hub name or a folder, any object whose
        `encode(texts)` returns an array, or a ready matrix with a row for each text of the fit.
    descriptions : dict, default None
        A description or keywords for some classes. With them, `y` may be left out. An empty
        description stands for whatever fits no other class.
    language, stem : As in `TextVectorizer`.
    stop_words : default True
        True counts English function words among a text's first 20 words only, and False counts
        them everywhere. A list of your own words is never counted.
    unlabeled : default -1
        The label that marks an unlabelled row, besides None and NaN.

    Attributes
    ----------
    classes_ : the sorted classes.
    transduction_ : a label for every row of X.
    class_shares_ : the estimated share of each class among the unlabelled rows.

    >>> texts = ["the parcel is late", "wrong invoice", "a late van", "send the invoice again"]
    >>> TextClassifier().fit(texts, ["delivery", "billing", None, None]).transduction_.tolist()
    ['delivery', 'billing', 'delivery', 'billing']
    """

    def __init__(
        self,
        embedder: Any = None,
        *,
        descriptions: Mapping[Any, str] | None = None,
        language: str = "english",
        stem: bool = True,
        stop_words: bool | list[str] = True,
        unlabeled: Any = -1,
    ) -> None:
        self.embedder = embedder
        self.descriptions = descriptions
        self.language = language
        self.stem = stem
        self.stop_words = stop_words
        self.unlabeled = unlabeled

    def fit(self, X: Iterable[Any], y: Any = None) -> Self:
        """Fit to texts. Rows whose y is None, NaN or the `unlabeled` marker are unlabelled."""
        texts, described = list(documents_of(X)), self.descriptions or {}
        if not isinstance(described, Mapping):
            raise InputError("descriptions must be a dict from classes to texts.")
        classes, codes, described_codes = self._encoded(y, len(texts), list(described))
        embedder = open_embedder(self.embedder, texts)
        vectorizer = TermVectorizer(self.language, self.stem, self.stop_words)
        counts = vectorizer.fit_transform(texts)
        documents = Documents(
            counts, embed(texts, embedder), count_function_words(vectorizer.terms_)
        )
        about = describe(described.values(), described_codes, vectorizer, embedder)
        self.classifier_ = DocumentClassifier().fit(documents, codes, about)
        self.vectorizer_, self.embedder_ = vectorizer, EmbedderRecord.of(embedder)
        self.class_shares_, self.classes_ = self.classifier_.class_shares_, classes
        pool = np.flatnonzero(codes == UNLABELED)
        for rows in np.array_split(pool, len(pool) // _ROWS_PER_BLOCK + 1):
            codes[rows] = self.classifier_.class_scores(documents[rows]).argmax(axis=1)
        self.transduction_ = classes[codes]
        return self

    def _encoded(self, y: Any, n_rows: int, described: list[Any]) -> tuple[Any, Ints, Ints]:
        if described:
            labelled, labels = split_labels([None] * n_rows if y is None else y, self.unlabeled)
            given = np.full(len(labelled), None)
            given[labelled] = labels.tolist()
            y = [*given, *described]
        classes, codes = encode_labels(y, self.unlabeled)
        codes, described_codes = np.split(codes, [len(codes) - len(described)])
        check_lengths(n_rows, len(codes))
        if (described_codes == UNLABELED).any():
            raise InputError("A described class has the name that marks unlabelled rows.")
        return classes, codes, described_codes

    def _validate_X(self, X: Any, reset: bool) -> Documents:
        texts = list(documents_of(X))
        size, embedder = self.classifier_.n_dimensions_, self._reopened()
        vectors = embed(texts, embedder) if texts else np.zeros((0, size), np.float32)
        return Documents(self.vectorizer_.transform(texts), vectors)

    def _reopened(self) -> Any:
        """A folder may have moved since the fit, and `embedder` then names its new place."""
        is_folder = isinstance(self.embedder, str | PathLike) and Path(self.embedder).is_dir()
        return reopen_embedder(
            self.embedder_, open_embedder(self.embedder, []) if is_folder else None
        )

    def _class_scores(self, X: Documents) -> Floats:
        return self.classifier_.class_scores(X)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.two_d_array = False
        return tags
