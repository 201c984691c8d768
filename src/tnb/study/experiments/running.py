"""Run an experiment: every setting, method and trial on some topics of one corpus."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from math import ceil
from typing import NamedTuple

import numpy as np

from tnb.core.arrays import Ints
from tnb.core.errors import InputError
from tnb.models.method import Method
from tnb.study import ALL_CLASSES
from tnb.study.corpora.corpus import Corpus
from tnb.study.experiments.adapters import (
    Adapter,
    FitError,
    Outcome,
    Pool,
    Request,
    Trials,
    load_adapter,
)
from tnb.study.experiments.design import Cell, Grid, cells, takes_all_classes
from tnb.study.experiments.draws import DRAW_COLUMNS, draw_record, make_samplers
from tnb.study.experiments.measures import Measures, Truth, measure_classes, measure_topic
from tnb.study.experiments.parameter_grid import Choices, as_tuned
from tnb.study.experiments.programs import ProgramError
from tnb.study.experiments.records import (
    RESULT_COLUMNS,
    DrawRecord,
    SkippedSetting,
    TrialResult,
    write_records,
)
from tnb.study.experiments.sampling import BaseSampler, DrawSizes, TooFewDocumentsError

# Where each trial has a pool of its own, this bounds the answers that a thread holds in memory.
_MOST_POOLS_AT_ONCE = 25


class ExperimentRecords(NamedTuple):
    """What running an experiment, or a part of one, leaves."""

    results: list[TrialResult | SkippedSetting]
    draws: list[DrawRecord]


@dataclass
class Experiment:
    """An experiment of the config on one corpus, ready to run on any topics and trials."""

    corpus_name: str
    corpora: Mapping[str, Corpus]  # the corpus under each preprocessing, by `Cell.tokens`
    grid: Grid
    registry: Mapping[str, Method]  # handed in, so that a new entry makes no job stale
    seed: int
    threads: int = 1
    choices: Choices = field(default_factory=dict)  # of the tuned methods' parameters
    _whole_pools: dict[str, Pool] = field(default_factory=dict, init=False, repr=False)

    def run(self, topics: Sequence[str] | None, trials: range) -> ExperimentRecords:
        """Run every setting and method in these trials, and return the results and the draws.

        With no `topics`, those that the corpus studies are run. A setting for which the corpus has
        too few documents is recorded as skipped. An estimator that fails raises `InputError`.
        """
        # The corpora differ only in their words, so any of them serves for drawing.
        corpus = next(iter(self.corpora.values()))
        sampler_of_topic = make_samplers(corpus, self.corpus_name, self.grid, topics, self.seed)
        records = ExperimentRecords(results=[], draws=[])
        for topic, sampler in sampler_of_topic.items():
            try:
                topic_records = self._run_topic(sampler, trials)
            except FitError as failure:
                raise self._explain_failure(failure, topic) from failure.__cause__
            records.results.extend(topic_records.results)
            records.draws.extend(topic_records.draws)
        return records

    def record(self, topics: Sequence[str] | None, trials: range, results: str, draws: str) -> None:
        """Run the trials, and write the results and the draws to CSV files at these two paths."""
        records = self.run(topics, trials)
        write_records(results, [result.as_record() for result in records.results], RESULT_COLUMNS)
        write_records(draws, records.draws, DRAW_COLUMNS)

    def whole_pool(self, tokens: str, test_rows: Ints) -> Pool:
        """Return the `Pool` of all test rows, with the word counts of the preprocessing `tokens`.

        It is made once for each `tokens`, and later calls ignore `test_rows`. So the work that
        needs no labels is shared by all topics and settings.
        """
        if tokens not in self._whole_pools:
            self._whole_pools[tokens] = Pool.of_corpus(self.corpora[tokens], test_rows)
        return self._whole_pools[tokens]

    def _run_topic(self, sampler: BaseSampler, trials: range) -> ExperimentRecords:
        """Run every setting on the sampler's topic, and return the sorted results and the draws.

        A setting for which the corpus has too few documents gets one result, which gives the
        reason.
        """
        results: list[TrialResult | SkippedSetting] = []
        settings_by_documents: dict[tuple[DrawSizes, str], dict[str, Cell]] = defaultdict(dict)
        for setting, cell in cells(self.grid).items():
            try:
                sizes = sampler.sizes(cell)
            except TooFewDocumentsError as reason:
                skipped = SkippedSetting(
                    corpus=self.corpus_name,
                    experiment=self.grid["name"],
                    setting=setting,
                    topic=sampler.topic,
                    skipped=str(reason),
                )
                results.append(skipped)
            else:
                settings_by_documents[sizes, cell.tokens][setting] = cell

        # Groups that differ only in their preprocessing have the same draws, which are kept once.
        draws_by_sizes: dict[DrawSizes, list[DrawRecord]] = {}
        with ThreadPoolExecutor(self.threads) as workers:
            for (sizes, tokens), settings in settings_by_documents.items():
                group = _SettingGroup(self, sampler, sizes, tokens, settings)
                batches = group.split_into_batches(trials)
                if self.threads > 1:
                    finished = list(workers.map(group.run_batch, batches))
                else:
                    finished = [group.run_batch(batch) for batch in batches]
                results += [result for batch in finished for result in batch.results]
                draws_by_sizes[sizes] = [draw for batch in finished for draw in batch.draws]

        results.sort(key=_place_in_file)
        draws = [draw for of_one_size in draws_by_sizes.values() for draw in of_one_size]
        return ExperimentRecords(results, draws)

    def _explain_failure(self, failure: FitError, topic: str) -> InputError:
        """Return the error that tells the user which method failed, in which trial, and why."""
        cause = failure.__cause__
        reason = cause if isinstance(cause, ProgramError) else f"{type(cause).__name__}: {cause}"
        task = "all classes" if topic == ALL_CLASSES else f"the topic {topic!r}"
        return InputError(
            f"The method {failure.method} failed on {task} of {self.corpus_name}, in trial "
            f"{failure.trial} of the experiment {self.grid['name']}. "
            f"{reason}"
        )


def _place_in_file(result: TrialResult | SkippedSetting) -> tuple[str, str, int]:
    """Return the key that sorts a topic's results by setting, then method, then trial."""
    if isinstance(result, SkippedSetting):
        return result.setting, "", 0
    return result.setting, result.method, result.trial


class _SettingGroup:
    """The settings of one topic that see the same documents, and so are run together."""

    def __init__(
        self,
        experiment: Experiment,
        sampler: BaseSampler,
        sizes: DrawSizes,
        tokens: str,
        settings: Mapping[str, Cell],
    ) -> None:
        self.experiment = experiment
        self.sampler = sampler
        self.sizes = sizes
        self.corpus = experiment.corpora[tokens]
        self.shared_pool: Pool | None = None
        if sampler.takes_whole_test_set(sizes):
            self.shared_pool = experiment.whole_pool(tokens, sampler.test_rows)

        methods = [experiment.registry[name] for name in experiment.grid["methods"]]
        self.settings_by_request = _plan_requests(methods, settings, experiment.choices)
        # Oracles are called apart from the other methods of their adapter, as they get test labels.
        self.requests_by_adapter: dict[tuple[Adapter, bool], list[Request]] = defaultdict(list)
        for request in self.settings_by_request:
            adapter = load_adapter(request.method)
            self.requests_by_adapter[adapter, request.method.is_oracle].append(request)

    def split_into_batches(self, trials: range) -> list[range]:
        """Cut the trials into consecutive batches, to be shared among the threads."""
        size = ceil(len(trials) / self.experiment.threads)
        if self.shared_pool is None:
            size = min(size, _MOST_POOLS_AT_ONCE)
        return [trials[start : start + size] for start in range(0, len(trials), size)]

    def run_batch(self, batch: range) -> ExperimentRecords:
        """Draw these trials, run every method on them, and return the results and the draws."""
        labelled = np.array([self.sampler.labelled(self.sizes, trial) for trial in batch])
        if self.shared_pool is None:
            pools = [self.sampler.pool(self.sizes, trial) for trial in batch]
            outcomes, truth = self._run_on_separate_pools(pools, labelled, batch)
        else:
            rows = self.shared_pool.rows
            pools = [rows] * len(batch)
            outcomes = self._run_methods(self.shared_pool, labelled, first_trial=batch[0])
            truth = Truth(codes=self.sampler.codes[rows], lengths=self.corpus.lengths[rows])

        results: list[TrialResult | SkippedSetting] = []
        for outcome in outcomes:
            results += self._score_outcome(outcome, truth, batch)
        draws = [
            draw_record(self.corpus, self.sampler, self.sizes, trial, labelled_rows, pool_rows)
            for trial, labelled_rows, pool_rows in zip(batch, labelled, pools, strict=True)
        ]
        return ExperimentRecords(results, draws)

    def _run_on_separate_pools(
        self, pools: list[Ints], labelled: Ints, batch: range
    ) -> tuple[Iterator[Outcome], Truth]:
        """Run each trial on its own test documents, and return the outcomes and the true classes.

        Each outcome holds one request's answers in all the trials, with each trial's positive
        documents moved to the front. The trials have equally many positives, so one array of true
        classes then fits them all.
        """
        outcomes_by_trial = []
        for index, trial in enumerate(batch):
            pool = Pool.of_corpus(self.corpus, pools[index])
            outcomes = self._run_methods(pool, labelled[index : index + 1], first_trial=trial)
            outcomes_by_trial.append(list(outcomes))

        pool_rows = np.array(pools)
        positives_first = np.argsort(~self.sampler.codes[pool_rows], axis=1, kind="stable")
        sorted_rows = np.take_along_axis(pool_rows, positives_first, axis=1)
        truth = Truth(
            codes=self.sampler.codes[sorted_rows[0]], lengths=self.corpus.lengths[sorted_rows]
        )
        outcomes_by_request = zip(*outcomes_by_trial, strict=True)
        stacked = (Outcome.stack(outcomes, positives_first) for outcomes in outcomes_by_request)
        return stacked, truth

    def _run_methods(self, pool: Pool, labelled: Ints, first_trial: int) -> Iterator[Outcome]:
        """Yield every method's answers for a pool. `labelled` has a row for each trial.

        Only the oracles are given the pool's true classes.
        """
        codes = self.sampler.codes
        trials = Trials(
            pool=pool,
            rows=labelled,
            codes=codes[labelled].astype(np.int64),
            first_number=first_trial,
            classes=self.sampler.classes,
        )
        trials_for_oracles = trials._replace(true_codes=codes[pool.rows].astype(np.int64))
        for (adapter, is_oracle), requests in self.requests_by_adapter.items():
            yield from adapter(trials_for_oracles if is_oracle else trials, requests)

    def _score_outcome(self, outcome: Outcome, truth: Truth, batch: range) -> Iterator[TrialResult]:
        """Score a method's answers, and yield a `TrialResult` for each trial and setting.

        One outcome serves all the settings that differ only on axes that its method ignores.
        """
        stopped_early = outcome.stopped_early
        for digits, settings in self.settings_by_request[outcome.request].items():
            measures = self._measure(outcome, truth, digits)
            values_by_trial = np.column_stack(list(measures.values())).tolist()
            for index, values in enumerate(values_by_trial):
                measures_of_trial = dict(zip(measures, values, strict=True))
                for setting in settings:
                    yield TrialResult(
                        corpus=self.experiment.corpus_name,
                        experiment=self.experiment.grid["name"],
                        setting=setting,
                        topic=self.sampler.topic,
                        method=outcome.request.method.name,
                        trial=batch[outcome.first_index + index],
                        draw=self.sizes.name,
                        test_size=len(truth.codes),
                        test_positives=self.sizes.test_positives,
                        stopped_early=stopped_early is not None and bool(stopped_early[index]),
                        measures=measures_of_trial,
                    )

    def _measure(self, outcome: Outcome, truth: Truth, digits: int) -> Measures:
        """Return the experiment's measures of a method's answers, by name, with a value a trial."""
        grid = self.experiment.grid
        if takes_all_classes(grid):
            return measure_classes(outcome, truth)
        return measure_topic(outcome, truth, grid["rankings"], grid["extra_metrics"], digits)


def _plan_requests(
    methods: Sequence[Method], settings: Mapping[str, Cell], choices: Choices
) -> dict[Request, dict[int, list[str]]]:
    """Return the distinct runs that the settings need, as {request: {digits: names of settings}}.

    A method runs once for all the settings that differ only on axes that it ignores. Those settings
    are grouped by their `digits`, the one axis that changes how the same answers are scored.
    """
    plan: dict[Request, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for method in methods:
        for setting, cell in settings.items():
            axes = Cell.from_axes(cell.axes(method.axes))
            request = Request(*as_tuned(method, axes, setting, choices))
            plan[request][cell.digits].append(setting)
    return plan
