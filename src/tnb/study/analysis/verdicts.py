"""What a claim is, and the one rule that turns its interval into a verdict.

A claim names a quantity and a region. It holds if the quantity's interval lies inside that region,
fails if the interval lies outside, and is otherwise inconclusive. The source's words choose the
region. If they give only a direction, it is bounded by 0. If they speak of a large effect, of no
effect or of a published number, it is bounded by the smallest effect that matters.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf, nan
from typing import Generic, NamedTuple, Self, TypeVar

import numpy as np

from tnb.core.arrays import Floats

Evidence = TypeVar("Evidence")

SMALLEST_EFFECT = 0.03
HOLDS = "holds"
FAILS = "fails"
INCONCLUSIVE = "inconclusive"

# Differences are rounded to this many places, so that a float's noise cannot cross a bound.
_DECIMALS = 10


class Region(NamedTuple):
    """The values of a quantity for which a claim is true."""

    name: str  # as the report words it
    low: float
    high: float
    around_published: bool = False  # whether the bounds count from the published value
    includes_bounds: bool = True

    def judge(self, low: float, high: float, published: float) -> str:
        """Return "holds", "fails" or "inconclusive" for the interval from `low` to `high`.

        A claim holds if the interval lies wholly inside the region, and fails if it lies wholly
        outside. Anything else is inconclusive, as is an interval of NaN, or one that ends on a
        bound that the region does not include. `published` is first subtracted from the interval if
        the region is `around_published`.
        """
        if self.around_published:
            low = round(low - published, _DECIMALS)
            high = round(high - published, _DECIMALS)
        if self._contains(low) and self._contains(high):
            return HOLDS
        if high < self.low or low > self.high:
            return FAILS
        return INCONCLUSIVE

    def _contains(self, value: float) -> bool:
        """Return whether the value lies in the region. NaN does not."""
        if self.includes_bounds:
            return self.low <= value <= self.high
        return self.low < value < self.high


# For a claim of direction. A tie in every trial gives the interval [0, 0], which decides nothing:
# it shows no lead, and cannot rule out one that further trials would show.
POSITIVE = Region("above 0", low=0, high=inf, includes_bounds=False)
# For a claim of a large effect, or of a chance that is not trivial.
LARGE = Region(f"above {SMALLEST_EFFECT}", low=SMALLEST_EFFECT, high=inf)
# For claims of no effect: in one direction, or in either.
NOT_ABOVE = Region(f"at most {SMALLEST_EFFECT}", low=-inf, high=SMALLEST_EFFECT)
LEVEL = Region(f"within {SMALLEST_EFFECT} of 0", low=-SMALLEST_EFFECT, high=SMALLEST_EFFECT)
# For claims whose size is a number that the source gives.
AS_PUBLISHED = LEVEL._replace(
    name=f"within {SMALLEST_EFFECT} of the published value", around_published=True
)
NOT_ABOVE_PUBLISHED = NOT_ABOVE._replace(
    name=f"at most {SMALLEST_EFFECT} above the published value", around_published=True
)


@dataclass(frozen=True)
class Claim(Generic[Evidence]):
    """An empirical claim of one of the two sources, in a form that can be tested."""

    id: str
    text: str
    quantity: str  # what `statistic` computes, in the report's words
    region: Region
    statistic: Callable[[Evidence], Floats]
    # Whether it is about the method at large, and not only about these topics or this table.
    general: bool = True
    # Whether it is about the chance of an event, so that `statistic` is 1 or 0 for each split.
    counts_events: bool = False


def topics_decide(over_topics: tuple[float, float], over_trials: tuple[float, float]) -> bool:
    """Return whether the interval over topics decides, which it does unless the other encloses it.

    A few topics whose means happen to agree shrink it to a point. Yet a mean over all topics cannot
    be known better than the mean of those that were run.

    >>> topics_decide((-0.2, 0.1), (-0.09, -0.06)), topics_decide((-0.07, -0.07), (-0.09, -0.06))
    (True, False)
    """
    is_enclosed = over_trials[0] <= over_topics[0] and over_topics[1] <= over_trials[1]
    return over_topics == over_trials or not is_enclosed


class Estimate(NamedTuple):
    """The measured value of a quantity, with its 95% intervals. What is unknown is NaN."""

    mean: float = nan
    # The interval over trials or splits.
    ci_low: float = nan
    ci_high: float = nan
    # The interval over topics, which only a general claim about text has.
    topics_low: float = nan
    topics_high: float = nan
    judged_over: str = ""  # what the deciding interval is taken over, in the report's words

    @property
    def deciding_interval(self) -> tuple[float, float]:
        """The bounds that a verdict rests on: over topics if `judged_over` says so, else `ci_*`."""
        if self.judged_over == "topics":
            return self.topics_low, self.topics_high
        return self.ci_low, self.ci_high

    def with_published_error(self, n_published_draws: int, n_measured_draws: int) -> Self:
        """Return a copy whose `ci_low` and `ci_high` also allow for a published mean's own error.

        The source's draws are assumed to be independent of the measured ones and to vary as much,
        so the interval widens by sqrt(1 + measured draws / published draws). `judged_over` gains
        the words "of both studies".
        """
        widening = np.sqrt(1 + n_measured_draws / n_published_draws)
        return self._replace(
            ci_low=self.mean + widening * (self.ci_low - self.mean),
            ci_high=self.mean + widening * (self.ci_high - self.mean),
            judged_over=f"{self.judged_over} of both studies",
        )
