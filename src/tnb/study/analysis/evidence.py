"""The numbers that claims are judged on: those that were measured, and those that were published.

A claim's statistic is one formula over some evidence. Applied to the measured evidence it gives the
study's estimate, and applied to the published evidence it gives the source's own value. Whatever
was not run, or not published, raises `NotRunError`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from tnb.core.arrays import Floats
from tnb.core.statistics import (
    clopper_pearson_interval,
    mean_interval,
    resampled_means,
    statistic_interval,
    t_interval,
)
from tnb.study import AVERAGE, LEAST_TRIALS, MAIN_EXPERIMENT
from tnb.study.analysis.results import Block, NotRunError, Results, paper_topics, select
from tnb.study.analysis.split_summaries import split_interval
from tnb.study.analysis.verdicts import Claim, Estimate, topics_decide
from tnb.study.experiments.design import measure_name, parse_setting, setting_name

# How many draws each source averaged.
_PAPER_TRIALS = 10
_POST_SPLITS = 100


@dataclass
class BreakevenEvidence(ABC):
    """Breakeven points on Reuters, for those of the paper's topics that were run.

    The last axis of every array holds *versions* of a mean over trials. The first is the mean
    itself, and measured evidence follows it with the mean of each bootstrap resample. So a formula
    that keeps that axis gives both its value and what its interval is made of.

    A method's `**axes` pick a setting of the experiment, as in `rounds=5`.
    """

    results: Results
    figure_3: pd.DataFrame

    @abstractmethod
    def by_topic(
        self, method: str, experiment: str = MAIN_EXPERIMENT, **axes: float | str
    ) -> Floats:
        """Return the method's breakeven points on Reuters, with a row for each topic that was run.

        The first column is the mean over trials, and any others are bootstrap resamples of it.
        """

    @property
    def topics(self) -> list[str]:
        """The paper's topics that were run, from the commonest to the rarest."""
        return paper_topics(self._main_block, self.figure_3)

    def over_topics(self, values: Floats) -> Floats:
        """Return the mean over the first axis, which is that of the topics."""
        return np.asarray(values.mean(axis=0))

    def average(
        self, method: str, experiment: str = MAIN_EXPERIMENT, **axes: float | str
    ) -> Floats:
        """Return the method's breakeven point, averaged over the topics."""
        return self.over_topics(self.by_topic(method, experiment, **axes))

    def sweep(self, method: str, experiment: str, axis: str, least: float = 0) -> Floats:
        """Return the method's mean breakeven point on Reuters, at each value of the setting `axis`.

        The array has a row for each value that was run, in rising order. Its first column is the
        mean over topics and trials, and any others are bootstrap resamples of that. The values
        themselves are not returned. Words such as "all", and numbers below `least`, are left out.
        If none remains, `NotRunError` is raised.
        """
        keys = self.results.of_experiment("reuters", experiment)
        values_run = {parse_setting(key.setting).get(axis) for key in keys}
        numbers = [value for value in values_run if isinstance(value, float) and value >= least]
        if not numbers:
            raise NotRunError(axis)
        averages = [self.average(method, experiment, **{axis: value}) for value in sorted(numbers)]
        return np.array(averages)

    @property
    def _main_block(self) -> Block:
        """The first method's results in the experiment `topics` on Reuters, or `NotRunError`.

        They show which topics and how many trials were run.
        """
        blocks = list(self.results.of_experiment("reuters", MAIN_EXPERIMENT).values())
        if not blocks:
            raise NotRunError(MAIN_EXPERIMENT)
        return blocks[0]


@dataclass
class MeasuredBreakevens(BreakevenEvidence):
    """The study's own breakeven points, under one ranking."""

    ranking: str

    def by_topic(
        self, method: str, experiment: str = MAIN_EXPERIMENT, **axes: float | str
    ) -> Floats:
        """Return a row for each Reuters topic: the mean breakeven point, then each resample's.

        The resamples are the bootstrap's. `NotRunError` is raised if the setting was not run, or
        had fewer than `LEAST_TRIALS` trials.
        """
        block = self.results.block("reuters", experiment, setting_name(axes), method)
        values = block.values(measure_name("breakeven", self.ranking), self.topics)
        _check_enough_trials(values)
        return resampled_means(values)

    def under(self, ranking: str) -> Self:
        """Return the same evidence under another ranking."""
        return replace(self, ranking=ranking)

    def estimate(
        self, statistic: Callable[["MeasuredBreakevens"], Floats], general: bool = True
    ) -> Estimate:
        """Return the statistic's value as an `Estimate`, with a 95% bootstrap interval over trials.

        With `general=True`, it also gets a t interval over topics. This takes the topics for a
        random sample, and needs a statistic that is linear in their values. The verdict uses it if
        `topics_decide`.
        """
        mean, low, high = statistic_interval(statistic(self))
        estimate = Estimate(mean, ci_low=low, ci_high=high, judged_over="trials")
        if general:
            value_on_each_topic = statistic(_TopicMeans(self.results, self.figure_3, self.ranking))
            over_topics = t_interval(value_on_each_topic)
            bounds = (float(over_topics.low), float(over_topics.high))
            return estimate._replace(
                topics_low=bounds[0],
                topics_high=bounds[1],
                judged_over="topics" if topics_decide(bounds, (low, high)) else "trials",
            )
        return estimate

    def estimate_claim(self, claim: Claim[BreakevenEvidence]) -> Estimate:
        """Return the `estimate` of the claim's quantity.

        If the claim compares these topics with the paper's value, the interval is widened by the
        chance error of that value.
        """
        estimate = self.estimate(claim.statistic, general=claim.general)
        if claim.region.around_published and not claim.general:
            n_trials = self._main_block.values(measure_name("breakeven", self.ranking)).shape[1]
            return estimate.with_published_error(_PAPER_TRIALS, n_trials)
        return estimate


class _TopicMeans(MeasuredBreakevens):
    """Evidence that leaves averages undone, so that a linear formula gives its value by topic."""

    def over_topics(self, values: Floats) -> Floats:
        """Return each topic's own mean, in place of the average of the topics."""
        return values[:, 0]


class PublishedBreakevens(BreakevenEvidence):
    """The breakeven points that the paper prints in its Figure 3. Each has a single version."""

    def by_topic(
        self, method: str, experiment: str = MAIN_EXPERIMENT, **axes: float | str
    ) -> Floats:
        """Return the method's printed breakeven point on each topic, as a single column.

        Any experiment but `topics` raises `NotRunError`, since the paper prints no number for it.
        """
        if experiment != MAIN_EXPERIMENT:
            raise NotRunError("the paper prints no number for this experiment")
        return np.asarray(self.figure_3.loc[self.topics, [method]])

    def average(
        self, method: str, experiment: str = MAIN_EXPERIMENT, **axes: float | str
    ) -> Floats:
        """Return the paper's printed average of the method, as an array of one value.

        If only some of the paper's topics were run, it is the mean of their printed values instead.
        """
        computed = super().average(method, experiment, **axes)
        n_printed_topics = len(self.figure_3) - 1  # one row is the average
        if len(self.topics) == n_printed_topics:
            return np.array([self.figure_3.loc[AVERAGE, method]])
        return computed


class SpambaseEvidence(ABC):
    """The results of the Gaussian models on Spambase."""

    @abstractmethod
    def values(self, model: str, measure: str) -> Floats:
        """Return the model's values of a measure: one for each split, or a published mean."""

    def f1(self, model: str) -> Floats:
        """Return the model's F1: one for each split, or a published mean."""
        return self.values(model, "f1")


@dataclass
class MeasuredSplits(SpambaseEvidence):
    """The study's own results on random splits of Spambase."""

    splits: pd.DataFrame  # a row for each model and split

    def values(self, model: str, measure: str) -> Floats:
        """Return the model's value of a measure in each split, or raise `NotRunError`."""
        return np.asarray(select(self.splits, model=model, skipped="")[measure], dtype=np.float64)

    def estimate_claim(self, claim: Claim[SpambaseEvidence]) -> Estimate:
        """Return the mean of the claim's quantity over the splits, with a 95% interval.

        A general claim is about e-mail at large, and gets a t interval that allows for the rows
        that splits share. Any other is about this table, of which the splits are independent draws.
        It gets an exact binomial interval if it counts events, since a bootstrap of splits without
        one would call the event impossible. The rest get a bootstrap interval, which is widened by
        the chance error of the post's own value if the claim is to reach that. Fewer than
        `LEAST_TRIALS` splits raise `NotRunError`.
        """
        values = claim.statistic(self)
        _check_enough_trials(values)
        if claim.general:
            mean, low, high = map(float, split_interval(values, self.splits))
            return Estimate(mean, ci_low=low, ci_high=high, judged_over="overlapping splits")
        if claim.counts_events:
            mean = float(values.mean())
            low, high = clopper_pearson_interval(int(values.sum()), len(values))
        else:
            mean, low, high = map(float, mean_interval(values))
        estimate = Estimate(mean, ci_low=low, ci_high=high, judged_over="splits")
        if claim.region.around_published:
            return estimate.with_published_error(_POST_SPLITS, len(values))
        return estimate


@dataclass
class PublishedSplits(SpambaseEvidence):
    """What the post reports of its splits, which is each model's mean F1."""

    post_f1: pd.DataFrame  # a row for each model

    def values(self, model: str, measure: str) -> Floats:
        """Return the post's mean F1 of the model, as an array of one value.

        Any other measure, or a model that the post lacks, raises `NotRunError`.
        """
        if measure != "f1":
            raise NotRunError("the post gives no number")
        return np.asarray(select(self.post_f1, model=model)["mean"], dtype=np.float64)


def _check_enough_trials(values: Floats) -> None:
    """Raise `NotRunError` if the last axis has fewer than `LEAST_TRIALS` trials or splits."""
    if values.shape[-1] < LEAST_TRIALS:
        raise NotRunError("too few trials")
