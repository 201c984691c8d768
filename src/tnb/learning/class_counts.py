"""The size of each class from a random sample, within strata of a model's scores.

The labels alone say what each stratum holds, so a poor model costs width and not coverage.
"""

from typing import Any, NamedTuple

import numpy as np

from tnb.core.arrays import Floats, Ints
from tnb.learning.ridge import Features, LeastSquares

PENALTY = 0.4
FOLDS = 20
# The strata end at these multiples of the number of rows that are predicted to be in the class.
ENDS = np.array([1, 2.5])
# A beta prior for each. Jeffreys' halves in all three would add up to more members than there are.
PRIOR_IN, PRIOR_OUT = np.array([0.5, 0.35, 0.15]), np.full(3, 0.5)
LEAN = 0.25  # each bound comes from a prior that leans its way, as an exact interval's does
LEAST_SAMPLED = 1.5  # rows of the sample that the predicted rows must be expected to hold
_DRAWS = 2000
_NOTHING = 1e-30  # as a weight, it leaves a row out and lets the solver reuse its products


class Estimates(NamedTuple):
    estimate: Ints
    low: Ints
    high: Ints


def class_sizes(
    features: Features, rows: Ints, codes: Ints, n_sampled: int, rest: Ints, n_classes: int
) -> Estimates:
    """Among the labelled `rows` and the `rest`, with 95% intervals.

    The last `n_sampled` of `rows` were drawn at random from among the `rest`, after any others
    were labelled.
    """
    known = np.bincount(codes, minlength=n_classes)
    if not len(rest):
        return Estimates(known, known, known)
    solver, random = LeastSquares(features, PENALTY), np.random.default_rng(0)
    n_folds, sample = min(FOLDS, n_sampled), rows[-n_sampled:]
    folds = random.permutation(n_sampled) % n_folds
    # Leaving a row out shifts the scores against its label. The rest must get the same shifts,
    # or among rows that are alike the strata would sort the sample by its labels.
    rest_folds = np.resize(folds, len(rest))[random.permutation(len(rest))]
    held_out, scores = np.empty((n_sampled, n_classes)), np.empty((len(rest), n_classes))
    for fold in range(n_folds):
        weights = np.r_[np.ones(len(rows) - n_sampled), np.where(folds == fold, _NOTHING, 1)]
        rule, is_own = solver.fit(rows, codes, n_classes, weights), rest_folds == fold
        both = rule.scores(features.take(np.r_[sample[folds == fold], rest[is_own]]))
        held_out[folds == fold], scores[is_own] = np.split(both, [np.sum(folds == fold)])
    found = sizes_by_strata(held_out, codes[-n_sampled:], scores)
    return Estimates(*(known + part for part in found))


def sizes_by_strata(held_out: Floats, codes: Ints, scores: Floats) -> Estimates:
    """Among the rows that have `scores`. No row's score may have come from its own label."""
    of_sample, of_rest = _leads(held_out), _leads(scores)
    each = [_size(of_sample[:, k], codes == k, of_rest[:, k]) for k in range(scores.shape[1])]
    low, middle, high = np.array(each).T
    # The estimates add up, as far as their intervals let them.
    ends = np.round(np.cumsum(middle + 1e-9) * len(scores) / (middle + 1e-9).sum())
    return Estimates(np.diff(np.r_[0, ends]).astype(np.int64).clip(low, high), low, high)


def _leads(scores: Floats) -> Floats:
    """Of each class over the best of the others."""
    second, best = np.split(np.partition(scores, -2, axis=1)[:, -2:], 2, axis=1)
    return np.asarray(scores - np.where(scores == best, second, best))


def _size(of_sample: Floats, is_member: Any, of_rest: Floats) -> Ints:
    """The lower bound, the median and the upper bound."""
    total, predicted = len(of_rest), int(np.count_nonzero(of_rest > 0))
    if 2 * predicted > total:
        return total - _size(-of_sample, ~is_member, -of_rest)[::-1]
    unit = min(max(predicted, LEAST_SAMPLED * total / len(of_sample)), total / 2)
    ends = np.minimum(ENDS * unit, (total + unit) / 2).astype(np.int64)
    cuts = -np.partition(-of_rest, ends)[ends]
    rest, sample = ((leads[:, None] <= cuts).sum(axis=1) for leads in (of_rest, of_sample))
    sizes, inside, outside = (
        np.bincount(strata, minlength=len(PRIOR_IN))
        for strata in (rest, sample[is_member], sample[~is_member])
    )
    random, bounds = np.random.default_rng(0), []
    for lean, share in ((-LEAN, 0.025), (0, 0.5), (LEAN, 0.975)):
        posterior = inside + PRIOR_IN * (1 + lean), outside + PRIOR_OUT * (1 - lean)
        members = random.binomial(sizes, random.beta(*posterior, (_DRAWS, len(sizes))))
        bounds.append(np.sort(members.sum(axis=1))[int(share * _DRAWS)])
    return np.sort(bounds)
