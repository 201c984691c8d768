"""Data as the experiments see it: a corpus with topics and a fixed split, or a numeric table."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tnb.core.arrays import Floats, Ints, SparseRows
from tnb.core.atomic import atomic_path


class Document(NamedTuple):
    id: int
    text: str
    topics: frozenset[str]
    is_test: bool


@dataclass(frozen=True)
class Corpus:
    counts: SparseRows
    ids: Ints
    is_test: NDArray[np.bool_]
    topics: list[str]
    membership: NDArray[np.bool_]  # topics by documents
    studied: list[str]  # the topics to run where an experiment names none
    packed_texts: NDArray[np.uint8]  # as JSON, since few methods need them
    language: str = "english"
    vectors: Any = None  # embeddings of the documents, then of the topics' names, if a job has them
    derived: dict[str, Any] = field(default_factory=dict, init=False)  # what methods make of it

    @classmethod
    def from_documents(
        cls,
        documents: Sequence[Document],
        counts: SparseRows,
        studied: Sequence[str] = (),
        language: str = "english",
    ) -> "Corpus":
        topics = sorted(set().union(*(document.topics for document in documents)))
        position = {topic: index for index, topic in enumerate(topics)}
        membership = np.zeros((len(topics), len(documents)), dtype=np.bool_)
        for row, document in enumerate(documents):
            for topic in document.topics:
                membership[position[topic], row] = True
        ids = np.array([document.id for document in documents], dtype=np.int64)
        is_test = np.array([document.is_test for document in documents], dtype=np.bool_)
        texts = np.frombuffer(json.dumps([d.text for d in documents]).encode(), np.uint8)
        return cls(
            counts, ids, is_test, topics, membership, sorted(studied or topics), texts, language
        )

    @cached_property
    def texts(self) -> list[str]:
        return list(json.loads(self.packed_texts.tobytes()))

    @cached_property
    def unlabelled(self) -> "Corpus":
        """What a method may see of it."""
        return replace(self, membership=self.membership[:0])

    def classes(self, topics: Sequence[str] | None = None) -> list[str]:
        """Those to tell apart at once. One topic alone is no such task, so it stands for all."""
        chosen = topics or self.studied
        return sorted(chosen) if len(chosen) > 1 else self.topics

    @cached_property
    def spelt_ids(self) -> NDArray[np.object_]:
        """As text, once, since the records of the draws name each id hundreds of times."""
        return self.ids.astype(str).astype(object)

    @cached_property
    def lengths(self) -> Floats:
        """The number of counted words in each document."""
        return np.diff(np.concatenate([[0], np.cumsum(self.counts.data)])[self.counts.indptr])

    def positive(self, topic: str) -> NDArray[np.bool_]:
        """Which documents have the topic; none, if the corpus does not know it."""
        if topic not in self.topics:
            return np.zeros(len(self.ids), dtype=np.bool_)
        return self.membership[self.topics.index(topic)]

    def save(self, path: str | Path) -> None:
        arrays: dict[str, Any] = self.counts._asdict() | {"ids": self.ids, "is_test": self.is_test}
        arrays |= {"studied": self.studied, "texts": self.packed_texts, "language": self.language}
        with atomic_path(path) as scratch:
            np.savez(scratch, topics=self.topics, membership=self.membership, **arrays)

    @classmethod
    def load(cls, path: str | Path, embeddings: str | None = None) -> "Corpus":
        vectors = np.load(embeddings) if embeddings else None
        with np.load(path) as saved:
            arrays = saved["indptr"], saved["indices"], saved["data"]
            counts, topics = SparseRows(*arrays, int(saved["n_columns"])), saved["topics"].tolist()
            rest = (
                saved["membership"],
                saved["studied"].tolist(),
                saved["texts"],
                str(saved["language"]),
            )
            return cls(counts, saved["ids"], saved["is_test"], topics, *rest, vectors)


def class_words(name: str) -> str:
    """A class's name as a description of it."""
    return name.replace("_", " ")


class NumericTable(NamedTuple):
    values: Floats  # with NaN for a gap
    features: list[str]
    positive: NDArray[np.bool_]
    classes: list[str]  # the names of the negative and the positive class
    ids: NDArray[np.int64]  # row numbers in the file, from 1
    categorical: Sequence[int] = ()  # the columns whose values number categories

    def save(self, path: str | Path) -> None:
        with atomic_path(path) as scratch:
            np.savez(scratch, **self._asdict())

    @classmethod
    def load(cls, path: str | Path) -> "NumericTable":
        with np.load(path) as saved:
            names = saved["features"].tolist(), saved["classes"].tolist()
            about = saved["positive"], names[1], saved["ids"], saved["categorical"].tolist()
            return cls(saved["values"], names[0], *about)
