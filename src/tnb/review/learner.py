"""What the models of both jobs share. A model depends on the labels so far, and on nothing else."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

import numpy as np

from tnb.core.arrays import Floats, Ints, Singles
from tnb.features.terms import count_function_words, count_terms
from tnb.learning.ridge import Features
from tnb.learning.text.collection import Documents

GROWTH = 50  # a model is fitted again when a class has grown by one label in so many


class Opinion(NamedTuple):
    scores: Floats  # by class
    weights: Singles  # of each sparse column, by class


class Material(NamedTuple):
    """The distinct rows of a review, followed by its descriptions, which act as labelled rows."""

    texts: list[str]
    vectors: Singles
    n_rows: int
    word_options: dict[str, Any]

    def documents(self) -> Documents:
        return self.documents_and_terms()[0]

    def documents_and_terms(self) -> tuple[Documents, list[str]]:
        counts, terms = count_terms(self.texts, **self.word_options)
        return Documents(counts.to_csr(), self.vectors, count_function_words(terms)), terms

    def shuffled(self, seed: int) -> Ints:
        """Files often have the relevant rows first, so ties are broken in this order instead."""
        return np.random.default_rng(seed).permutation(self.n_rows)


class Learner(ABC):
    features: Features
    terms: list[str]  # of the first columns

    def __init__(self, material: Material, seed: int) -> None:
        self.shuffled = material.shuffled(seed)
        self._fitted: tuple[Any, Any] | None = None

    @abstractmethod
    def warm_up(self) -> None:
        """Do now whatever would make the first choice slow."""

    @abstractmethod
    def _can_rank(self, codes: Ints) -> bool:
        """Whether there is anything to learn from such labels."""

    @abstractmethod
    def _fit(self, rows: Ints, codes: Ints, n_classes: int) -> Any:
        """Whatever `scores` and `choose` need."""

    @abstractmethod
    def scores(self, rows: Ints, codes: Ints, n_classes: int) -> Floats | None:
        """All rows by the classes, given the labelled `rows` in the order read."""

    @abstractmethod
    def about(self, rows: Ints, codes: Ints, n_classes: int, row: int) -> Opinion | None:
        """What the same model makes of one row."""

    @abstractmethod
    def choose(
        self, rows: Ints, codes: Ints, n_classes: int, is_open: Any, count: int
    ) -> tuple[Ints, str]:
        """The best of the open rows to read next, and how they were chosen."""

    def _model(self, rows: Ints, codes: Ints, n_classes: int) -> Any:
        if not self._can_rank(codes):
            return None
        used = np.flatnonzero(calls_for_fit(codes))[-1] + 1
        key = rows[:used].tobytes(), codes[:used].tobytes(), n_classes
        if self._fitted is None or self._fitted[0] != key:
            self._fitted = key, self._fit(rows[:used], codes[:used], n_classes)
        return self._fitted[1]


def calls_for_fit(codes: Ints) -> Any:
    """Whether each label in turn brought its class to a size at which the model is fitted."""
    sizes, steps = np.bincount(codes), [1]
    while steps[-1] < sizes.max():
        steps.append(steps[-1] + max(steps[-1] // GROWTH, 1))
    places = np.argsort(np.argsort(codes, kind="stable"))
    return np.isin(places - (np.cumsum(sizes) - sizes)[codes] + 1, steps)


def best_first(scores: Floats, count: int) -> Ints:
    """The places of the highest scores. Equal ones keep their order."""
    cut = np.partition(scores, -count)[-count] if count < len(scores) else -np.inf
    places = np.flatnonzero(scores >= cut)
    return np.asarray(places[np.argsort(-scores[places], kind="stable")[:count]])
