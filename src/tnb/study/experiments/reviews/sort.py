"""Sorting by the rows that a review picks, against as many random ones."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from tnb.core.arrays import Ints
from tnb.learning.text import ensemble
from tnb.learning.text.collection import prepare
from tnb.review.sorting import Sorter
from tnb.study.corpora.corpus import Corpus
from tnb.study.experiments.reviews.pools import collection_of
from tnb.study.seeds import generator

N_STARTING = 2  # random rows, without which every trial would be the same


def run_trials(
    corpus: Corpus, sizes: list[int], trials: int, seed: int
) -> Iterator[dict[str, Any]]:
    """Accuracy is over the whole collection, in which a labelled row has its right class."""
    material, truth = collection_of(corpus, max(sizes))
    sorter, documents, n_classes = Sorter(material, seed), material.documents(), truth.max() + 1
    pool = prepare(documents)

    def by_review(rows: Ints) -> Ints:
        scores = sorter.scores(rows, truth[rows], n_classes)
        return np.full_like(truth, truth[rows[0]]) if scores is None else scores.argmax(axis=1)

    def by_text_classifier(rows: Ints) -> Ints:
        present, codes = np.unique(truth[rows], return_inverse=True)
        model = ensemble.learn(pool, documents[rows], codes)
        return np.asarray(present[ensemble.score_pool(model, pool).argmax(axis=1)])

    for trial in range(trials):
        drawn = generator(seed, "sort", trial).permutation(len(truth))
        picked = drawn[:N_STARTING]
        for size in sorted(sizes):
            while len(picked) < size:
                is_open = ~np.isin(np.arange(len(truth)), picked)
                picked = np.r_[
                    picked, sorter.choose(picked, truth[picked], n_classes, is_open, 1)[0]
                ]
            record: dict[str, Any] = {"labels": size, "trial": trial, "rows": len(truth)}
            for name, guess, rows in (
                ("review", by_review, picked),
                ("random", by_review, drawn[:size]),
                ("text_classifier", by_text_classifier, drawn[:size]),
            ):
                record[name] = 1 - np.delete(guess(rows) != truth, rows).sum() / len(truth)
            yield record
