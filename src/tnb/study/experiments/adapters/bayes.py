"""NB, TNB and the pooled variant. One run of the loop serves every number of rounds."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from tnb.core.arrays import SparseRows
from tnb.kernels.bayes.lanes import LANES
from tnb.kernels.bayes.task import gather_task
from tnb.learning.bayes.transduction import Options, Transduction
from tnb.study.experiments.adapters import Outcome, Pool, Request, Trials
from tnb.study.experiments.design import Cell

_LEAST_DOCUMENTS_WHEN_PRUNED = 5


def run(trials: Trials, requests: Sequence[Request]) -> Iterator[Outcome]:
    loops: dict[tuple[Cell, bool], list[tuple[int, Request]]] = defaultdict(list)
    for request in requests:
        method, cell = request
        rounds = cell.rounds if "rounds" in method.axes else method.parameters["n_iter"]
        loop = cell._replace(rounds=0), method.parameters.get("combine") == "pooled"
        loops[loop].append((rounds, request))
    for (cell, pooled), stops in loops.items():
        for first, state in start_loops(trials, cell, pooled):
            done = 0
            for rounds, request in sorted(stops, key=lambda stop: stop[0]):
                for _ in range(rounds - done):
                    state.advance()
                done = rounds
                scores, labels = state.scores[:, 0], state.labels if trials.n_classes > 2 else None
                yield Outcome(request, first, scores, labels, stopped_early=state.rounds < done)


def start_loops(
    trials: Trials, cell: Cell, pooled: bool = False, loop: type[Transduction] = Transduction
) -> Iterator[tuple[int, Transduction]]:
    """Plain naive Bayes for each block of trials, with the index of the block's first."""
    pool = trials.pool
    counts = pool.once("pruned", lambda: _pruned(pool)) if cell.vocabulary == "pruned" else None
    distinct, positions = np.unique(trials.rows, return_inverse=True)
    task = gather_task(counts or pool.counts, pool.rows, distinct)
    rows = task.n_pool + positions.reshape(trials.rows.shape)
    options = Options(
        alpha=cell.smoothing,
        train_weight=cell.train_weight,
        labeled_weight=cell.labeled_weight if pooled else 0.0,
        shared_vocabulary=cell.vocabulary == "shared",
    )
    for first in range(0, len(rows), LANES):
        block = slice(first, first + LANES)
        yield first, loop(task, rows[block], trials.codes[block], trials.n_classes, options)


def _pruned(pool: Pool) -> SparseRows:
    counts = pool.counts
    documents = np.bincount(pool.matrix.indices, minlength=counts.n_columns)
    kept = documents >= _LEAST_DOCUMENTS_WHEN_PRUNED
    return counts._replace(data=counts.data * kept[counts.indices])
