"""The ledger: every empirical claim of the two sources, its evidence and its verdict."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from tnb.kernels.rows import Floats
from tnb.statistics import statistic_interval
from tnb.study.analysis import evidence, verdicts
from tnb.study.analysis.evidence import MeasuredBreakevens, MeasuredF1
from tnb.study.analysis.results import NotRunError, Results
from tnb.study.analysis.verdicts import LARGE, NEGLIGIBLE, POSITIVE, Estimate, Rule, exceeds
from tnb.study.experiments.design import RANKINGS

# The paper does not give its ratios. Ours count as "both weights non-zero" from here up.
LEAST_MIXING_WEIGHT = 0.1


class Claim(NamedTuple):
    id: str
    text: str
    quantity: str
    rule: Rule
    statistic: Callable[[Any], Floats]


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


def _share_of_topics_gaining_more_than_tsvm(e: MeasuredBreakevens) -> Floats:
    quoted = e.figure_3.loc[e.topics]
    ratios = (quoted["tsvm"] / quoted["svm"]).to_numpy()[:, None]
    return np.asarray((e.by_topic("tnb") > ratios * e.by_topic("nb")).mean(axis=0))


def _best_filtered(e: MeasuredF1) -> Floats:
    return np.maximum(e.f1("qda_nzv"), e.f1("gnb_nzv"))


# fmt: off
PAPER = [
    Claim("nb-average", "NB reaches its published average breakeven.",
          "NB", verdicts.SAME_BREAKEVEN, lambda e: e.average("nb")),
    Claim("tnb-average", "TNB reaches its published average breakeven.",
          "TNB", verdicts.SAME_BREAKEVEN, lambda e: e.average("tnb")),
    Claim("tnb-gain", "TNB beats NB on average.",
          "TNB − NB", POSITIVE, lambda e: e.average("tnb") - e.average("nb")),
    Claim("every-topic", "TNB beats NB on every topic.",
          "the least TNB − NB of any topic", POSITIVE,
          lambda e: (e.by_topic("tnb") - e.by_topic("nb")).min(axis=0)),
    Claim("gain-over-tsvm", "Transduction usually adds more to NB than to the SVM.",
          "the share of topics where TNB / NB exceeds the quoted TSVM / SVM", exceeds(0.5),
          _share_of_topics_gaining_more_than_tsvm),
    Claim("nb-rare-topics", "NB loses nearly half its breakeven on rare topics.",
          "the fraction lost from the commonest topic to the rarest", exceeds(0.33),
          lambda e: _fall_on_rare_topics(e, "nb") / np.maximum(e.by_topic("nb")[0], 1e-9)),
    Claim("tnb-rare-topics", "TNB loses much less on rare topics than NB.",
          "NB's fall from the commonest topic to the rarest − TNB's", LARGE,
          lambda e: _fall_on_rare_topics(e, "nb") - _fall_on_rare_topics(e, "tnb")),
    Claim("shift-gain", "TNB still beats NB when the class shares shift.",
          "TNB − NB, averaged over the shifts", POSITIVE,
          lambda e: _mean_under_shift(e, "tnb") - _mean_under_shift(e, "nb")),
    Claim("shift-harm", "A shift harms one round of TNB more than NB.",
          "TNB's fall from the most to the fewest training positives − NB's", POSITIVE,
          lambda e: _fall_under_shift(e, "tnb") - _fall_under_shift(e, "nb")),
    Claim("shift-rounds", "Five rounds resist a shift better than one.",
          "that fall with one round − with five", POSITIVE,
          lambda e: _fall_under_shift(e, "tnb") - _fall_under_shift(e, "tnb5")),
    Claim("test-size", "The size of the test set does not matter to TNB.",
          "TNB on the largest test set − on the smallest", NEGLIGIBLE,
          lambda e: -_first_minus_last(e.sweep("tnb", "test_size", "test_size"))),
    Claim("zero-weight", "TNB is much better with a TrainWeight of 0.",
          f"TNB with weight 0 − its mean over ratios from {LEAST_MIXING_WEIGHT} up", LARGE,
          lambda e: e.average("tnb", "weights", train_weight=0) - _mixed(e, "tnb")),
    Claim("mixing-harm", "With both weights above 0, TNB is slightly below NB.",
          f"NB − TNB's mean over ratios from {LEAST_MIXING_WEIGHT} up", POSITIVE,
          lambda e: _mixed(e, "nb") - _mixed(e, "tnb")),
    Claim("more-rounds", "More rounds improve TNB.",
          "five rounds − one", POSITIVE,
          lambda e: e.average("tnb", "iterations", rounds=5)
          - e.average("tnb", "iterations", rounds=1)),
]
POST = [
    Claim("lda-f1", "LDA reaches its published F1.",
          "F1 of lda", verdicts.SAME_F1, lambda e: e.f1("lda")),
    Claim("gnb-f1", "Gaussian NB reaches its published F1.",
          "F1 of gnb", verdicts.SAME_F1, lambda e: e.f1("gnb")),
    Claim("qda-nzv-f1", "Filtered QDA reaches its published F1.",
          "F1 of qda_nzv", verdicts.SAME_F1, lambda e: e.f1("qda_nzv")),
    Claim("gnb-nzv-f1", "Filtered Gaussian NB reaches its published F1.",
          "F1 of gnb_nzv", verdicts.SAME_F1, lambda e: e.f1("gnb_nzv")),
    Claim("lda-library", "LDA from the formulas scores as a library's does.",
          "lda − sklearn_lda", NEGLIGIBLE, lambda e: e.f1("lda") - e.f1("sklearn_lda")),
    Claim("lda-best", "LDA is the best of the post's models.",
          "lda − the best of gnb, qda_nzv and gnb_nzv", POSITIVE,
          lambda e: e.f1("lda") - np.maximum(e.f1("gnb"), _best_filtered(e))),
    Claim("gnb-ahead", "Gaussian NB is far ahead of both filtered models.",
          "gnb − the better of qda_nzv and gnb_nzv", LARGE,
          lambda e: e.f1("gnb") - _best_filtered(e)),
    Claim("filter", "The near-zero-variance filter does great harm.",
          "gnb − gnb_nzv", LARGE, lambda e: e.f1("gnb") - e.f1("gnb_nzv")),
    Claim("qda-behind", "On this much data, QDA does not improve on LDA.",
          "lda − qda", POSITIVE, lambda e: e.f1("lda") - e.f1("qda")),
    Claim("qda-overfits", "QDA tends to overfit.",
          "qda_oracle, which has seen the test rows, − qda", POSITIVE,
          lambda e: e.f1("qda_oracle") - e.f1("qda")),
    Claim("log-odds", "Filtered Gaussian NB loses much for want of log-odds.",
          "gnb_nzv − gnb_nzv_product", LARGE,
          lambda e: e.f1("gnb_nzv") - e.f1("gnb_nzv_product")),
    Claim("constant-columns", "Random splits can leave a column constant in a class.",
          "the share of splits that lose a column", exceeds(0.01),
          lambda e: e.share_of_splits_losing_a_column()),
    Claim("balanced", "The two classes are close to balanced.",
          "the smaller class's share of the test rows", exceeds(0.33),
          lambda e: e.minority_share()),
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
    names = ["id", "source", "claim", "ranking", "published", "measured", "ci_low", "ci_high"]
    return pd.DataFrame(rows, columns=[*names, "rule", "verdict"])


def _row(claim: Claim, source: str, ranking: str, ours: Any, theirs: Any) -> tuple[Any, ...]:
    try:
        published = float(claim.statistic(theirs)[0])
    except NotRunError:
        published = np.nan
    try:
        estimate = Estimate(*statistic_interval(claim.statistic(ours)))
        verdict = claim.rule.judge(estimate, published)
    except NotRunError:
        estimate, verdict = Estimate(np.nan, np.nan, np.nan), verdicts.INCONCLUSIVE
    rule = f"{claim.quantity}: {claim.rule.text}"
    return (claim.id, source, claim.text, ranking, published, *estimate, rule, verdict)
