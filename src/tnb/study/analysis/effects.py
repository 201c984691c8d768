"""The study's own comparisons across settings, which a table of paired methods cannot hold."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from tnb.core.arrays import Floats
from tnb.study.analysis.evidence import MeasuredBreakevens
from tnb.study.analysis.results import NotRunError, Results

_COLUMNS = ["effect", "ranking", "mean", "ci_low", "ci_high", "topics_low", "topics_high"]
# The rankings that see the scores at full precision, and that no test label has a say in.
_VALID_RANKINGS = ("exact", "per-token")


class _PositiveShare(NamedTuple):
    """A number of positives among 17 labels, and the share of test positives that matches it."""

    train_positives: int
    test_share: float


_COMMON = _PositiveShare(train_positives=8, test_share=0.47)
_RARE = _PositiveShare(train_positives=1, test_share=0.06)


class _Effect(NamedTuple):
    """A difference between settings on Reuters, and the rankings under which it is measured."""

    name: str
    statistic: Callable[[MeasuredBreakevens], Floats]
    rankings: tuple[str, ...] = _VALID_RANKINGS


def _tnb_gain(evidence: MeasuredBreakevens, experiment: str, **axes: float | str) -> Floats:
    """Return TNB's breakeven point less NB's, averaged over the topics, in one setting."""
    return evidence.average("tnb", experiment, **axes) - evidence.average("nb", experiment, **axes)


def _effect_of_natural_labels(evidence: MeasuredBreakevens) -> Floats:
    """Return how much TNB's gain over NB changes if the labels have the topic's own share.

    The comparison is with 8 positive labels, as in the paper.
    """
    natural = _tnb_gain(evidence, "label_mix", train_positives="natural")
    as_in_the_paper = _tnb_gain(evidence, "label_mix", train_positives=8)
    return natural - as_in_the_paper


def _gain_with_shares(
    evidence: MeasuredBreakevens, labels: _PositiveShare, test: _PositiveShare
) -> Floats:
    """Return TNB's gain over NB in one setting of the experiment `mismatch`.

    `labels` gives the number of labelled positives, and `test` the share of test positives.
    """
    return _tnb_gain(
        evidence, "mismatch", train_positives=labels.train_positives, test_share=test.test_share
    )


def _effect_of_rarity(evidence: MeasuredBreakevens) -> Floats:
    """Return TNB's gain over NB when 6% of the documents are positive, less that when 47% are.

    In both cases the labels have about the same share of positives as the test set.
    """
    rare = _gain_with_shares(evidence, labels=_RARE, test=_RARE)
    common = _gain_with_shares(evidence, labels=_COMMON, test=_COMMON)
    return rare - common


def _effect_of_mismatch(
    evidence: MeasuredBreakevens, labels: _PositiveShare, test: _PositiveShare
) -> Floats:
    """Return how much TNB's gain over NB changes if the labels' share of positives is wrong.

    The test set has the share `test` throughout. The result is the gain when the labels have the
    share `labels`, less the gain when they match the test set.
    """
    mismatched = _gain_with_shares(evidence, labels=labels, test=test)
    matched = _gain_with_shares(evidence, labels=test, test=test)
    return mismatched - matched


def _effect_of_flips(evidence: MeasuredBreakevens, method: str) -> Floats:
    """Return how much flipping labels adds to an error-minimising method's mean breakeven point.

    The comparison is with two rounds of TNB, which is what the method gives if it flips no label.
    """
    return evidence.average(method) - evidence.average("tnb", "iterations", rounds=2)


def _lead_of_ties_over_the_oracle(evidence: MeasuredBreakevens) -> Floats:
    """Return how much closer TNB comes to the paper's TNB figures than TNB from true labels does.

    It is the difference of their absolute errors, averaged over the topics. The oracle, which has
    the true labels, is ranked by its exact scores, and TNB by the evidence's own ranking.
    """
    paper = evidence.figure_3.loc[evidence.topics, ["tnb"]].to_numpy()
    oracle_error = np.abs(evidence.under("exact").by_topic("tnb_oracle") - paper)
    tnb_error = np.abs(evidence.by_topic("tnb") - paper)
    return evidence.over_topics(oracle_error - tnb_error)


_EFFECTS = [
    _Effect("labels at the topic's share", _effect_of_natural_labels),
    _Effect("rarity with matching labels", _effect_of_rarity),
    _Effect(
        "too many labelled positives", partial(_effect_of_mismatch, labels=_COMMON, test=_RARE)
    ),
    _Effect("too few labelled positives", partial(_effect_of_mismatch, labels=_RARE, test=_COMMON)),
    _Effect("flips by error count", partial(_effect_of_flips, method="tnb_errmin")),
    _Effect("flips by log-loss", partial(_effect_of_flips, method="tnb_errmin_logloss")),
    _Effect(
        "ties fit better than the oracle", _lead_of_ties_over_the_oracle, rankings=("printed-best",)
    ),
]


def reuters_effects_table(results: Results, figure_3: pd.DataFrame) -> pd.DataFrame:
    """Return a table of differences between settings on Reuters, by effect and ranking.

    The effects are those of the labels' share of positives, of a topic's rarity, of flipping labels
    and of ties. Each has 95% intervals over trials and over topics. One whose settings were not
    run, or had too few trials, is left out.
    """
    rows = []
    for effect in _EFFECTS:
        for ranking in effect.rankings:
            try:
                estimate = MeasuredBreakevens(results, figure_3, ranking).estimate(effect.statistic)
            except NotRunError:
                continue
            rows.append({"effect": effect.name, "ranking": ranking, **estimate._asdict()})
    return pd.DataFrame(rows, columns=_COLUMNS)
