"""Compile kernels by running them on a toy problem, so that later jobs only load them."""

from dataclasses import replace
from importlib import import_module

import numpy as np

from tnb.models.registry import METHODS
from tnb.study.corpora.corpus import Document
from tnb.study.corpora.counting import count_corpus
from tnb.study.experiments.adapters import Pool, Request, Trials
from tnb.study.experiments.design import Cell, adapter_module


def warm_up(fast_path: str) -> None:
    """Run every method that has this fast path."""
    n_rows, random = 240, np.random.default_rng(0)
    words = np.array([f"{a}{b}z" for a in "bcdfghjklmnp" for b in "aeiou"])
    texts = (" ".join(random.choice(words, 12, replace=False)) for _ in range(n_rows))
    documents = [
        Document(row, text, frozenset("ab"[row % 2]), False) for row, text in enumerate(texts)
    ]
    vectors = random.normal(size=(n_rows + 2, 8)).astype(np.float32)
    corpus, codes = (
        replace(count_corpus(documents, "stems"), vectors=vectors),
        np.arange(n_rows) % 2,
    )
    pool = Pool(corpus.counts, np.arange(16, n_rows), corpus)
    trials = Trials(pool, np.arange(16)[None], codes[None, :16], classes=corpus.topics)
    told = trials._replace(true_codes=codes[16:])
    for method in METHODS.values():
        if method.fast_path == fast_path:
            run = import_module(adapter_module(method)).run
            list(run(told, [Request(method, Cell(train_weight=1.0))]))
