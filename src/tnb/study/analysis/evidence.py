"""What claims are judged on: bootstrap means, so that any formula over them has an interval."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from tnb.kernels.rows import Floats
from tnb.statistics import resampled_means
from tnb.study import AVERAGE
from tnb.study.analysis.results import NotRunError, Results, select
from tnb.study.analysis.summaries import paper_topics
from tnb.study.experiments.design import measure_name, parse_setting, setting_name

# With fewer, a bootstrap interval says nothing.
LEAST_TRIALS = 5


def _resampled(values: Floats) -> Floats:
    if values.shape[-1] < LEAST_TRIALS:
        raise NotRunError("too few trials")
    return resampled_means(values)


@dataclass
class MeasuredBreakevens:
    """Breakeven under one ranking, on those of the paper's topics that were run."""

    results: Results
    figure_3: pd.DataFrame
    ranking: str

    @property
    def topics(self) -> list[str]:
        for key, block in self.results.blocks.items():
            if key[:2] == ("reuters", "topics"):
                return paper_topics(block, self.figure_3)
        raise NotRunError("topics")

    def by_topic(self, method: str, experiment: str = "topics", **point: Any) -> Floats:
        block = self.results.block("reuters", experiment, setting_name(point), method)
        return _resampled(block.of(measure_name("breakeven", self.ranking), self.topics))

    def average(self, method: str, experiment: str = "topics", **point: Any) -> Floats:
        return self.by_topic(method, experiment, **point).mean(axis=0)

    def sweep(self, method: str, experiment: str, axis: str, least: float = 0) -> Floats:
        """The average at each numeric value of an axis, from `least` upward."""
        keys = (key for key in self.results.blocks if key[:2] == ("reuters", experiment))
        found = {parse_setting(key.setting).get(axis) for key in keys}
        values = sorted(value for value in found if isinstance(value, float) and value >= least)
        if not values:
            raise NotRunError(axis)
        return np.array([self.average(method, experiment, **{axis: value}) for value in values])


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
    splits: pd.DataFrame

    def f1(self, model: str) -> Floats:
        return _resampled(self._column(model, "f1"))

    def share_of_splits_losing_a_column(self) -> Floats:
        lost = self._column("gnb", "columns") < self._column("lda", "columns")
        return _resampled(lost.astype(np.float64))

    def minority_share(self) -> Floats:
        share = _resampled(self._column("lda", "positive_share"))
        return np.minimum(share, 1 - share)

    def _column(self, model: str, name: str) -> Floats:
        return np.asarray(select(self.splits, model=model, skipped="")[name], dtype=np.float64)


@dataclass
class PublishedF1(MeasuredF1):
    """The post's own mean F1; `splits` is its table of models."""

    def f1(self, model: str) -> Floats:
        return np.asarray(select(self.splits, model=model)["mean"], dtype=np.float64)

    def _column(self, model: str, name: str) -> Floats:
        raise NotRunError("the post gives no number")
