"""The model of a search: a linear SVM on words, pairs of words, clusters and any embeddings."""

from itertools import compress
from typing import Any

import numpy as np
from scipy import sparse

from tnb.core.arrays import Floats, Ints, Singles, SparseRows
from tnb.features.terms import count_function_words, count_terms_and_pairs
from tnb.learning.fewlabel.features import encode, fit_encoder
from tnb.learning.ridge import Features
from tnb.learning.svm import fit_weighted_svm
from tnb.learning.text.neighbours import unit_rows
from tnb.learning.tfidf import inverse_document_frequency, tfidf
from tnb.review.learner import Learner, Material, Opinion, best_first
from tnb.toolkit.label_origins import MODEL, RANDOM

RELEVANT, OTHER = 0, 1
COST = 0.11
# What each kind of row weighs in all, if the relevant ones weigh 1. Few unread rows are relevant,
# so a sample of them shows what is ordinary, which the rejected rows, all near misses, do not.
REJECTED_WEIGHT, UNREAD_WEIGHT, UNREAD_ROWS = 0.1, 0.03, 500
# The squared length of each part of a row.
WORDS, PAIRS, CLUSTERS, EMBEDDING = 0.5, 0.5, 0.04, 0.12
_TOLERANCE = 0.02
_ROWS_PER_BLOCK = 10_000


class Finder(Learner):
    def __init__(self, material: Material, seed: int, has_clusters: bool = True) -> None:
        super().__init__(material, seed)
        words, pairs, terms = count_terms_and_pairs(material.texts, **material.word_options)
        parts = [_weighted(words, WORDS), _weighted(pairs, PAIRS)]
        parts += [_clusters(words, terms)] if has_clusters else []
        self.features = Features(sparse.hstack(parts, "csr"), _centred(material.vectors))
        self.terms = list(compress(terms, _is_shared(words)))

    def warm_up(self) -> None:
        if len(self.shuffled) > 1:
            self._fit(self.shuffled[:1], np.array([RELEVANT]), 2)  # loads or compiles the solver

    def _can_rank(self, codes: Ints) -> bool:
        return bool((codes == RELEVANT).any())

    def _fit(self, rows: Ints, codes: Ints, n_classes: int) -> tuple[Floats, Singles]:
        unread = self.shuffled[~np.isin(self.shuffled, rows)][:UNREAD_ROWS]
        kinds = np.r_[codes, np.full(len(unread), 2)]
        totals = np.array([1, REJECTED_WEIGHT, UNREAD_WEIGHT])
        costs = COST * len(rows) * totals[kinds] / np.bincount(kinds)[kinds] / totals[:2].sum()
        known, everything = self.features.take(np.r_[rows, unread]), self.features
        problem = SparseRows.from_csr(known.sparse), known.dense, kinds == RELEVANT, costs
        weights = fit_weighted_svm(*problem, _TOLERANCE).astype(np.float32)
        of_sparse, of_dense = np.split(weights[:-1], [everything.sparse.shape[1]])
        # Not by BLAS, whose rounding can depend on a row's place, and so break a tie.
        margins = everything.sparse @ of_sparse + np.einsum("ij,j->i", everything.dense, of_dense)
        # The weights favour the relevant rows, so the cut goes between the two kinds' means.
        sides = np.minimum(kinds, OTHER)
        cut = np.mean(np.bincount(sides, margins[np.r_[rows, unread]]) / np.bincount(sides))
        return np.column_stack([margins - cut, cut - margins]), of_sparse

    def scores(self, rows: Ints, codes: Ints, n_classes: int) -> Floats | None:
        model = self._model(rows, codes, n_classes)
        return model[0] if model else None

    def about(self, rows: Ints, codes: Ints, n_classes: int, row: int) -> Opinion | None:
        model = self._model(rows, codes, n_classes)
        return Opinion(model[0][row], np.column_stack([model[1], -model[1]])) if model else None

    def choose(
        self, rows: Ints, codes: Ints, n_classes: int, is_open: Any, count: int
    ) -> tuple[Ints, str]:
        candidates, scores = self.shuffled[is_open[self.shuffled]], self.scores(rows, codes, 2)
        if scores is None:
            return candidates[:count], RANDOM
        return candidates[best_first(scores[candidates, RELEVANT], count)], MODEL


def _is_shared(counts: SparseRows) -> Any:
    """The terms of a single row say nothing about any other."""
    return np.bincount(counts.indices, minlength=counts.n_columns) > 1


def _weighted(counts: SparseRows, squared_length: float) -> Any:
    """Log-tf-idf."""
    rows = SparseRows.from_csr(counts.to_csr()[:, _is_shared(counts)])
    weighted = tfidf(rows, inverse_document_frequency(rows)).to_csr()
    return weighted.astype(np.float32) * np.float32(squared_length**0.5)


def _clusters(words: SparseRows, terms: list[str]) -> Any:
    counts, blocks = words.to_csr(), []
    encoder = fit_encoder(counts, count_function_words(terms))
    for start in range(0, counts.shape[0], _ROWS_PER_BLOCK):
        block = encode(encoder, counts[start : start + _ROWS_PER_BLOCK])[:, len(terms) :]
        lengths = np.sqrt(np.asarray(block.power(2).sum(axis=1)).ravel())
        scaled = sparse.diags(CLUSTERS**0.5 / np.maximum(lengths, 1e-9)) @ block
        blocks.append(scaled.astype(np.float32))
    return sparse.vstack(blocks, "csr")


def _centred(vectors: Singles) -> Singles:
    unit = unit_rows(vectors)
    return np.asarray(EMBEDDING**0.5 * unit_rows(unit - unit.mean(axis=0)), np.float32)
