"""The table that sets each variation's headline numbers and verdicts beside the baseline's."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from math import nan
from typing import NamedTuple

import pandas as pd

from tnb.core.arrays import Floats
from tnb.core.statistics import statistic_interval
from tnb.study import BASELINE, LEAST_TRIALS, MAIN_EXPERIMENT
from tnb.study.analysis.claims import judge_claim
from tnb.study.analysis.evidence import (
    BreakevenEvidence,
    MeasuredBreakevens,
    PublishedBreakevens,
)
from tnb.study.analysis.paper_claims import PAPER_CLAIMS
from tnb.study.analysis.results import Block, BlockKey, NotRunError, Results
from tnb.study.analysis.verdicts import FAILS, Claim
from tnb.study.experiments.design import DEFAULT_SETTING, split_measure_name

NOT_JUDGED = "not judged"
# The sides of a published number on which a claim about it can fail.
ABOVE = "above"
BELOW = "below"
# With the experiment, these columns of the per-trial results tell which documents were drawn.
_DRAW_COLUMNS = ["setting", "topic", "trial", "draw"]


class VariedTrials(NamedTuple):
    """The per-trial results of the paper's experiments under one variation."""

    changed: pd.DataFrame
    reused: pd.DataFrame  # the baseline's, of experiments in which the variation changes nothing


class _Finding(NamedTuple):
    """A quantity's value in one run, with the intervals of `Estimate` and any verdict."""

    measured: float = nan
    ci_low: float = nan
    ci_high: float = nan
    topics_low: float = nan
    topics_high: float = nan
    judged_over: str = ""
    verdict: str = ""
    published: float = nan  # only if the claim is judged against it
    side: str = ""  # of the published value, if the claim fails against that


class _Quantity(NamedTuple):
    """A headline number, or with a `claim` the quantity on which that is judged."""

    id: str
    ranking: str
    statistic: Callable[[BreakevenEvidence], Floats]
    claim: Claim[BreakevenEvidence] | None = None


class _WatchedResults(Results):
    """Results that note which experiments a formula reads."""

    def __init__(self, trials: pd.DataFrame) -> None:
        super().__init__(trials)
        self.experiments_read: set[str] = set()

    def block(self, corpus: str, experiment: str, setting: str, method: str) -> Block:
        """Note the experiment, and return a method's results in one of its settings."""
        self.experiments_read.add(experiment)
        return super().block(corpus, experiment, setting, method)


class _Run:
    """The per-trial results of the paper's experiments, in the baseline or under one variation."""

    def __init__(self, trials: pd.DataFrame, figure_3: pd.DataFrame) -> None:
        self.results = _WatchedResults(trials)
        self._figure_3 = figure_3
        self._draws = {
            experiment: set(rows[_DRAW_COLUMNS].itertuples(index=False, name=None))
            for experiment, rows in trials[trials["skipped"] == ""].groupby("experiment")
        }

    def versions(self, quantity: _Quantity) -> Floats:
        """Return the quantity's value and then its bootstrap resamples, or raise `NotRunError`."""
        return quantity.statistic(self._evidence(quantity))

    def experiments_behind(self, quantity: _Quantity) -> set[str]:
        """Return the experiments that the quantity is computed from, or raise `NotRunError`."""
        self.results.experiments_read.clear()
        self.versions(quantity)
        return set(self.results.experiments_read)

    def find(self, quantity: _Quantity) -> _Finding:
        """Return the quantity's estimate and any verdict, or raise `NotRunError`."""
        evidence = self._evidence(quantity)
        estimate = evidence.estimate(quantity.statistic, general=False)
        if quantity.claim is None:
            return _Finding(estimate.mean, estimate.ci_low, estimate.ci_high)
        in_the_paper = PublishedBreakevens(self.results, self._figure_3)
        row = judge_claim(quantity.claim, evidence, in_the_paper, "paper", quantity.ranking)
        finding = _Finding(
            row.measured,
            row.ci_low,
            row.ci_high,
            row.topics_low,
            row.topics_high,
            row.judged_over,
            row.verdict,
        )
        if not quantity.claim.region.around_published:
            return finding
        side = ABOVE if row.measured > row.published else BELOW
        return finding._replace(published=row.published, side=side if row.verdict == FAILS else "")

    def has_the_draws_of(self, other: "_Run", experiments: set[str]) -> bool:
        """Return whether each trial of these experiments saw the same documents in both runs."""
        return all(self._draws.get(name) == other._draws.get(name) for name in experiments)

    def _evidence(self, quantity: _Quantity) -> MeasuredBreakevens:
        """Return the run's breakeven points under the quantity's ranking."""
        return MeasuredBreakevens(self.results, self._figure_3, quantity.ranking)


class _Change(NamedTuple):
    """How a quantity differs from the baseline's. Without paired draws it has no difference."""

    verdict_changed: bool = False
    paired: bool = False
    difference: float = nan
    difference_low: float = nan
    difference_high: float = nan
    note: str = ""


class _Comparison(NamedTuple):
    """A quantity under a variation and in the baseline."""

    varied: _Finding
    baseline: _Finding
    change: _Change


_COLUMNS = [
    *("variation", "kind", "id", "claim", "ranking"),
    *_Finding._fields,
    *(f"baseline_{field}" for field in _Finding._fields),
    *_Change._fields,
]


def variations_table(
    baseline_trials: pd.DataFrame,
    trials_by_variation: Mapping[str, VariedTrials],
    figure_3: pd.DataFrame,
) -> pd.DataFrame:
    """Return a row for each variation, ranking, and headline number or claim of the paper.

    A headline number is a method's mean breakeven point in the experiment `topics`. The arguments
    are per-trial results on Reuters, and the paper's published figures.
    """
    baseline = _Run(baseline_trials, figure_3)
    quantities = list(_quantities(baseline.results))
    rows = []
    for name, trials in trials_by_variation.items():
        varied = _Run(pd.concat([part for part in trials if len(part)]), figure_3)
        reused_experiments = set(trials.reused["experiment"])
        for quantity in quantities:
            comparison = _compare(quantity, varied, baseline, reused_experiments)
            kind = "claim" if quantity.claim else "headline"
            text = quantity.claim.text if quantity.claim else ""
            labels = (name, kind, quantity.id, text, quantity.ranking)
            rows.append((*labels, *comparison.varied, *comparison.baseline, *comparison.change))
    table = pd.DataFrame(rows, columns=_COLUMNS)
    # Both runs have the same published value, but a variation that was not judged lacks it.
    table["published"] = table.pop("baseline_published")
    return table


def with_baseline_as_rows(table: pd.DataFrame) -> pd.DataFrame:
    """Return the table of variations with the baseline in rows of its own, which come first."""
    baseline = table.drop_duplicates(["kind", "id", "ranking"])
    its_values = baseline.filter(regex="^baseline_").rename(
        columns=lambda column: column.removeprefix("baseline_")
    )
    baseline = baseline.assign(variation=BASELINE, verdict_changed=False, note="", **its_values)
    return pd.concat([baseline, table], ignore_index=True)


def skipped_settings(trials_by_variation: Mapping[str, VariedTrials]) -> list[pd.DataFrame]:
    """Return the settings that each variation had to skip, with its name after the experiment's."""
    tables = []
    for name, trials in trials_by_variation.items():
        skipped = Results(trials.changed).skipped
        tables.append(skipped.assign(experiment=skipped["experiment"] + f".{name}"))
    return tables


def _quantities(baseline: Results) -> Iterator[_Quantity]:
    """Yield the headline numbers and then the paper's claims, under each ranking that was run."""
    rankings = set()
    for key, block in baseline.of_experiment("reuters", MAIN_EXPERIMENT).items():
        for metric, ranking in map(split_measure_name, block.measures):
            if metric == "breakeven" and key.setting == DEFAULT_SETTING:
                rankings.add(ranking)
                yield _Quantity(key.method, ranking, partial(_average, method=key.method))
    for claim in PAPER_CLAIMS:
        for ranking in sorted(rankings) or ["exact"]:
            yield _Quantity(claim.id, ranking, claim.statistic, claim)


def _average(evidence: BreakevenEvidence, method: str) -> Floats:
    """Return the method's breakeven point, averaged over the paper's topics."""
    return evidence.average(method)


def _compare(
    quantity: _Quantity, varied: _Run, baseline: _Run, reused_experiments: set[str]
) -> _Comparison:
    """Return a quantity in both runs and how it differs, with a note where it cannot be judged."""
    unknown = _Finding(verdict=NOT_JUDGED if quantity.claim else "")
    try:
        experiments = baseline.experiments_behind(quantity)
    except NotRunError as error:
        return _Comparison(unknown, unknown, _Change(note=_why_not_run(error)))
    before = baseline.find(quantity)

    reason = _skipped_in_one_run(varied.results, baseline.results, experiments)
    if reason:
        return _Comparison(unknown, before, _Change(note=reason))
    try:
        after = varied.find(quantity)
    except NotRunError as error:
        return _Comparison(unknown, before, _Change(note=_why_not_run(error)))

    change = _Change(verdict_changed=after.verdict != before.verdict)
    if experiments <= reused_experiments:
        names = " and ".join(sorted(experiments))
        note = f"The experiment {names} sweeps what the variation sets, or already has that value."
        change = change._replace(note=note)
    if not varied.has_the_draws_of(baseline, experiments):
        return _Comparison(after, before, change)
    difference, low, high = statistic_interval(
        varied.versions(quantity) - baseline.versions(quantity)
    )
    paired = change._replace(
        paired=True, difference=difference, difference_low=low, difference_high=high
    )
    return _Comparison(after, before, paired)


def _skipped_in_one_run(varied: Results, baseline: Results, experiments: set[str]) -> str:
    """Return why just one of the two runs skipped a part of these experiments, or else "".

    Means over other topics or settings could not be set side by side. The main experiment always
    counts, since it decides the topics of the others.
    """
    skipped = pd.concat([varied.skipped, baseline.skipped])
    in_one_run = skipped.drop_duplicates(["experiment", "setting", "topic"], keep=False)
    for row in in_one_run.itertuples():
        if row.experiment in {MAIN_EXPERIMENT, *experiments}:
            return f"In the experiment {row.experiment}, the topic {row.topic} {row.skipped}."
    return ""


def _why_not_run(error: NotRunError) -> str:
    """Return a sentence that says which results a quantity lacks."""
    lacking = error.args[0]
    if isinstance(lacking, BlockKey):
        setting = "" if lacking.setting == DEFAULT_SETTING else f" with {lacking.setting}"
        return f"The experiment {lacking.experiment} did not run {lacking.method}{setting}."
    reasons = {
        "too few trials": f"It needs at least {LEAST_TRIALS} trials.",
        "a trend needs two points": "It needs at least two topics, or two settings of a sweep.",
        "none of the paper's topics": "None of the paper's topics was run.",
    }
    return reasons.get(lacking, f"Its experiment lacks results for {lacking}.")
