"""How unlikely the latest rows read would be, if many relevant ones were still unread.

A *run* is a stretch of consecutively read rows. It is taken as draws without replacement
from the rows that were unread at its start, which are its *population*.
"""

from math import exp, lgamma

import numpy as np

from tnb.core.arrays import Floats, Ints
from tnb.kernels.jit import kernel, subroutine

# A sum of shrinking terms stops at the first that is below this share of it.
_NEGLIGIBLE_SHARE = 1e-12


@kernel
def least_probabilities(
    found: Ints, drawn: Ints, starts: Ints, n_rows: int, ends: Ints, missed: Ints
) -> Floats:
    """Return, for each end, the least p-value for the claim that `missed` relevant rows are unread.

    Each run of rows read, from one of `starts` up to the end, is taken as random draws without
    replacement. Its p-value is the chance of finding as few relevant rows as it did, or fewer.

    A run that found at least as many as expected is no evidence, and is given 1.

    Parameters
    ----------
    found, drawn : ndarray of shape (n_read + 1,)
        After i rows were read, `found[i]` of them were relevant and `drawn[i]` count as draws.
    starts : ndarray of shape (n_starts,)
        The numbers of rows read at which a run may start, in rising order.
    n_rows : int
        The number of rows, read or not.
    ends : ndarray of shape (n_ends,)
        The numbers of rows read at which the runs end.
    missed : ndarray of shape (n_ends,)
        How many relevant rows are supposed to be unread at each end. If that is more than all the
        unread rows, the probability is 0.
    """
    least = np.ones(len(ends))
    log_factorials = np.empty(n_rows + 1)
    for number in range(n_rows + 1):
        log_factorials[number] = lgamma(number + 1.0)
    for index, end in enumerate(ends):
        if missed[index] > n_rows - end:
            least[index] = 0
            continue
        for start in starts:
            if start >= end:
                break
            population = n_rows - start
            n_hits = found[end] - found[start]
            n_relevant = n_hits + missed[index]
            n_draws = min(drawn[end] - drawn[start], population - missed[index])
            is_below_expected = n_hits * population < n_draws * n_relevant
            if is_below_expected:
                least[index] = _capped_lower_tail(
                    n_hits, population, n_relevant, n_draws, log_factorials, least[index]
                )
    return least


@subroutine
def _capped_lower_tail(
    n_hits: int, population: int, n_relevant: int, n_draws: int, log_factorials: Floats, cap: float
) -> float:
    """Return the hypergeometric probability of at most `n_hits`, or `cap` if that is less.

    `n_hits` must be below the mean, so that the terms shrink from there down to no hits.
    """
    n_others = population - n_relevant
    log_ways_of_hits = _log_choose(n_relevant, n_hits, log_factorials)
    log_ways_of_others = _log_choose(n_others, n_draws - n_hits, log_factorials)
    log_all_ways = _log_choose(population, n_draws, log_factorials)
    term = exp(log_ways_of_hits + log_ways_of_others - log_all_ways)
    total = term
    while n_hits > 0 and term > _NEGLIGIBLE_SHARE * total and total < cap:
        # The probability of one hit fewer, over that of this many.
        numerator = n_hits * (n_others - n_draws + n_hits)
        denominator = (n_relevant - n_hits + 1.0) * (n_draws - n_hits + 1.0)
        term *= numerator / denominator
        total += term
        n_hits -= 1
    return min(total, cap)


@subroutine
def _log_choose(total: int, part: int, log_factorials: Floats) -> float:
    """Return the logarithm of the number of ways to choose `part` things out of `total`."""
    return float(log_factorials[total] - log_factorials[part] - log_factorials[total - part])
