"""The hypergeometric test of Callaghan and Müller-Hansen (2020), on plain arrays.

It asks of every run of latest rows how likely so few relevant ones would be, had the target been
missed. So many looks are safe only if the model's picks are better than random ones. Until the
reading shows that they are, the run that covers all of it must pass too, at half the level.
"""

from bisect import bisect_left
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from tnb.core.arrays import Bools, Floats, Ints
from tnb.kernels.hypergeometric import least_probabilities
from tnb.review.stopping.base import LEVEL

PROOF_OF_RANKING = 3.0  # standard deviations by which the relevant rows must have come early
_LARGEST_DENOMINATOR = 10**6  # of the recall as a fraction, in which 0.95 is exact
_LEAST_VARIANCE = 1e-9


class ReadingOrder(NamedTuple):
    """The labelled rows of a search, in the order in which they count as read."""

    is_relevant: Bools
    is_drawn: Bools  # whether the review chose the row, and not the person
    n_rows: int  # in the whole collection
    n_before_addition: int = 0  # how many were labelled before the last rows were added


class Evidence(NamedTuple):
    """The test's results, with an entry for each number of rows read that was asked about."""

    p_value: Floats
    ranks_well: Bools  # whether the model has been shown to rank better than chance
    can_stop: Bools


def weigh_evidence(order: ReadingOrder, recall: float, n_read: Ints) -> Evidence:
    """Test whether a search had reached its target recall, after each of `n_read` rows.

    Return arrays of the p-value, of whether the ranking beat chance, and of whether it could stop.
    The test assumes that the review's picks are at least as likely to be relevant as random rows.
    Stopping needs a p-value below `LEVEL`, and either that ranking or a p-value below half the
    level for all draws since rows were last added. Rows that the person picked and rejected are no
    draws.
    """
    # The person's own finds speak against stopping, and their own rejections say nothing.
    counts_as_draw = order.is_drawn | order.is_relevant
    n_found = _running_count(order.is_relevant)
    n_drawn = _running_count(counts_as_draw)
    n_missed = _fewest_missed_below_target(n_found[n_read], recall)

    def least_p_value(run_starts: Ints) -> Floats:
        """Return for each of `n_read` the least p-value of a run from one of these starts."""
        return least_probabilities(n_found, n_drawn, run_starts, order.n_rows, n_read, n_missed)

    p_value = least_p_value(_run_starts(order, counts_as_draw))
    draws_since_addition = np.flatnonzero(order.is_drawn[order.n_before_addition :])
    p_value_of_whole = least_p_value(order.n_before_addition + draws_since_addition[:1])
    ranks_well = _earliness(order)[n_read] > PROOF_OF_RANKING
    can_stop = (p_value < LEVEL) & (ranks_well | (p_value_of_whole < LEVEL / 2))
    return Evidence(p_value=p_value, ranks_well=ranks_well, can_stop=can_stop)


def fewest_more_rows(order: ReadingOrder, recall: float) -> int:
    """Return how many rows must still be read before the test passes, if none is relevant.

    If it would not pass before the end, that is all the unread rows.
    """
    n_read = len(order.is_relevant)
    n_unread = order.n_rows - n_read
    without_finds = order._replace(
        is_relevant=np.concatenate([order.is_relevant, np.zeros(n_unread, bool)]),
        is_drawn=np.concatenate([order.is_drawn, np.ones(n_unread, bool)]),
    )

    def passes_after(n_more: int) -> bool:
        """Return whether the test passes after so many more rows."""
        evidence = weigh_evidence(without_finds, recall, np.array([n_read + n_more]))
        return bool(evidence.can_stop[0])

    return bisect_left(range(n_unread), True, key=passes_after)


def _running_count(flags: Bools) -> Ints:
    """Return how many of the first 0, 1, 2, ... flags are true."""
    return np.concatenate([[0], np.cumsum(flags, dtype=np.int64)])


def _fewest_missed_below_target(n_found: Ints, recall: float) -> Ints:
    """Return for each number found the fewest missed rows that would put recall below `recall`."""
    target = Fraction(float(recall)).limit_denominator(_LARGEST_DENOMINATOR)
    most_relevant_on_target = n_found * target.denominator // max(target.numerator, 1)
    return most_relevant_on_target - n_found + 1


def _run_starts(order: ReadingOrder, counts_as_draw: Bools) -> Ints:
    """Return the places in the reading order from which to test the run of all later rows.

    A run starts at a draw that comes first, or follows a relevant row or one that is no draw. Any
    other start would only give a weaker test. None is before the last rows were added.
    """
    ends_a_dry_run = order.is_relevant | ~counts_as_draw
    is_start = np.concatenate([[True], ends_a_dry_run])[:-1]
    first = order.n_before_addition
    is_start[:first] = False
    is_start[first : first + 1] = True
    return np.flatnonzero(is_start & counts_as_draw)


def _earliness(order: ReadingOrder) -> Floats:
    """Return how early the relevant draws had come, after 0, 1, 2, ... rows were read.

    This is their rank sum among all draws, in standard deviations below that of a random order.
    """
    is_hit = order.is_relevant & order.is_drawn
    n_draws = np.cumsum(order.is_drawn, dtype=np.float64)
    n_hits = np.cumsum(is_hit)
    rank_sum = np.cumsum(is_hit * n_draws)
    expected = n_hits * (n_draws + 1) / 2
    variance = np.maximum(n_hits * (n_draws - n_hits) * (n_draws + 1) / 12, _LEAST_VARIANCE)
    return np.concatenate([[0.0], (expected - rank_sum) / variance**0.5])
