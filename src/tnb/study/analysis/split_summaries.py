"""Tables about a numeric data set and the models that were run on its splits."""

import numpy as np
import pandas as pd

from tnb.core.arrays import Floats
from tnb.core.statistics import Interval, t_interval
from tnb.study.corpora.corpus import NumericTable

METRICS = ["precision", "recall", "f1", "accuracy", "columns"]
# Pairs of models that differ in one respect, so that their difference is its effect.
EFFECTS = [
    ("filter", "gnb_nzv", "gnb"),
    ("filter", "qda_nzv", "qda"),
    ("filter", "lda_nzv", "lda"),
    ("covariance per class", "qda", "lda"),
    ("covariance per class", "qda_nzv", "lda_nzv"),
    ("training without the test rows", "qda", "qda_oracle"),
    ("training without the test rows", "lda", "lda_oracle"),
    ("no logarithms", "gnb_product", "gnb"),
    ("no logarithms", "gnb_nzv_product", "gnb_nzv"),
    ("log of the features", "lda_log", "lda"),
]


def scores_table(splits: pd.DataFrame) -> pd.DataFrame:
    rows = [
        (model, metric, len(group), group[metric].mean(), group[metric].std())
        for model, group in splits[splits["skipped"] == ""].groupby("model", sort=False)
        for metric in METRICS
    ]
    return pd.DataFrame(rows, columns=["model", "metric", "splits", "mean", "sd"])


def split_interval(values: Floats, splits: pd.DataFrame) -> Interval:
    """The mean over splits, with an interval that allows for the rows that they share."""
    share = splits["test_share"].mean()
    return t_interval(values, overlap=share / (1 - share))


def effects_table(splits: pd.DataFrame) -> pd.DataFrame:
    """Paired differences in F1."""
    done = splits[splits["skipped"] == ""]
    f1 = {model: group["f1"].to_numpy() for model, group in done.groupby("model")}
    rows = [
        (effect, model, baseline, *split_interval(f1[model] - f1[baseline], done))
        for effect, model, baseline in EFFECTS
        if model in f1 and baseline in f1
    ]
    return pd.DataFrame(rows, columns=["effect", "model", "baseline", "mean", "ci_low", "ci_high"])


def summary_table(table: NumericTable) -> pd.DataFrame:
    """Gaps are left out, and a column of categories has no figures."""
    values = table.values
    quantiles = np.nanquantile(values, [0, 0.25, 0.5, 0.75, 1], axis=0)
    named = dict(zip(["min", "p25", "median", "p75", "max"], quantiles, strict=True))
    moments = {"mean": np.nanmean(values, axis=0), "sd": np.nanstd(values, axis=0, ddof=1)}
    summary = pd.DataFrame({"feature": table.features, **moments, **named})
    summary.iloc[list(table.categorical), 1:] = np.nan
    return summary


def classes_table(table: NumericTable) -> pd.DataFrame:
    counts = np.bincount(table.positive, minlength=2)
    return pd.DataFrame({"class": table.classes, "rows": counts, "share": counts / counts.sum()})
