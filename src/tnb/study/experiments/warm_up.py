"""Compile kernels by running them on a toy problem, so that later jobs only load them."""

from importlib import import_module

import numpy as np

from tnb.kernels.rows import SparseRows
from tnb.study.experiments.adapters import Pool, Request, Trials
from tnb.study.experiments.design import METHODS, Cell, method_module


def warm_up(family: str) -> None:
    """Run every method of one module of tnb.study.experiments.adapters."""
    n_rows, n_words, per_row = 240, 60, 12
    random = np.random.default_rng(0)
    indices = np.sort(random.random((n_rows, n_words)).argsort()[:, :per_row]).ravel()
    indptr = np.arange(n_rows + 1) * per_row
    counts = SparseRows(indptr, indices.astype(np.uint32), np.ones(len(indices)), n_words)
    codes = np.arange(n_rows) % 2
    trials = Trials(Pool(counts, np.arange(16, n_rows)), np.arange(16)[None], codes[None, :16])
    for name, method in METHODS.items():
        if method.module == family:
            run = import_module(method_module(name)).run
            told = trials._replace(true_codes=codes[16:])
            list(run(told, [Request(name, Cell(train_weight=1.0))]))
