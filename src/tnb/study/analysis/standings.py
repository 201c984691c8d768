"""How a method stands against each other method and its strongest rival, setting by setting."""

from collections.abc import Iterator
from typing import TypedDict

import pandas as pd

from tnb.models.registry import METHODS
from tnb.study import AVERAGE
from tnb.study.analysis.evidence import LEAST_TRIALS

# TextClassifier, with embeddings and without.
_TEXT_CLASSIFIERS = ["fewlabel_embed", "fewlabel_text"]
# The project's own methods, the most capable first.
PROJECT_METHODS = [*_TEXT_CLASSIFIERS, "fewlabel"]


class Standing(TypedDict):
    """A method's lead over one other method, by one metric in one setting."""

    corpus: str
    experiment: str
    setting: str
    metric: str
    method: str
    rival: str  # the other method
    is_rival: bool  # whether it is a fair one, and so could be the strongest
    strongest: bool  # whether the lead over no fair rival is smaller
    mean: float  # the lead
    over: str  # what the interval is taken over: "trials" or "topics"
    low: float
    high: float
    outcome: str  # "ahead", "behind", "level" or "too few trials"


def commonest_class_accuracy(corpora: pd.DataFrame, corpus: str) -> float | None:
    """Return the accuracy of always answering with the training part's commonest class.

    `corpora` is the table of that name. There is no such figure for Reuters, whose topics overlap,
    or for a corpus with no test document.
    """
    classes = corpora[corpora["corpus"] == corpus]
    n_test_documents = classes["test_positives"].sum()
    if corpus == "reuters" or not n_test_documents:
        return None
    commonest = classes.loc[classes["train_positives"].idxmax()]
    return float(commonest["test_positives"] / n_test_documents)


def valid_averages(table: pd.DataFrame) -> pd.DataFrame:
    """Return the rows of means or differences that average the topics, under the exact ranking.

    Metrics that need no ranking are kept too. Every method has these rows, and no test label has
    had a say in their ranking.
    """
    return table[(table["topic"] == AVERAGE) & table["ranking"].isin(["", "exact"])]


def standings(differences: pd.DataFrame, method: str) -> Iterator[Standing]:
    """Yield the method's lead over every other method but the oracles, for each setting and metric.

    Within a setting and metric, the smallest lead comes first. Several topics are judged by the
    interval over topics, so that the outcome is about others like them.
    """
    leads = _leads_over_others(differences, method)
    for _, group in leads.groupby(["corpus", "experiment", "setting", "metric"], sort=False):
        smallest_first = group.sort_values("mean", kind="stable")
        rivals = [other for other in smallest_first["baseline"] if _is_fair_rival(other, method)]
        strongest = rivals[0] if rivals else None
        for lead in smallest_first.to_dict("records"):
            is_over_topics = not pd.isna(lead["topics_low"])
            low = lead["topics_low"] if is_over_topics else lead["ci_low"]
            high = lead["topics_high"] if is_over_topics else lead["ci_high"]
            yield Standing(
                corpus=lead["corpus"],
                experiment=lead["experiment"],
                setting=lead["setting"],
                metric=lead["metric"],
                method=method,
                rival=lead["baseline"],
                is_rival=lead["baseline"] in rivals,
                strongest=lead["baseline"] == strongest,
                mean=lead["mean"],
                over="topics" if is_over_topics else "trials",
                low=low,
                high=high,
                outcome=_judge_lead(low, high, lead["trials"]),
            )


def _leads_over_others(differences: pd.DataFrame, method: str) -> pd.DataFrame:
    """Return the rows of the method less each other method, whichever way the table has the pair.

    Oracles are left out, and so are the pairs across two settings.
    """
    rows = valid_averages(differences)
    rows = rows[rows["setting"] == rows["baseline_setting"]]
    as_method = rows[rows["method"] == method]
    as_baseline = rows[rows["baseline"] == method]
    turned_round = as_baseline.assign(
        method=method,
        baseline=as_baseline["method"],
        mean=-as_baseline["mean"],
        ci_low=-as_baseline["ci_high"],
        ci_high=-as_baseline["ci_low"],
        topics_low=-as_baseline["topics_high"],
        topics_high=-as_baseline["topics_low"],
    )
    leads = pd.concat([as_method, turned_round], ignore_index=True)
    return leads[~leads["baseline"].str.endswith("_oracle")]


def _is_fair_rival(other: str, method: str) -> bool:
    """Return whether the other method may count as the method's strongest rival.

    Any may, unless both are the study's and the method is one of the project's own. Then
    TextClassifier is no rival, and a method on words alone meets none that has a pretrained model.
    """
    if method not in PROJECT_METHODS or other not in METHODS:
        return True
    if other in _TEXT_CLASSIFIERS:
        return False
    return METHODS[other].input != "embeddings" or METHODS[method].input == "embeddings"


def _judge_lead(low: float, high: float, n_trials: int) -> str:
    """Return in words what the interval of a lead shows, as `Standing` has it."""
    if n_trials < LEAST_TRIALS:
        return "too few trials"
    if low > 0:
        return "ahead"
    if high < 0:
        return "behind"
    return "level"
