"""The half of the text classifier that needs no labels, and takes most of the time."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from scipy import sparse

from tnb.core.arrays import Singles
from tnb.learning.fewlabel import ensemble as words
from tnb.learning.fewlabel.features import Encoder, fit_encoder, sample_rows
from tnb.learning.text.neighbours import Graph, embedding_views, fit_graph


@dataclass(frozen=True)
class Documents:
    """Rows of term counts, as CSR, and of embeddings. Without a model those have no columns."""

    counts: Any
    vectors: Singles
    n_function_words: int = 0  # the first terms, which are function words

    @classmethod
    def of_words(cls, counts: Any) -> Self:
        return cls(counts, np.zeros((counts.shape[0], 0), np.float32))

    def __len__(self) -> int:
        return len(self.vectors)

    def __getitem__(self, rows: Any) -> "Documents":
        return Documents(self.counts[rows], self.vectors[rows], self.n_function_words)

    def __add__(self, other: "Documents") -> "Documents":
        counts = sparse.vstack([self.counts, other.counts], format="csr")
        return Documents(
            counts, np.concatenate([self.vectors, other.vectors]), self.n_function_words
        )


class Space(NamedTuple):
    """What a collection says about its words, clusters and neighbours."""

    encoder: Encoder
    graph: Graph | None

    def views(self, vectors: Singles) -> Singles:
        return embedding_views(self.graph, vectors) if self.graph else vectors[None][:0]


class TextPool(NamedTuple):
    """The unlabelled rows. `views` are those of the rows in `words.sample`."""

    documents: Documents
    space: Space
    words: words.Collection
    views: Singles

    @property
    def sample(self) -> Documents:
        return self.documents[sample_rows(np.arange(len(self.documents)))]


def fit_space(documents: Documents) -> Space:
    graph = fit_graph(documents.vectors) if documents.vectors.shape[1] else None
    return Space(fit_encoder(documents.counts, documents.n_function_words), graph)


def prepare(documents: Documents, space: Space | None = None) -> TextPool:
    space = space or fit_space(documents)
    views = space.views(sample_rows(documents.vectors))
    return TextPool(documents, space, words.prepare(documents.counts, space.encoder), views)


def pool_beside(unlabelled: Documents, labelled: Documents) -> TextPool:
    """A pool that is the smaller of the two says less about the words than both do."""
    is_small = len(unlabelled) < len(labelled)
    return prepare(unlabelled, fit_space(unlabelled + labelled) if is_small else None)
