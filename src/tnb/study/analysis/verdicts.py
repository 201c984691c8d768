"""The rules that turn an interval into a verdict."""

from collections.abc import Callable
from typing import NamedTuple

NO_EFFECT = 0.03
HOLDS, FAILS, INCONCLUSIVE = "holds", "fails", "inconclusive"


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


class Rule(NamedTuple):
    name: str
    text: str
    judge: Callable[[Estimate, float], str]  # from the estimate and the published value


def _verdict(holds: bool, fails: bool) -> str:
    return HOLDS if holds else FAILS if fails else INCONCLUSIVE


def matches(tolerance: float) -> Rule:
    def judge(ours: Estimate, published: float) -> str:
        beyond = ours.low > published + tolerance or ours.high < published - tolerance
        return _verdict(abs(ours.value - published) <= tolerance, beyond)

    holds = f"holds if within {tolerance} of the published value"
    return Rule(f"within {tolerance}", f"{holds}; fails if no part of the interval is", judge)


def exceeds(threshold: float) -> Rule:
    text = f"holds if the whole interval is above {threshold}; fails if none of it is"
    return Rule(
        f"above {threshold}",
        text,
        lambda ours, _: _verdict(ours.low > threshold, ours.high <= threshold),
    )


def _negligible(ours: Estimate) -> bool:
    return ours.low >= -NO_EFFECT and ours.high <= NO_EFFECT


POSITIVE = Rule(
    "positive",
    "holds if the whole interval is above 0; otherwise fails if it is all below 0 or all "
    f"within {NO_EFFECT} of 0",
    lambda ours, _: _verdict(ours.low > 0, ours.high < 0 or _negligible(ours)),
)
NEGLIGIBLE = Rule(
    "no effect",
    f"holds if the whole interval is within {NO_EFFECT} of 0; fails if none of it is",
    lambda ours, _: _verdict(_negligible(ours), ours.low > NO_EFFECT or ours.high < -NO_EFFECT),
)
LARGE = exceeds(NO_EFFECT)
SAME_BREAKEVEN, SAME_F1 = matches(0.05), matches(0.015)
