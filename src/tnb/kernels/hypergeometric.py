"""How unlikely the latest rows read would be, if many relevant ones were still unread."""

from math import exp, lgamma
from typing import Any

import numpy as np

from tnb.core.arrays import Floats, Ints
from tnb.kernels.jit import kernel, subroutine


@kernel
def least_probabilities(
    found: Ints, drawn: Ints, starts: Ints, n_rows: int, ends: Ints, missed: Ints
) -> Floats:
    """For each end, the least hypergeometric probability of a run from one of the starts to it.

    After i rows were read, `found[i]` of them were relevant and `drawn[i]` count as draws.
    `missed` rows are supposed to be relevant and unread. A run that found at least as many as
    expected is no evidence, and is given 1.
    """
    least, log_factorials = np.ones(len(ends)), np.empty(n_rows + 1)
    for number in range(n_rows + 1):
        log_factorials[number] = lgamma(number + 1.0)
    for at, end in enumerate(ends):
        if missed[at] > n_rows - end:
            least[at] = 0
            continue
        for start in starts:
            if start >= end:
                break
            seen, urn = found[end] - found[start], n_rows - start
            relevant, draws = seen + missed[at], min(drawn[end] - drawn[start], urn - missed[at])
            if seen * urn < draws * relevant:
                least[at] = _at_most(seen, urn, relevant, draws, log_factorials, least[at])
    return least


@subroutine
def _at_most(seen: Any, urn: Any, relevant: Any, draws: Any, logs: Floats, cap: float) -> float:
    """The probability, or `cap` if that is less. The terms shrink, as `seen` is below the mean."""
    others = urn - relevant
    ways = _log_choose(relevant, seen, logs) + _log_choose(others, draws - seen, logs)
    total = term = exp(ways - _log_choose(urn, draws, logs))
    while seen > 0 and term > 1e-12 * total and total < cap:
        term *= seen * (others - draws + seen) / ((relevant - seen + 1.0) * (draws - seen + 1.0))
        total += term
        seen -= 1
    return min(total, cap)


@subroutine
def _log_choose(total: Any, part: Any, log_factorials: Floats) -> float:
    return float(log_factorials[total] - log_factorials[part] - log_factorials[total - part])
