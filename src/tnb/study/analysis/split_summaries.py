"""The tables about a numeric data set, and about the models that were run on its splits.

`splits` is always the file of per-split results, with a row for each model and split.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from tnb.core.arrays import Floats
from tnb.core.statistics import Interval, t_interval
from tnb.study.corpora.corpus import NumericTable

_METRICS = ["precision", "recall", "f1", "accuracy", "columns"]
_QUANTILES = {"min": 0, "p25": 0.25, "median": 0.5, "p75": 0.75, "max": 1}


class _Contrast(NamedTuple):
    """Two models that differ in one respect, so that their difference is its effect."""

    effect: str
    model: str
    baseline: str


_CONTRASTS = [
    _Contrast("filter", model="gnb_nzv", baseline="gnb"),
    _Contrast("filter", model="qda_nzv", baseline="qda"),
    _Contrast("filter", model="lda_nzv", baseline="lda"),
    _Contrast("covariance per class", model="qda", baseline="lda"),
    _Contrast("covariance per class", model="qda_nzv", baseline="lda_nzv"),
    _Contrast("training without the test rows", model="qda", baseline="qda_oracle"),
    _Contrast("training without the test rows", model="lda", baseline="lda_oracle"),
    _Contrast("no logarithms", model="gnb_product", baseline="gnb"),
    _Contrast("no logarithms", model="gnb_nzv_product", baseline="gnb_nzv"),
    _Contrast("log of the features", model="lda_log", baseline="lda"),
]


def scores_table(splits: pd.DataFrame) -> pd.DataFrame:
    """Return the mean and the standard deviation over splits, for each model and metric.

    The number of columns used counts as a metric. Skipped models are left out.
    """
    completed = splits[splits["skipped"] == ""]
    rows = [
        (model, metric, len(its_splits), its_splits[metric].mean(), its_splits[metric].std())
        for model, its_splits in completed.groupby("model", sort=False)
        for metric in _METRICS
    ]
    return pd.DataFrame(rows, columns=["model", "metric", "splits", "mean", "sd"])


def split_interval(values: Floats, splits: pd.DataFrame) -> Interval:
    """Return the mean of a value over the splits, with a 95% t interval.

    Random splits share rows, so the interval is widened by Nadeau and Bengio's correction, for the
    mean share of test rows in `splits`.
    """
    test_share = splits["test_share"].mean()
    return t_interval(values, overlap=test_share / (1 - test_share))


def effects_table(splits: pd.DataFrame) -> pd.DataFrame:
    """Return the mean difference in F1 for fixed pairs of models that differ in one respect.

    Each row names that respect as its `effect`. The differences are paired by split, and the 95%
    interval allows for the rows that splits share. A pair that was not run is left out.
    """
    completed = splits[splits["skipped"] == ""]
    f1 = {model: its_splits["f1"].to_numpy() for model, its_splits in completed.groupby("model")}
    rows = []
    for effect, model, baseline in _CONTRASTS:
        if model in f1 and baseline in f1:
            difference = split_interval(f1[model] - f1[baseline], completed)
            rows.append((effect, model, baseline, difference.mean, difference.low, difference.high))
    return pd.DataFrame(rows, columns=["effect", "model", "baseline", "mean", "ci_low", "ci_high"])


def summary_table(table: NumericTable) -> pd.DataFrame:
    """Return the mean, standard deviation, minimum, quartiles and maximum of each column.

    Gaps are left out, and a column of categories gets NaN throughout.
    """
    quantiles = np.nanquantile(table.values, list(_QUANTILES.values()), axis=0)
    figures = {
        "mean": np.nanmean(table.values, axis=0),
        "sd": np.nanstd(table.values, axis=0, ddof=1),
        **dict(zip(_QUANTILES, quantiles, strict=True)),
    }
    summary = pd.DataFrame({"feature": table.features, **figures})
    summary.loc[list(table.categorical), list(figures)] = np.nan
    return summary


def classes_table(table: NumericTable) -> pd.DataFrame:
    """Return the number and the share of the rows in each of a table's two classes."""
    counts = np.bincount(table.positive, minlength=2)
    return pd.DataFrame({"class": table.classes, "rows": counts, "share": counts / counts.sum()})
