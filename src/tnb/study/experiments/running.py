"""Run an experiment: every setting, method and trial on some topics of one corpus."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

import numpy as np

from tnb.core.arrays import Ints
from tnb.core.errors import InputError
from tnb.models.method import Method
from tnb.study import ALL_CLASSES
from tnb.study.corpora.corpus import Corpus
from tnb.study.experiments.adapters import FitError, Outcome, Pool, Request, Trials
from tnb.study.experiments.design import Cell, adapter_module, cells, takes_all_classes
from tnb.study.experiments.draws import DRAW_COLUMNS, draw_record, samplers
from tnb.study.experiments.measures import Truth, measure, measure_classes
from tnb.study.experiments.records import RESULT_COLUMNS, Record, write_records
from tnb.study.experiments.sampling import TooFewDocumentsError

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

    def run(self, topics: Sequence[str] | None, trials: range) -> tuple[list[Record], list[Record]]:
        """The results and the draws, on these topics or else on the corpus's own."""
        corpus = next(iter(self.corpora.values()))
        by_topic = samplers(corpus, self.corpus_name, self.grid, topics, self.seed)
        results: list[Record] = []
        draws: list[Record] = []
        for topic, sampler in by_topic.items():
            try:
                rows, drawn = self._run_topic(sampler, trials)
            except FitError as failure:
                raise self._explained(failure, topic) from failure.__cause__
            place = {"corpus": self.corpus_name, "topic": topic, "experiment": self.grid["name"]}
            results += [{**place, **row} for row in rows]
            draws += drawn
        return results, draws

    def record(self, topics: Sequence[str] | None, trials: range, results: str, draws: str) -> None:
        rows, drawn = self.run(topics, trials)
        write_records(results, rows, RESULT_COLUMNS)
        write_records(draws, drawn, DRAW_COLUMNS)

    def whole_pool(self, tokens: str, rows: Ints) -> Pool:
        """The whole test set, kept so that label-free work is shared by topics and settings."""
        return self._whole_pools.setdefault(tokens, _pool(self.corpora[tokens], rows))

    def _run_topic(self, sampler: Any, trials: range) -> tuple[list[Record], list[Record]]:
        results: list[Record] = []
        draws: dict[Any, list[Record]] = {}
        groups: dict[tuple[Any, str], dict[str, Cell]] = defaultdict(dict)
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
                draws[sizes] = [row for _, rows in batches for row in rows]
        results.sort(key=lambda row: (row["setting"], row.get("method", ""), row.get("trial", 0)))
        return results, [row for rows in draws.values() for row in rows]

    def _explained(self, failure: FitError, topic: str) -> InputError:
        (method, trial), cause = failure.args, failure.__cause__
        task = "all classes" if topic == ALL_CLASSES else f"the topic {topic!r}"
        return InputError(
            f"The method {method} failed on {task} of {self.corpus_name}, in trial "
            f"{trial} of the experiment {self.grid['name']}. {type(cause).__name__}: {cause}"
        )


class _Group:
    """The settings of one topic that see the same documents."""

    def __init__(
        self, owner: Experiment, sampler: Any, sizes: Any, tokens: str, cells: dict[str, Cell]
    ) -> None:
        self.owner, self.sampler, self.sizes = owner, sampler, sizes
        self.corpus = owner.corpora[tokens]
        whole = sampler.takes_whole_test_set(sizes)
        self.shared_pool = owner.whole_pool(tokens, sampler.test_rows) if whole else None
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
            truth = Truth(sampler.codes[pools[0]], corpus.lengths[pools[0]])
            outcomes = self._outcomes(self.shared_pool, labelled, batch[0])
        else:
            pools = [sampler.pool(self.sizes, trial) for trial in batch]
            apart = [
                list(self._outcomes(_pool(corpus, rows), labelled[index : index + 1], batch[index]))
                for index, rows in enumerate(pools)
            ]
            # With each pool's positives put first, all can be measured against one truth.
            order = np.argsort(~sampler.codes[pools], axis=1, kind="stable")
            rows = np.take_along_axis(np.array(pools), order, axis=1)
            truth = Truth(sampler.codes[rows[0]], corpus.lengths[rows])
            outcomes = (_stacked(same, order) for same in zip(*apart, strict=True))
        results = [row for outcome in outcomes for row in self._records(outcome, truth, batch)]
        draws = zip(batch, labelled, pools, strict=True)
        return results, [draw_record(corpus, sampler, self.sizes, *drawn) for drawn in draws]

    def _outcomes(self, pool: Pool, labelled: Ints, first: int) -> Iterator[Outcome]:
        codes = self.sampler.codes[labelled].astype(np.int64)
        trials = Trials(pool, labelled, codes, first=first, classes=self.sampler.classes)
        told = trials._replace(true_codes=self.sampler.codes[pool.rows].astype(np.int64))
        for (module, oracle), requests in self.families.items():
            yield from module.run(told if oracle else trials, requests)

    def _records(self, outcome: Outcome, truth: Truth, trials: range) -> Iterator[Record]:
        grid, stopped = self.owner.grid, outcome.stopped_early
        common = {
            "method": outcome.request.method.name,
            "draw": self.sizes.name,
            "test_size": len(truth.codes),
            "test_positives": self.sizes.test_positives,
        }
        for digits, settings in self.uses[outcome.request].items():
            if takes_all_classes(grid):
                values = measure_classes(outcome, truth)
            else:
                values = measure(outcome, truth, grid["rankings"], grid["extra_metrics"], digits)
            for index, numbers in enumerate(np.column_stack(list(values.values())).tolist()):
                record = common | dict(zip(values, numbers, strict=True))
                record["trial"] = trials[outcome.first_trial + index]
                record["stopped_early"] = int(stopped is not None and stopped[index])
                yield from (record | {"setting": setting} for setting in settings)


def _pool(corpus: Corpus, rows: Ints) -> Pool:
    return Pool(corpus.counts, rows, corpus.unlabelled)


def _stacked(outcomes: Sequence[Outcome], order: Ints) -> Outcome:
    """One-trial outcomes as a single one, with each trial's documents in the given order."""

    def joined(name: str) -> Any:
        parts = [getattr(outcome, name) for outcome in outcomes]
        if parts[0] is None:
            return None
        stack = np.concatenate(parts)
        return np.take_along_axis(stack, order, axis=1) if stack.ndim == 2 else stack

    return Outcome(outcomes[0].request, 0, *map(joined, Outcome._fields[2:]))
