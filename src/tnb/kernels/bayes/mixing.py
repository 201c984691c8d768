"""The loop that mixes two models' posteriors, without leaving the scale of log-odds."""

import numpy as np

from tnb.core.arrays import Floats
from tnb.kernels.jit import kernel, subroutine

# A term whose logarithm is this far below the other's is lost to rounding.
_NEGLIGIBLE_NATS = 40


@subroutine
def log_add(first: float, second: float) -> float:
    """Return log(exp(first) + exp(second)), without overflow."""
    high, low = (first, second) if first > second else (second, first)
    if low > high - _NEGLIGIBLE_NATS:
        return high + np.log1p(np.exp(low - high))
    return high


@kernel
def mix_log_odds(labelled_scores: Floats, scores: Floats, log_weight_ratios: Floats) -> None:
    """Replace `scores` by the log-odds of a weighted mean of two models' posteriors.

    `labelled_scores` come from the model of the labelled documents, and `scores` from that of the
    pool. `log_weight_ratios` has, for each trial, the log of the first's weight over the second's.
    """
    n_trials, n_contrasts, n_rows = scores.shape
    for trial in range(n_trials):
        for row in range(n_rows):
            # The log of each model's total odds, which starts with class 0's odds of 1.
            labelled_total = 0.0
            pool_total = 0.0
            for contrast in range(n_contrasts):
                labelled_total = log_add(labelled_total, labelled_scores[trial, contrast, row])
                pool_total = log_add(pool_total, scores[trial, contrast, row])
            labelled_shift = log_weight_ratios[trial] - labelled_total
            class_zero = log_add(labelled_shift, -pool_total)
            for contrast in range(n_contrasts):
                from_labelled = labelled_scores[trial, contrast, row] + labelled_shift
                from_pool = scores[trial, contrast, row] - pool_total
                scores[trial, contrast, row] = log_add(from_labelled, from_pool) - class_zero
