"""How a method stands against its strongest rival, setting by setting."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from tnb.models.registry import METHODS
from tnb.study import AVERAGE
from tnb.study.analysis.evidence import LEAST_TRIALS

# The project's own methods, the most capable first.
OURS = ["fewlabel_embed", "fewlabel_text", "fewlabel"]
_PLACE = ["corpus", "experiment", "setting", "metric"]


def commonest_class_accuracy(corpora: pd.DataFrame, corpus: str) -> float | None:
    """What always answering the training part's commonest class would score."""
    classes = corpora[corpora["corpus"] == corpus]
    if corpus == "reuters" or not classes["test_positives"].sum():  # its topics overlap
        return None
    commonest = classes.loc[classes["train_positives"].idxmax()]
    return float(commonest["test_positives"] / classes["test_positives"].sum())


def valid_averages(table: pd.DataFrame) -> pd.DataFrame:
    """The rows of means or differences that every method has, and that no test label has helped."""
    return table[(table["topic"] == AVERAGE) & table["ranking"].isin(["", "exact"])]


def _leads(differences: pd.DataFrame, method: str) -> pd.DataFrame:
    """The method minus each rival, whichever way the table has the pair."""
    rows = valid_averages(differences)
    rows = rows[rows["setting"] == rows["baseline_setting"]]
    ahead = rows[rows["method"] == method]
    behind = rows[rows["baseline"] == method]
    turned = behind.assign(
        method=method,
        baseline=behind["method"],
        mean=-behind["mean"],
        **{f"{over}_low": -behind[f"{over}_high"] for over in ("ci", "topics")},
        **{f"{over}_high": -behind[f"{over}_low"] for over in ("ci", "topics")},
    )
    both = pd.concat([ahead, turned], ignore_index=True)
    return both[~both["baseline"].str.endswith("_oracle")]


def _is_rival(other: str, method: str) -> bool:
    """TextClassifier is no rival of ours, and one of ours on words meets no pretrained model."""
    if method not in OURS or other not in METHODS:
        return True
    is_fair = METHODS[other].input != "embeddings" or METHODS[method].input == "embeddings"
    return is_fair and other not in OURS[:2]


def standings(differences: pd.DataFrame, method: str) -> Iterator[dict[str, Any]]:
    """Every lead with the interval that judges it, and whether its rival is the strongest.

    Several topics are judged over topics, so that the outcome is about others like them.
    """
    for place, rows in _leads(differences, method).groupby(_PLACE, sort=False):
        ranked = rows.sort_values("mean", kind="stable").to_dict("records")
        rivals = [row["baseline"] for row in ranked if _is_rival(row["baseline"], method)]
        for row in ranked:
            over = "ci" if pd.isna(row["topics_low"]) else "topics"
            low, high = row[f"{over}_low"], row[f"{over}_high"]
            outcome = "ahead" if low > 0 else "behind" if high < 0 else "level"
            yield dict(zip(_PLACE, place, strict=True)) | {
                "method": method,
                "rival": row["baseline"],
                "is_rival": row["baseline"] in rivals,
                "strongest": [row["baseline"]] == rivals[:1],
                "mean": row["mean"],
                "over": "trials" if over == "ci" else "topics",
                "low": low,
                "high": high,
                "outcome": outcome if row["trials"] >= LEAST_TRIALS else "too few trials",
            }
