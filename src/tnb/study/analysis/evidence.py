"""What claims are judged on. A claim is one formula, which each kind of evidence evaluates."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

from tnb.core.arrays import Floats
from tnb.core.statistics import mean_interval, resampled_means, statistic_interval, t_interval
from tnb.study import AVERAGE
from tnb.study.analysis.results import Block, NotRunError, Results, select
from tnb.study.analysis.split_summaries import split_interval
from tnb.study.analysis.summaries import paper_topics
from tnb.study.experiments.design import measure_name, parse_setting, setting_name

# With fewer, a bootstrap interval says nothing.
LEAST_TRIALS = 5
# How many draws each source averaged.
_PAPER_TRIALS, _POST_SPLITS = 10, 100
Statistic = Callable[[Any], Floats]


class Estimate(NamedTuple):
    mean: float = np.nan
    ci_low: float = np.nan
    ci_high: float = np.nan
    topics_low: float = np.nan
    topics_high: float = np.nan
    judged_over: str = ""

    @property
    def deciding_interval(self) -> tuple[float, float]:
        if self.judged_over == "topics":
            return self.topics_low, self.topics_high
        return self.ci_low, self.ci_high

    def against_a_mean_of(self, theirs: int, ours: int) -> Self:
        """Add the chance error of a published mean, whose draws are taken to vary as ours do."""
        scale = np.sqrt(1 + ours / theirs)
        low, high = self.mean + scale * (np.array([self.ci_low, self.ci_high]) - self.mean)
        both = f"{self.judged_over} of both studies"
        return self._replace(ci_low=low, ci_high=high, judged_over=both)


def _enough(values: Floats) -> Floats:
    if values.shape[-1] < LEAST_TRIALS:
        raise NotRunError("too few trials")
    return values


@dataclass
class MeasuredBreakevens:
    """Breakeven under one ranking, on those of the paper's topics that were run.

    The last axis of each value holds the mean over trials, and then that of each resample.
    """

    results: Results
    figure_3: pd.DataFrame
    ranking: str

    @property
    def topics(self) -> list[str]:
        return paper_topics(self._main_block, self.figure_3)

    @property
    def _main_block(self) -> Block:
        for key, block in self.results.blocks.items():
            if key[:2] == ("reuters", "topics"):
                return block
        raise NotRunError("topics")

    def estimate(self, statistic: Statistic, general: bool = True, known: bool = False) -> Estimate:
        """`general` adds the interval over topics; `known` means that a source prints the value."""
        found = Estimate(*statistic_interval(statistic(self)), judged_over="trials")
        if general:
            by_topic = statistic(_TopicMeans(self.results, self.figure_3, self.ranking))
            _, low, high = map(float, t_interval(by_topic))
            return found._replace(topics_low=low, topics_high=high, judged_over="topics")
        if known:
            trials = self._main_block.of(measure_name("breakeven", self.ranking)).shape[1]
            return found.against_a_mean_of(_PAPER_TRIALS, trials)
        return found

    def under(self, ranking: str) -> Self:
        return replace(self, ranking=ranking)

    def by_topic(self, method: str, experiment: str = "topics", **point: Any) -> Floats:
        block = self.results.block("reuters", experiment, setting_name(point), method)
        values = block.of(measure_name("breakeven", self.ranking), self.topics)
        return resampled_means(_enough(values))

    def over_topics(self, values: Floats) -> Floats:
        return np.asarray(values.mean(axis=0))

    def average(self, method: str, experiment: str = "topics", **point: Any) -> Floats:
        return self.over_topics(self.by_topic(method, experiment, **point))

    def sweep(self, method: str, experiment: str, axis: str, least: float = 0) -> Floats:
        """The average at each numeric value of an axis, from `least` upward."""
        keys = (key for key in self.results.blocks if key[:2] == ("reuters", experiment))
        found = {parse_setting(key.setting).get(axis) for key in keys}
        values = sorted(value for value in found if isinstance(value, float) and value >= least)
        if not values:
            raise NotRunError(axis)
        return np.array([self.average(method, experiment, **{axis: value}) for value in values])


class _TopicMeans(MeasuredBreakevens):
    """Leaves averages undone, so that a linear formula gives its value on each topic."""

    def over_topics(self, values: Floats) -> Floats:
        return values[:, 0]


@dataclass
class PublishedBreakevens(MeasuredBreakevens):
    """The paper's own Figure 3, so that one formula gives both our value and the published one."""

    def by_topic(self, method: str, experiment: str = "topics", **point: Any) -> Floats:
        if experiment != "topics":
            raise NotRunError("the paper prints no number for this experiment")
        return np.asarray(self.figure_3.loc[self.topics, [method]])

    def average(self, method: str, experiment: str = "topics", **point: Any) -> Floats:
        mean = super().average(method, experiment, **point)
        every_topic = len(self.topics) == len(self.figure_3) - 1
        return np.array([self.figure_3.loc[AVERAGE, method]]) if every_topic else mean


@dataclass
class MeasuredF1:
    """Each value has one number for each split."""

    splits: pd.DataFrame

    def estimate(self, statistic: Statistic, general: bool = True, known: bool = False) -> Estimate:
        """Given the table, splits are independent. As samples of e-mail at large, they overlap."""
        values = _enough(statistic(self))
        if general:
            mean, low, high = map(float, split_interval(values, self.splits))
            return Estimate(mean, low, high, judged_over="overlapping splits")
        mean, low, high = map(float, mean_interval(values))
        found = Estimate(mean, low, high, judged_over="splits")
        return found.against_a_mean_of(_POST_SPLITS, len(values)) if known else found

    def f1(self, model: str) -> Floats:
        return self._column(model, "f1")

    def loses_a_column(self) -> Floats:
        return (self._column("gnb", "columns") < self._column("lda", "columns")).astype(np.float64)

    def skew(self) -> Floats:
        shares = self._column("lda", "positive_share")
        return np.abs(shares - shares.mean())

    def _column(self, model: str, name: str) -> Floats:
        return np.asarray(select(self.splits, model=model, skipped="")[name], dtype=np.float64)


@dataclass
class PublishedF1(MeasuredF1):
    """The post's own mean F1; `splits` is its table of models."""

    def f1(self, model: str) -> Floats:
        return np.asarray(select(self.splits, model=model)["mean"], dtype=np.float64)

    def _column(self, model: str, name: str) -> Floats:
        raise NotRunError("the post gives no number")
