"""When a search may stop: the hypergeometric test of Callaghan and Müller-Hansen (2020).

It asks of every run of latest rows how likely so few relevant ones would be, had the target been
missed. So many looks are safe only if the model's picks are better than random ones. Until the
reading shows that they are, the run that covers all of it must pass too, at half the level.
"""

from bisect import bisect_left
from fractions import Fraction
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from tnb.core.arrays import Floats, Ints
from tnb.core.errors import InputError
from tnb.core.messages import Option
from tnb.kernels.hypergeometric import least_probabilities

LEVEL = 0.05
USUAL_RECALL = 0.95
PROOF_OF_RANKING = 3.0  # standard deviations by which the relevant rows must have come early


class Reading(NamedTuple):
    """The rows that were labelled, in order."""

    is_relevant: Any
    is_drawn: Any  # whether the review chose the row, and not the person
    n_rows: int
    restart: int = 0  # so many were labelled before the last rows were added


class Evidence(NamedTuple):
    """Each has an entry for each number of rows read that was asked about."""

    probability: Floats
    ranks_well: Any
    can_stop: Any


def check_recall(recall: Any) -> None:
    if isinstance(recall, bool) or not isinstance(recall, Real) or not 0 < float(recall) <= 1:
        problem = f" is a share above 0 and up to 1, such as 0.95, not {recall!r}."
        raise InputError(Option("recall"), problem)


def weigh_evidence(reading: Reading, recall: float, ends: Ints) -> Evidence:
    """As it stood after each of `ends` rows."""
    is_relevant, is_drawn, n_rows, restart = reading
    # The person's own finds speak against stopping, and their own rejections say nothing.
    counts = is_drawn | is_relevant
    found, drawn = (np.r_[0, np.cumsum(flags, dtype=np.int64)] for flags in (is_relevant, counts))
    # A run is stronger for each further draw that was not relevant, so only the longest are tried.
    is_start = np.r_[True, is_relevant | ~counts][:-1]
    is_start[: restart + 1] = np.arange(len(is_start))[: restart + 1] == restart
    starts = np.flatnonzero(is_start & counts)
    target = Fraction(float(recall)).limit_denominator(10**6)
    missed = found[ends] * target.denominator // max(target.numerator, 1) - found[ends] + 1
    least = least_probabilities(found, drawn, starts, n_rows, ends, missed)
    first = restart + np.flatnonzero(is_drawn[restart:])[:1]
    whole = least_probabilities(found, drawn, first, n_rows, ends, missed)
    ranks_well = _earliness(is_relevant, is_drawn)[ends] > PROOF_OF_RANKING
    return Evidence(least, ranks_well, (least < LEVEL) & (ranks_well | (whole < LEVEL / 2)))


def fewest_more(reading: Reading, recall: float) -> int:
    """The rows that must still be read before a stop, if none of them is relevant."""
    is_relevant, is_drawn, n_rows, restart = reading
    read, unread = len(is_relevant), np.ones(n_rows - len(is_relevant), bool)
    whole = Reading(np.r_[is_relevant, ~unread], np.r_[is_drawn, unread], n_rows, restart)

    def passes(more: int) -> bool:
        return bool(weigh_evidence(whole, recall, np.array([read + more])).can_stop[0])

    return bisect_left(range(len(unread)), True, key=passes)


def _earliness(is_relevant: Any, is_drawn: Any) -> Floats:
    """After each number of rows, the standardised rank sum of the relevant ones among the draws."""
    hits, draws = is_relevant & is_drawn, np.cumsum(is_drawn, dtype=np.float64)
    found = np.cumsum(hits)
    variance = np.maximum(found * (draws - found) * (draws + 1) / 12, 1e-9)
    return np.asarray(np.r_[0, (found * (draws + 1) / 2 - np.cumsum(hits * draws)) / variance**0.5])
