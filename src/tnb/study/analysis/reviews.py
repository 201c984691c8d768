"""The tables of the simulated reviews."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from tnb.core.statistics import resampled_means, statistic_interval, t_interval
from tnb.review.stopping import USUAL_RECALL
from tnb.study import BENCHMARK_STEM
from tnb.study.analysis.results import Tables, read_csv

RARE = 0.02  # a class's share of the rows
PEER = "u4"


def review_tables(files: Sequence[str]) -> Tables:
    """Each file is in a folder that is named after its job."""
    makers = {
        "search": ("searches", _searches),
        "stop": ("stops", _stops),
        "sort": ("sortings", _sortings),
        "count": ("counts", _counts),
    }
    tables = {}
    for job, (name, make) in makers.items():
        if runs := [read_csv(file) for file in files if Path(file).parent.name == job]:
            tables[f"{BENCHMARK_STEM}.{name}"] = make(pd.concat(runs, ignore_index=True))
    return tables


def search_means(searches: pd.DataFrame, details: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Over the collections that the models were tuned on, and over the others."""
    is_tuned = {name: bool(e.get("development")) for name, e in details["collections"].items()}
    means = []
    for tuned, part in searches.groupby(searches["corpus"].map(is_tuned)):
        losses = part.pivot(index="corpus", columns="method", values="loss")
        for method, rows in part.groupby("method"):
            ours, peers = (resampled_means(losses[name].to_numpy()) for name in (method, PEER))
            ratio = statistic_interval(ours / peers.clip(min=1e-9))
            means.append(
                {"development": bool(tuned), "method": method, "collections": len(rows)}
                | dict(zip(("ratio", "ci_low", "ci_high"), ratio, strict=True))
                | rows[["loss", "wss95", "saved", "recall"]].mean().to_dict()
                | {name: int(rows[name].sum()) for name in ("starts", "early")}
                | {"behind": list(losses.index[losses[method] > losses[PEER]])}
            )
    return means


def _searches(runs: pd.DataFrame) -> pd.DataFrame:
    runs["saved"], runs["recall"] = 1 - runs["read_at_stop"] / runs["rows"], runs["recall_at_stop"]
    runs["early"] = runs["recall"] < USUAL_RECALL
    means = {name: (name, "mean") for name in ("loss", "wss95", "saved", "recall")}
    by_method = runs.groupby(["corpus", "rows", "relevant", "method"], sort=False, as_index=False)
    return by_method.agg(starts=("seed", "size"), **means, early=("early", "sum"))


def _stops(runs: pd.DataFrame) -> pd.DataFrame:
    return runs[["ranker", "rows", "relevant", "target", "rule", "runs", "early", "read", "recall"]]


def _cases(runs: pd.DataFrame) -> Iterator[tuple[dict[str, Any], pd.DataFrame]]:
    keys = ["corpus", "method", "labels"]
    for values, rows in runs.groupby(keys, sort=False):
        yield dict(zip(keys, values, strict=True)) | {"trials": rows["trial"].nunique()}, rows


def _sortings(runs: pd.DataFrame) -> pd.DataFrame:
    records = []
    for case, rows in _cases(runs):
        means = rows[["review", "random", "text_classifier"]].mean()
        gain = t_interval(rows["review"] - rows[means.drop("review").idxmax()])
        names = "gain", "ci_low", "ci_high"
        records.append(case | means.to_dict() | dict(zip(names, gain, strict=True)))
    return pd.DataFrame(records)


def _counts(runs: pd.DataFrame) -> pd.DataFrame:
    records = []
    for case, rows in _cases(runs):
        found = {
            "classes": rows["class"].nunique(),
            "coverage": rows["covers"].mean(),
            "rare_coverage": rows.loc[rows["share"] < RARE, "covers"].mean(),
            "least_coverage": rows.groupby("class")["covers"].mean().min(),
            "wilson_coverage": rows["wilson_covers"].mean(),
            "width": rows["width"].mean() / rows["wilson_width"].mean(),
        }
        records.append(case | found)
    return pd.DataFrame(records)
