"""From class scores to a score that compares between rows."""

import numpy as np

from tnb.core.arrays import Floats


def log_odds_against_rest(scores: Floats) -> Floats:
    """Return the log-odds of each class against all the others, as rows by classes.

    `scores` are log-probabilities, up to a constant in each row. Unlike probabilities, the
    log-odds never saturate.
    """
    # The log of the total probability of the other classes: first of those before each class.
    log_others = np.full_like(scores, -np.inf)
    log_others[:, 1:] = np.logaddexp.accumulate(scores[:, :-1], axis=1)
    # Then add those after it, which are summed from the last class backwards.
    last_to_second = scores[:, :0:-1]
    log_later = np.logaddexp.accumulate(last_to_second, axis=1)[:, ::-1]
    log_others[:, :-1] = np.logaddexp(log_others[:, :-1], log_later)
    return scores - log_others
