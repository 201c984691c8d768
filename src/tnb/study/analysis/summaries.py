"""From per-trial results on text to the tables of means and paired differences."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from tnb.core.arrays import Floats
from tnb.core.statistics import mean_interval, t_interval
from tnb.models.registry import METHODS
from tnb.study import ALL_CLASSES, AVERAGE
from tnb.study.analysis.results import Block, NotRunError, Results
from tnb.study.corpora.corpus import Corpus
from tnb.study.experiments.design import DEFAULT_SETTING, parse_setting, setting_name

_ESTIMATE = ["trials", "mean", "ci_low", "ci_high"]
_BASELINES = ("nb", "tnb", "svm", "svm_gap", "fewlabel", "fewlabel_text", "fewlabel_embed")
# How each account of the paper's TNB column would have measured it: a method and a measure.
EXPLANATIONS = {
    "positives-first": ("tnb", "breakeven:printed-best"),
    "closest-recall": ("tnb", "closest_recall"),
    "oracle": ("tnb_oracle", "breakeven:exact"),
    "exact": ("tnb", "breakeven:exact"),
}
Row = tuple[Any, ...]


def means_table(results: Results, corpus: str) -> pd.DataFrame:
    rows = [
        (*key[:3], topic, key.method, *measure.partition(":")[::2], *estimate)
        for key, block in results.blocks.items()
        if key.corpus == corpus
        for measure, values in block.measures.items()
        if measure != "stopped_early" or values.any()
        for topic, *estimate in _estimates(block.topics, values)
    ]
    names = ["corpus", "experiment", "setting", "topic", "method", "metric", "ranking"]
    return pd.DataFrame(rows, columns=[*names, *_ESTIMATE])


def differences_table(results: Results) -> pd.DataFrame:
    """Method minus baseline on the trials they share. Sweeps give only the average of topics."""
    rows: list[Row] = []
    settings = results.by_setting()
    for (corpus, experiment, setting), methods in settings.items():
        pairs = [(*pair, setting) for pair in _pairs(list(methods))]
        point = parse_setting(setting)
        if point.get("without", "nothing") != "nothing":
            pairs.append(("fewlabel", "fewlabel", setting_name(point | {"without": "nothing"})))
        for method, baseline, other in pairs:
            reference = settings.get((corpus, experiment, other), {}).get(baseline)
            if reference is None or method not in methods:
                continue
            for topic, *rest in _paired(methods[method], reference, setting == DEFAULT_SETTING):
                rows.append((corpus, experiment, setting, topic, method, baseline, other, *rest))
    names = ["corpus", "experiment", "setting", "topic", "method", "baseline", "baseline_setting"]
    over_topics = ["topics_low", "topics_high"]
    return pd.DataFrame(rows, columns=[*names, "metric", "ranking", *_ESTIMATE, *over_topics])


def ties_table(results: Results, trials: pd.DataFrame) -> pd.DataFrame:
    """How many test documents have a printed posterior of 1, beside the number of positives."""
    sizes = trials[(trials["corpus"] == "reuters") & (trials["experiment"] == "ties")]
    by_place = sizes.groupby(["setting", "topic"])[["test_size", "test_positives"]].first()
    rows = []
    for key, block in results.blocks.items():
        if key[:2] == ("reuters", "ties") and "saturated_share" in block.measures:
            size, positives = by_place.loc[key.setting].loc[block.topics].to_numpy().T
            counts = block.of("saturated_share") * size[:, None]
            estimates = _estimates(block.topics, counts)
            for k, (topic, *estimate) in zip(
                [*positives, positives.mean()], estimates, strict=True
            ):
                rows.append((key.setting, topic, key.method, k, *estimate))
    return pd.DataFrame(rows, columns=["setting", "topic", "method", "positives", *_ESTIMATE])


def explanations_table(results: Results, published: pd.DataFrame) -> pd.DataFrame:
    """Each account against the paper's TNB column. The average row has the mean error."""
    rows = []
    for name, (method, measure) in EXPLANATIONS.items():
        with suppress(NotRunError):
            block = results.block("reuters", "topics", DEFAULT_SETTING, method)
            topics = paper_topics(block, published)
            values, paper = block.of(measure, topics), published.loc[topics, "tnb"].to_numpy()
            errors = np.abs(values.mean(axis=1) - paper)
            beside = zip([*paper, paper.mean()], [*errors, errors.mean()], strict=True)
            for (topic, *estimate), pair in zip(_estimates(topics, values), beside, strict=True):
                rows.append((name, topic, *estimate, *pair))
    return pd.DataFrame(rows, columns=["explanation", "topic", *_ESTIMATE, "published", "error"])


def paper_topics(block: Block, published: pd.DataFrame) -> list[str]:
    """The paper's topics that were run, from the most to the least frequent."""
    topics = [topic for topic in published.index if topic in block.topics]
    if not topics:
        raise NotRunError("none of the paper's topics")
    return topics


def corpora_table(corpora: Mapping[str, Corpus], trials: pd.DataFrame) -> pd.DataFrame:
    rows = []
    places: list[tuple[str, str]] = []
    for name, topic in trials[["corpus", "topic"]].drop_duplicates().itertuples(index=False):
        if topic != ALL_CLASSES:
            places.append((name, topic))
        elif name != "reuters":  # whose classes each experiment chooses
            places += [(name, one) for one in corpora[name].classes()]
    for name, topic in dict.fromkeys(places):
        is_test, positive = corpora[name].is_test, corpora[name].positive(topic)
        counts = (~is_test, positive & ~is_test, is_test, positive & is_test)
        rows.append((name, topic, *map(np.count_nonzero, counts)))
    sizes = ["train_documents", "train_positives", "test_documents", "test_positives"]
    return pd.DataFrame(rows, columns=["corpus", "topic", *sizes])


def _pairs(methods: list[str]) -> Iterator[tuple[str, str]]:
    """Each method with the baselines, and each of the config's own with every other method."""
    for rank, baseline in enumerate(_BASELINES):
        later = [method for method in methods if method not in _BASELINES[: rank + 1]]
        yield from ((method, baseline) for method in later if baseline in methods)
    others = [method for method in methods if method in METHODS and method not in _BASELINES]
    for method in (method for method in methods if method not in METHODS):
        yield from ((method, other) for other in others)
        others.append(method)


def _estimates(topics: list[str], values: Floats) -> Iterator[Row]:
    """A row for each topic, then one for their average, which is taken trial by trial."""
    intervals = mean_interval(np.vstack([values, values.mean(axis=0)]))
    for topic, *estimate in zip([*topics, AVERAGE], *intervals, strict=True):
        if topic != ALL_CLASSES:  # the average says the same
            yield (topic, values.shape[1], *estimate)


def _paired(block: Block, baseline: Block, each_topic: bool) -> Iterator[Row]:
    topics = [topic for topic in block.topics if topic in baseline.topics]
    paired = ("accuracy", "macro_f1") if topics == [ALL_CLASSES] else ("breakeven", "f1")
    for measure in block.measures:
        if topics and measure in baseline.measures and measure.startswith(paired):
            ours, theirs = block.of(measure, topics), baseline.of(measure, topics)
            shared = min(ours.shape[1], theirs.shape[1])
            gaps = ours[:, :shared] - theirs[:, :shared]
            *rows, average = _estimates(topics, gaps)
            rows = [(*row, np.nan, np.nan) for row in rows if each_topic]
            for topic, *estimate in [*rows, (*average, *t_interval(gaps.mean(axis=1))[1:])]:
                yield (topic, *measure.partition(":")[::2], *estimate)
