"""The adapter of naive Bayes (NB), transductive naive Bayes (TNB) and its pooled variant."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from tnb.core.arrays import SparseRows
from tnb.kernels.bayes.lanes import LANES
from tnb.kernels.bayes.task import gather_task
from tnb.learning.bayes.transduction import Options, Transduction
from tnb.study.experiments.adapters import Outcome, Pool, Request, Trials
from tnb.study.experiments.design import Cell

# The vocabulary "pruned" drops the words that are in fewer of the pool's documents than this.
_LEAST_DOCUMENTS_WHEN_PRUNED = 5


def run(trials: Trials, requests: Sequence[Request]) -> Iterator[Outcome]:
    """Yield the outcomes of naive Bayes (NB) and transductive NB, for a block of trials at a time.

    Requests that differ only in their number of rounds share one run of the loop. NB is round 0.
    """
    requests_by_loop: dict[tuple[Cell, bool], list[Request]] = defaultdict(list)
    for request in requests:
        is_pooled = request.method.parameters.get("combine") == "pooled"
        requests_by_loop[request.cell._replace(rounds=0), is_pooled].append(request)

    for (cell, is_pooled), its_requests in requests_by_loop.items():
        fewest_rounds_first = sorted(its_requests, key=_rounds_wanted)
        for first_index, loop in start_loops(trials, cell, pooled=is_pooled):
            rounds_done = 0
            for request in fewest_rounds_first:
                while rounds_done < _rounds_wanted(request):
                    loop.advance()
                    rounds_done += 1
                yield Outcome(
                    request,
                    first_index,
                    scores=loop.scores[:, 0],
                    predicted=loop.labels if trials.n_classes > 2 else None,
                    stopped_early=loop.rounds < rounds_done,
                )


def _rounds_wanted(request: Request) -> int:
    """Return the setting's `rounds` if the request's method has that axis, else its `n_iter`."""
    if "rounds" in request.method.axes:
        return request.cell.rounds
    return request.method.parameters["n_iter"]


def start_loops(
    trials: Trials, cell: Cell, pooled: bool = False, loop_type: type[Transduction] = Transduction
) -> Iterator[tuple[int, Transduction]]:
    """Yield (index of the first trial, transductive loop at round 0) for each block of trials.

    A block is as many trials as the kernels work on side by side. Round 0 is naive Bayes on the
    labelled documents. With `pooled`, later rounds count those together with the pool. The cell's
    vocabulary "pruned" drops the words that are in fewer than five of the pool's documents.
    """
    pool = trials.pool
    counts = pool.counts
    if cell.vocabulary == "pruned":
        counts = pool.memo.once("pruned counts", lambda: _drop_rare_words(pool))

    # The task holds the pool's documents, and after them each labelled document once.
    distinct_rows, positions = np.unique(trials.rows, return_inverse=True)
    task = gather_task(counts, pool.rows, distinct_rows)
    rows_in_task = task.n_pool + positions.reshape(trials.rows.shape)
    options = Options(
        alpha=cell.smoothing,
        train_weight=cell.train_weight,
        labeled_weight=cell.labeled_weight if pooled else 0.0,
        shared_vocabulary=cell.vocabulary == "shared",
    )
    for first_index in range(0, trials.n_trials, LANES):
        block = slice(first_index, first_index + LANES)
        loop = loop_type(task, rows_in_task[block], trials.codes[block], trials.n_classes, options)
        yield first_index, loop


def _drop_rare_words(pool: Pool) -> SparseRows:
    """Return the corpus's counts with 0 for each word that fewer than five pool documents have."""
    counts = pool.counts
    documents_with_word = np.bincount(pool.matrix.indices, minlength=counts.n_columns)
    is_kept = documents_with_word >= _LEAST_DOCUMENTS_WHEN_PRUNED
    return counts._replace(data=counts.data * is_kept[counts.indices])
