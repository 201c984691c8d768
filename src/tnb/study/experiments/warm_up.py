"""Compile kernels by running them on a toy problem, so that later jobs only load them."""

from importlib import import_module

import numpy as np

from tnb.kernels.rows import SparseRows
from tnb.models.registry import METHODS
from tnb.study.experiments.adapters import Pool, Request, Trials
from tnb.study.experiments.design import Cell, adapter_module


def warm_up(fast_path: str) -> None:
    """Run every method that has this fast path."""
    n_rows, n_words, per_row = 240, 60, 12
    random = np.random.default_rng(0)
    indices = np.sort(random.random((n_rows, n_words)).argsort()[:, :per_row]).ravel()
    indptr = np.arange(n_rows + 1) * per_row
    counts = SparseRows(indptr, indices.astype(np.uint32), np.ones(len(indices)), n_words)
    codes = np.arange(n_rows) % 2
    trials = Trials(Pool(counts, np.arange(16, n_rows)), np.arange(16)[None], codes[None, :16])
    told = trials._replace(true_codes=codes[16:])
    for method in METHODS.values():
        if method.fast_path == fast_path:
            run = import_module(adapter_module(method)).run
            list(run(told, [Request(method, Cell(train_weight=1.0))]))
