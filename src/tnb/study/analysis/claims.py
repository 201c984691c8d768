"""The ledger: every empirical claim of the two sources, its evidence and its verdict."""

from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from tnb.core.arrays import Floats
from tnb.study.analysis import evidence
from tnb.study.analysis.evidence import Estimate, MeasuredBreakevens, MeasuredF1, Statistic
from tnb.study.analysis.results import NotRunError, Results
from tnb.study.analysis.verdicts import ABOVE, AS_PUBLISHED, LEVEL, NOT_ABOVE, Region
from tnb.study.experiments.design import RANKINGS

# The paper does not give its ratios. Ours count as "both weights non-zero" from here up.
LEAST_MIXING_WEIGHT = 0.1
_COLUMNS = [
    *("id", "source", "claim", "ranking", "published", "measured", "ci_low", "ci_high"),
    *("rule", "verdict", "topics_low", "topics_high", "judged_over"),
]


class Claim(NamedTuple):
    id: str
    text: str
    quantity: str
    region: Region
    statistic: Statistic
    # Whether it is about the method at large, and not only about these topics or this table.
    general: bool = True


def _first_minus_last(rows: Floats) -> Floats:
    if len(rows) < 2:
        raise NotRunError("a trend needs two points")
    return np.asarray(rows[0] - rows[-1])


def _fall_on_rare_topics(e: MeasuredBreakevens, method: str) -> Floats:
    return _first_minus_last(e.by_topic(method))


def _fall_under_shift(e: MeasuredBreakevens, method: str) -> Floats:
    return -_first_minus_last(e.sweep(method, "shift", "train_positives"))


def _mean_under_shift(e: MeasuredBreakevens, method: str) -> Floats:
    return e.sweep(method, "shift", "train_positives").mean(axis=0)


def _mixed(e: MeasuredBreakevens, method: str) -> Floats:
    return e.sweep(method, "weights", "train_weight", LEAST_MIXING_WEIGHT).mean(axis=0)


def _median_lead_over_the_tsvms_gain(e: MeasuredBreakevens) -> Floats:
    quoted = e.figure_3.loc[e.topics]
    ratios = (quoted["tsvm"] / quoted["svm"]).to_numpy()[:, None]
    return np.median(e.by_topic("tnb") - ratios * e.by_topic("nb"), axis=0)


def _best(e: MeasuredF1, *models: str) -> Floats:
    return max(map(e.f1, models), key=np.mean)


def _gain_from_seeing_the_test_rows(e: MeasuredF1, model: str) -> Floats:
    return e.f1(f"{model}_oracle") - e.f1(model)


# fmt: off
PAPER = [
    Claim("nb-average", "NB reaches its published average.",
          "NB", AS_PUBLISHED, lambda e: e.average("nb"), general=False),
    Claim("tnb-average", "TNB reaches its published average.",
          "TNB", AS_PUBLISHED, lambda e: e.average("tnb"), general=False),
    Claim("tnb-gain", "TNB beats NB on average.",
          "TNB − NB", ABOVE, lambda e: e.average("tnb") - e.average("nb")),
    Claim("every-topic", "TNB beats NB on every topic.",
          "the least TNB − NB of any topic", ABOVE,
          lambda e: (e.by_topic("tnb") - e.by_topic("nb")).min(axis=0), general=False),
    Claim("gain-over-tsvm", "Transduction usually adds more to NB than to the SVM.",
          "the median topic's lead of TNB over an NB that gained as the quoted TSVM does", ABOVE,
          _median_lead_over_the_tsvms_gain, general=False),
    Claim("nb-rare-topics", "NB falls from the commonest topic to the rarest.",
          "NB on the commonest topic − on the rarest", ABOVE,
          lambda e: _fall_on_rare_topics(e, "nb"), general=False),
    Claim("tnb-rare-topics", "TNB falls less than NB does.",
          "NB's fall from the commonest topic to the rarest, less TNB's", ABOVE,
          lambda e: _fall_on_rare_topics(e, "nb") - _fall_on_rare_topics(e, "tnb"), general=False),
    Claim("shift-gain", "TNB still beats NB when the class shares shift.",
          "TNB − NB, averaged over the shifts", ABOVE,
          lambda e: _mean_under_shift(e, "tnb") - _mean_under_shift(e, "nb")),
    Claim("shift-harm", "A shift harms one round of TNB more than NB.",
          "TNB's fall from the most to the fewest labelled positives, less NB's", ABOVE,
          lambda e: _fall_under_shift(e, "tnb") - _fall_under_shift(e, "nb")),
    Claim("shift-rounds", "Five rounds resist a shift better than one.",
          "the fall under the shift with one round, less that with five", ABOVE,
          lambda e: _fall_under_shift(e, "tnb") - _fall_under_shift(e, "tnb5")),
    Claim("test-size", "The size of the test set does not matter to TNB.",
          "TNB on the largest test set − on the smallest", LEVEL,
          lambda e: -_first_minus_last(e.sweep("tnb", "test_size", "test_size"))),
    Claim("zero-weight", "TNB is much better with a TrainWeight of 0.",
          f"TNB with weight 0 − its mean over weights from {LEAST_MIXING_WEIGHT} up", ABOVE,
          lambda e: e.average("tnb", "weights", train_weight=0) - _mixed(e, "tnb")),
    Claim("mixing-harm", "With both weights above 0, TNB is below NB.",
          f"NB − TNB's mean over weights from {LEAST_MIXING_WEIGHT} up", ABOVE,
          lambda e: _mixed(e, "nb") - _mixed(e, "tnb")),
    Claim("more-rounds", "More rounds improve TNB.",
          "five rounds − one", ABOVE,
          lambda e: e.average("tnb", "iterations", rounds=5)
          - e.average("tnb", "iterations", rounds=1)),
]
POST = [
    Claim("lda-f1", "LDA reaches its published F1.",
          "LDA", AS_PUBLISHED, lambda e: e.f1("lda"), general=False),
    Claim("gnb-f1", "Gaussian NB reaches its published F1.",
          "Gaussian NB", AS_PUBLISHED, lambda e: e.f1("gnb"), general=False),
    Claim("qda-nzv-f1", "Filtered QDA reaches its published F1.",
          "filtered QDA", AS_PUBLISHED, lambda e: e.f1("qda_nzv"), general=False),
    Claim("gnb-nzv-f1", "Filtered Gaussian NB reaches its published F1.",
          "filtered Gaussian NB", AS_PUBLISHED, lambda e: e.f1("gnb_nzv"), general=False),
    Claim("lda-library", "LDA from the formulas scores as a library's does.",
          "our LDA − scikit-learn's", LEVEL, lambda e: e.f1("lda") - e.f1("sklearn_lda")),
    Claim("lda-best", "LDA is the best of the post's models.",
          "LDA − the best of the other three", ABOVE,
          lambda e: e.f1("lda") - _best(e, "gnb", "qda_nzv", "gnb_nzv")),
    Claim("gnb-ahead", "Gaussian NB is far ahead of both filtered models.",
          "Gaussian NB − the better filtered model", ABOVE,
          lambda e: e.f1("gnb") - _best(e, "qda_nzv", "gnb_nzv")),
    Claim("filter", "The near-zero-variance filter does great harm.",
          "Gaussian NB without the filter − with it", ABOVE,
          lambda e: e.f1("gnb") - e.f1("gnb_nzv")),
    Claim("qda-behind", "On this much data, QDA does not improve on LDA.",
          "QDA − LDA", NOT_ABOVE, lambda e: e.f1("qda") - e.f1("lda")),
    Claim("qda-overfits", "QDA overfits more than LDA.",
          "QDA's gain from also training on the test rows − LDA's", ABOVE,
          lambda e: _gain_from_seeing_the_test_rows(e, "qda")
          - _gain_from_seeing_the_test_rows(e, "lda")),
    Claim("log-odds", "Filtered Gaussian NB suffers for want of log-odds.",
          "filtered Gaussian NB with logarithms − without", ABOVE,
          lambda e: e.f1("gnb_nzv") - e.f1("gnb_nzv_product")),
    Claim("constant-columns", "Random splits can leave a column constant in a class.",
          "the share of splits that lose a column", ABOVE,
          lambda e: e.loses_a_column(), general=False),
    Claim("balanced", "Random splits do not skew the two classes.",
          "the distance of a split's share of spam from the mean share", NOT_ABOVE,
          lambda e: e.skew(), general=False),
]
# fmt: on


def claims_table(
    results: Results, splits: pd.DataFrame, figure_3: pd.DataFrame, posted: pd.DataFrame
) -> pd.DataFrame:
    """A row for each claim and ranking. The post's claims involve no ranking."""
    printed = evidence.PublishedBreakevens(results, figure_3, "")
    rows = [
        _row(claim, "paper", ranking, MeasuredBreakevens(results, figure_3, ranking), printed)
        for claim in PAPER
        for ranking in RANKINGS
    ]
    ours, theirs = MeasuredF1(splits), evidence.PublishedF1(posted)
    rows += [_row(claim, "post", "", ours, theirs) for claim in POST]
    return pd.DataFrame(rows, columns=_COLUMNS)


def _row(claim: Claim, source: str, ranking: str, ours: Any, theirs: Any) -> dict[str, Any]:
    published, estimate, region = np.nan, Estimate(), claim.region
    with suppress(NotRunError):
        published = float(claim.statistic(theirs)[0])
    with suppress(NotRunError):
        estimate = ours.estimate(claim.statistic, claim.general, region.around_published)
    return estimate._asdict() | {
        **{"id": claim.id, "source": source, "claim": claim.text, "ranking": ranking},
        **{"published": published, "measured": estimate.mean},
        "rule": f"{claim.quantity}: {region.name}",
        "verdict": region.judge(*estimate.deciding_interval, published),
    }
