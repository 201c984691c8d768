"""Run an experiment: every setting, method and trial on some topics of one corpus."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

import numpy as np

from tnb.kernels.rows import Ints
from tnb.models.method import Method
from tnb.study.corpora.corpus import Corpus
from tnb.study.experiments.adapters import Outcome, Pool, Request, Trials
from tnb.study.experiments.design import Cell, adapter_module, cells
from tnb.study.experiments.measures import Truth, measure
from tnb.study.experiments.records import Record, write_records
from tnb.study.experiments.sampling import Sampler, Sizes, TooFewDocumentsError

RESULT_COLUMNS = (
    *("corpus", "experiment", "setting", "topic", "method", "trial", "draw"),
    *("test_size", "test_positives", "stopped_early", "skipped"),
)
DRAW_COLUMNS = ("corpus", "topic", "draw", "trial", "train_ids", "test_ids")
_MOST_POOLS_AT_ONCE = 25


@dataclass
class Experiment:
    """`grid` is a resolved experiment of the config; `corpora` are by `Cell.tokens`."""

    corpus_name: str
    corpora: Mapping[str, Corpus]
    grid: Mapping[str, Any]
    registry: Mapping[str, Method]  # handed in, so that a new entry makes no job stale
    seed: int
    threads: int = 1
    _whole_pools: dict[str, Pool] = field(default_factory=dict)

    def run(self, topic: str, trials: range) -> tuple[list[Record], list[Record]]:
        """The results, and the ids of the documents that were drawn."""
        corpus = next(iter(self.corpora.values()))
        sampler = Sampler(corpus, self.corpus_name, topic, self.seed)
        common = {"corpus": self.corpus_name, "topic": topic}
        results: list[Record] = []
        draws: dict[Sizes, list[Record]] = {}
        groups: dict[tuple[Sizes, str], dict[str, Cell]] = defaultdict(dict)
        for setting, cell in cells(self.grid).items():
            try:
                groups[sampler.sizes(cell), cell.tokens][setting] = cell
            except TooFewDocumentsError as reason:
                results.append({"setting": setting, "skipped": str(reason)})
        with ThreadPoolExecutor(self.threads) as workers:
            spread: Any = workers.map if self.threads > 1 else map
            for (sizes, tokens), settings in groups.items():
                group = _Group(self, sampler, sizes, tokens, settings)
                batches = list(spread(group.run, group.batches(trials)))
                results += [row for rows, _ in batches for row in rows]
                draws[sizes] = [common | row for _, rows in batches for row in rows]
        named = common | {"experiment": self.grid["name"]}
        results.sort(key=lambda row: (row["setting"], row.get("method", ""), row.get("trial", 0)))
        return [{**named, **row} for row in results], [r for rows in draws.values() for r in rows]

    def record(self, topics: Sequence[str] | None, trials: range, results: str, draws: str) -> None:
        """Run the topics, or else every class of the corpus, and write both files."""
        runs = [self.run(t, trials) for t in topics or next(iter(self.corpora.values())).topics]
        write_records(results, [row for rows, _ in runs for row in rows], RESULT_COLUMNS)
        write_records(draws, [row for _, rows in runs for row in rows], DRAW_COLUMNS)

    def whole_pool(self, tokens: str) -> Pool:
        """The whole test set, kept so that label-free work is shared by topics and settings."""
        corpus = self.corpora[tokens]
        fresh = Pool(corpus.counts, np.flatnonzero(corpus.is_test))
        return self._whole_pools.setdefault(tokens, fresh)


class _Group:
    """The settings of one topic that see the same documents."""

    def __init__(
        self, owner: Experiment, sampler: Sampler, sizes: Sizes, tokens: str, cells: dict[str, Cell]
    ) -> None:
        self.owner, self.sampler, self.sizes = owner, sampler, sizes
        self.corpus = owner.corpora[tokens]
        self.shared_pool = owner.whole_pool(tokens) if sampler.takes_whole_test_set(sizes) else None
        # A method runs once for all the settings that differ only on axes that it ignores.
        self.uses: dict[Request, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
        for method in (owner.registry[name] for name in owner.grid["methods"]):
            for setting, cell in cells.items():
                read = Cell(**{axis: getattr(cell, axis) for axis in method.axes})
                self.uses[Request(method, read)][cell.digits].append(setting)
        self.families: dict[tuple[Any, bool], list[Request]] = defaultdict(list)
        for request in self.uses:
            module = import_module(adapter_module(request.method))
            self.families[module, request.method.is_oracle].append(request)

    def batches(self, trials: range) -> list[range]:
        size = -(-len(trials) // self.owner.threads)
        size = size if self.shared_pool else min(size, _MOST_POOLS_AT_ONCE)
        return [trials[start : start + size] for start in range(0, len(trials), size)]

    def run(self, batch: range) -> tuple[list[Record], list[Record]]:
        sampler, corpus = self.sampler, self.corpus
        labelled = np.array([sampler.labelled(self.sizes, trial) for trial in batch])
        if self.shared_pool:
            pools = [self.shared_pool.rows] * len(batch)
            truth = Truth(sampler.positive[pools[0]], corpus.lengths[pools[0]])
            outcomes = self._outcomes(self.shared_pool, labelled)
        else:
            pools = [sampler.pool(self.sizes, trial) for trial in batch]
            apart = [
                list(self._outcomes(Pool(corpus.counts, rows), labelled[index : index + 1]))
                for index, rows in enumerate(pools)
            ]
            # With each pool's positives put first, all can be measured against one truth.
            order = np.argsort(~sampler.positive[pools], axis=1, kind="stable")
            rows = np.take_along_axis(np.array(pools), order, axis=1)
            truth = Truth(sampler.positive[rows[0]], corpus.lengths[rows])
            outcomes = (_stacked(same, order) for same in zip(*apart, strict=True))
        results = [row for outcome in outcomes for row in self._records(outcome, truth, batch)]
        return results, [self._draw(*drawn) for drawn in zip(batch, labelled, pools, strict=True)]

    def _outcomes(self, pool: Pool, labelled: Ints) -> Iterator[Outcome]:
        trials = Trials(pool, labelled, self.sampler.positive[labelled].astype(np.int64))
        told = trials._replace(true_codes=self.sampler.positive[pool.rows].astype(np.int64))
        for (module, oracle), requests in self.families.items():
            yield from module.run(told if oracle else trials, requests)

    def _draw(self, trial: int, labelled: Ints, pool: Ints) -> Record:
        every_label = self.sizes[:2] == self.sampler.available[:2]
        return {
            "draw": self.sizes.name,
            "trial": trial,
            "train_ids": "all" if every_label else self._ids(labelled),
            "test_ids": "all" if self.shared_pool else self._ids(pool),
        }

    def _ids(self, rows: Ints) -> str:
        return " ".join(map(str, self.corpus.ids[rows].tolist()))

    def _records(self, outcome: Outcome, truth: Truth, trials: range) -> Iterator[Record]:
        grid, stopped = self.owner.grid, outcome.stopped_early
        common = {
            "method": outcome.request.method.name,
            "draw": self.sizes.name,
            "test_size": len(truth.positive),
            "test_positives": self.sizes.test_positives,
        }
        for digits, settings in self.uses[outcome.request].items():
            values = measure(outcome, truth, grid["rankings"], grid["extra_metrics"], digits)
            for index, numbers in enumerate(np.column_stack(list(values.values())).tolist()):
                record = common | dict(zip(values, numbers, strict=True))
                record["trial"] = trials[outcome.first_trial + index]
                record["stopped_early"] = int(stopped is not None and stopped[index])
                yield from (record | {"setting": setting} for setting in settings)


def _stacked(outcomes: Sequence[Outcome], order: Ints) -> Outcome:
    """One-trial outcomes as a single one, with each trial's documents in the given order."""

    def joined(name: str) -> Any:
        parts = [getattr(outcome, name) for outcome in outcomes]
        if parts[0] is None:
            return None
        stack = np.concatenate(parts)
        return np.take_along_axis(stack, order, axis=1) if stack.ndim == 2 else stack

    return Outcome(outcomes[0].request, 0, *map(joined, Outcome._fields[2:]))
