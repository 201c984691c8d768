"""From class scores to a score that compares between rows."""

import numpy as np

from tnb.core.arrays import Floats


def log_odds_against_rest(scores: Floats) -> Floats:
    """The log-odds of each class against all the others, which never saturate."""
    others = np.full_like(scores, -np.inf)
    others[:, 1:] = np.logaddexp.accumulate(scores[:, :-1], axis=1)
    later = np.logaddexp.accumulate(scores[:, :0:-1], axis=1)[:, ::-1]
    others[:, :-1] = np.logaddexp(others[:, :-1], later)
    return scores - others
