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


class _Mix(NamedTuple):
    """A number of positives among 17 labels, and the share of test positives that matches it."""

    train_positives: int
    test_share: float


_COMMON = _Mix(train_positives=8, test_share=0.47)
_RARE = _Mix(train_positives=1, test_share=0.06)


class _Effect(NamedTuple):
    """A difference between settings on Reuters, and the rankings under which it is measured."""

    name: str
    statistic: Callable[[MeasuredBreakevens], Floats]
    rankings: tuple[str, ...] = _VALID_RANKINGS


def _tnb_gain(evidence: MeasuredBreakevens, experiment: str, **axes: float | str) -> Floats:
    """Return TNB's average less NB's, in one setting of an experiment."""
    return evidence.average("tnb", experiment, **axes) - evidence.average("nb", experiment, **axes)


def _effect_of_natural_labels(evidence: MeasuredBreakevens) -> Floats:
    """Return TNB's gain with labels at the topic's own share, less its gain with 8 positives."""
    natural = _tnb_gain(evidence, "label_mix", train_positives="natural")
    as_in_the_paper = _tnb_gain(evidence, "label_mix", train_positives=8)
    return natural - as_in_the_paper


def _gain_with_mixes(evidence: MeasuredBreakevens, labels: _Mix, test: _Mix) -> Floats:
    """Return TNB's gain over NB with one mix of classes in the labels and one in the test set."""
    return _tnb_gain(
        evidence, "mismatch", train_positives=labels.train_positives, test_share=test.test_share
    )


def _effect_of_rarity(evidence: MeasuredBreakevens) -> Floats:
    """Return TNB's gain on a rare class less that on a common one, each with matching labels."""
    rare = _gain_with_mixes(evidence, labels=_RARE, test=_RARE)
    common = _gain_with_mixes(evidence, labels=_COMMON, test=_COMMON)
    return rare - common


def _effect_of_mismatch(evidence: MeasuredBreakevens, labels: _Mix, test: _Mix) -> Floats:
    """Return TNB's gain with labels of another mix than the test set's, less that with its own."""
    mismatched = _gain_with_mixes(evidence, labels=labels, test=test)
    matched = _gain_with_mixes(evidence, labels=test, test=test)
    return mismatched - matched


def _effect_of_flips(evidence: MeasuredBreakevens, method: str) -> Floats:
    """Return an error-minimising method's average, less what it would be if it flipped no label.

    Without a flip, the model that is trained on the final labels is that of TNB's second round.
    """
    return evidence.average(method) - evidence.average("tnb", "iterations", rounds=2)


def _lead_of_ties_over_the_oracle(evidence: MeasuredBreakevens) -> Floats:
    """Return how much closer TNB comes to the paper's TNB column than the oracle does.

    The oracle is ranked exactly, and TNB by the evidence's own ranking.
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
    """Return each effect on Reuters under each of its rankings, if its settings were run."""
    rows = []
    for effect in _EFFECTS:
        for ranking in effect.rankings:
            try:
                estimate = MeasuredBreakevens(results, figure_3, ranking).estimate(effect.statistic)
            except NotRunError:
                continue
            rows.append({"effect": effect.name, "ranking": ranking, **estimate._asdict()})
    return pd.DataFrame(rows, columns=_COLUMNS)
