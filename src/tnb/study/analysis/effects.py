"""The study's own comparisons across settings, which a table of paired methods cannot hold."""

from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from tnb.core.arrays import Floats
from tnb.study.analysis.evidence import MeasuredBreakevens, Statistic
from tnb.study.analysis.results import NotRunError, Results

_VALID = ("exact", "per-token")
# The test shares that 8 and 1 positives among 17 labels match.
_COMMON, _RARE = 0.47, 0.06


def _gain(e: MeasuredBreakevens, experiment: str, **point: Any) -> Floats:
    return e.average("tnb", experiment, **point) - e.average("nb", experiment, **point)


def _crossed(e: MeasuredBreakevens, positives: int, share: float) -> Floats:
    return _gain(e, "mismatch", train_positives=positives, test_share=share)


def _flipping(method: str) -> Statistic:
    """Without a flip, the model trained on the final labels is that of a second round."""
    return lambda e: e.average(method) - e.average("tnb", "iterations", rounds=2)


def _lead_of_ties_over_the_oracle(e: MeasuredBreakevens) -> Floats:
    paper = e.figure_3.loc[e.topics, ["tnb"]].to_numpy()
    oracle = e.under("exact").by_topic("tnb_oracle")
    return e.over_topics(np.abs(oracle - paper) - np.abs(e.by_topic("tnb") - paper))


# fmt: off
_EFFECTS: dict[str, tuple[tuple[str, ...], Statistic]] = {
    "labels at the topic's share": (
        _VALID, lambda e: _gain(e, "label_mix", train_positives="natural")
        - _gain(e, "label_mix", train_positives=8)),
    "rarity with matching labels": (
        _VALID, lambda e: _crossed(e, 1, _RARE) - _crossed(e, 8, _COMMON)),
    "too many labelled positives": (
        _VALID, lambda e: _crossed(e, 8, _RARE) - _crossed(e, 1, _RARE)),
    "too few labelled positives": (
        _VALID, lambda e: _crossed(e, 1, _COMMON) - _crossed(e, 8, _COMMON)),
    "flips by error count": (_VALID, _flipping("tnb_errmin")),
    "flips by log-loss": (_VALID, _flipping("tnb_errmin_logloss")),
    "ties fit better than the oracle": (("printed-best",), _lead_of_ties_over_the_oracle),
}
# fmt: on


def reuters_effects_table(results: Results, figure_3: pd.DataFrame) -> pd.DataFrame:
    rows = []
    for name, (rankings, statistic) in _EFFECTS.items():
        for ranking in rankings:
            with suppress(NotRunError):
                estimate = MeasuredBreakevens(results, figure_3, ranking).estimate(statistic)
                rows.append({"effect": name, "ranking": ranking} | estimate._asdict())
    bounds = ["ci_low", "ci_high", "topics_low", "topics_high"]
    return pd.DataFrame(rows, columns=["effect", "ranking", "mean", *bounds])
