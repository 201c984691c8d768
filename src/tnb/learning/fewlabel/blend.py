"""Blend several scores into class probabilities, and estimate the class shares, in one fit."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import Bounds, minimize

from tnb.core.arrays import Floats, Ints
from tnb.kernels.jit import kernel

TOTAL_PRIOR_WEIGHT = 2.0
OFFSET_PRECISION = 0.04
MOST_POOL_SCORES = 1_600_000  # rows times classes; it binds only beyond 80 classes


class Blend(NamedTuple):
    """log P(k | x) = sum_v weights_v score_vk(x) + offsets_k + log shares_k, up to a constant."""

    weights: Floats
    offsets: Floats
    shares: Floats


class Prior(NamedTuple):
    """How firmly the weights are held near equal ones, and the shares near those of the labels."""

    precision: float = 3.0
    pseudo_count: float = 1.0


_USUAL = Prior()


def fit_blend(
    held_out: Floats, codes: Ints, pool: Floats, fixed_weights: bool = False, prior: Prior = _USUAL
) -> Blend:
    """The most probable blend, given scores of shape (rows, views, classes).

    The labelled rows are taken as a random sample of each class, in whatever numbers the user
    chose, and the pool as a random sample of the whole. `held_out` are the labelled rows' scores.
    So a view earns weight by putting a class's examples where little of the pool lies, which says
    far more than how well it separates a few labelled rows.
    """
    n_labelled, n_views, n_classes = held_out.shape
    counts = np.bincount(codes, minlength=n_classes)
    weight, log_shares = TOTAL_PRIOR_WEIGHT / n_views, np.log(counts / n_labelled)
    start = np.concatenate([np.full(n_views, weight), np.zeros(n_classes), log_shares])
    # A lone example has no honest held-out score, so nothing can be learnt about its class's size.
    lone = counts == 1
    if lone.mean() >= 0.5:
        return _unpack(start, n_views, n_classes)
    fixed = np.concatenate([np.full(n_views, fixed_weights), lone, lone])
    sizes = [n_views, n_classes, n_classes]
    lowest = np.where(fixed, start, np.repeat([0, -np.inf, -30], sizes))
    highest = np.where(fixed, start, np.repeat([np.inf, np.inf, 30], sizes))
    best = minimize(
        blend_loss,
        start,
        args=(_rows(held_out, pool), codes, counts, prior),
        jac=True,
        method="L-BFGS-B",
        bounds=Bounds(lowest, highest),
        options={"maxiter": 100, "ftol": 1e-7},
    )
    return _unpack(best.x, n_views, n_classes)


def blend_loss(
    parameters: Floats, scores: Floats, codes: Ints, counts: Ints, prior: Prior = _USUAL
) -> tuple[float, Floats]:
    """Minus the log-posterior, and its gradient. The labelled rows come first in `scores`."""
    n_views, n_classes = scores.shape[1:]
    weights, offsets, shares = _unpack(parameters, n_views, n_classes)
    gradient = np.zeros_like(parameters)
    by_weight, (by_offset, by_share) = gradient[:n_views], gradient[n_views:].reshape(2, n_classes)
    gradients = by_weight, by_offset, by_share, np.empty(n_classes)
    value = _log_likelihood(scores, codes, counts, weights, offsets, shares, *gradients)
    drift = weights - TOTAL_PRIOR_WEIGHT / n_views
    pseudo_counts = prior.pseudo_count * counts / np.exp(np.log(counts).sum() / n_classes)
    value += pseudo_counts @ np.log(shares)
    value -= (prior.precision * (drift @ drift) + OFFSET_PRECISION * (offsets @ offsets)) / 2
    by_weight -= prior.precision * drift
    by_offset -= OFFSET_PRECISION * offsets
    by_log_share = by_share * shares + pseudo_counts
    by_share[:] = by_log_share - shares * by_log_share.sum()
    return -float(value), -gradient


def information(blend: Blend, held_out: Floats, codes: Ints, pool: Floats) -> float:
    """The log-likelihood that the blend gains over one that ignores the text, per labelled row."""
    rows = _rows(held_out, pool), codes, np.bincount(codes)
    blind = Blend(0 * blend.weights, 0 * blend.offsets, blend.shares)
    unused = [np.zeros_like(part) for part in (*blend, blend.shares)]
    fitted, baseline = (_log_likelihood(*rows, *each, *unused) for each in (blend, blind))
    return float(fitted - baseline) / len(codes)


def _rows(held_out: Floats, pool: Floats) -> Floats:
    most_rows = MOST_POOL_SCORES // pool.shape[2]
    if len(pool) > most_rows:
        pool = pool[np.random.default_rng(0).permutation(len(pool))[:most_rows]]
    return np.concatenate([held_out, pool])


def _unpack(parameters: Floats, n_views: int, n_classes: int) -> Blend:
    shares = np.exp(parameters[-n_classes:])
    return Blend(parameters[:n_views], parameters[n_views:-n_classes], shares / shares.sum())


@kernel
def _log_likelihood(
    scores: Floats,
    codes: Ints,
    counts: Ints,
    weights: Floats,
    offsets: Floats,
    shares: Floats,
    by_weight: Floats,
    by_offset: Floats,
    by_share: Floats,
    ratios: Floats,
) -> float:
    """Of which sample each row is in: the pool, or one class's labelled rows. Adds up gradients."""
    n_rows, n_views, n_classes = scores.shape
    n_pool = n_rows - len(codes)
    total = 0.0
    for row in range(n_rows):
        top = -np.inf
        for k in range(n_classes):
            blended = offsets[k]
            for view in range(n_views):
                blended += weights[view] * scores[row, view, k]
            ratios[k] = blended
            top = blended if blended > top else top
        code = codes[row] if row < len(codes) else -1
        if code >= 0:
            total += ratios[code] - top
        of_pool, of_labelled = 0.0, 0.0
        for k in range(n_classes):
            ratios[k] = 1.0 if ratios[k] == top else np.exp(ratios[k] - top)
            of_pool += shares[k] * ratios[k]
            of_labelled += counts[k] * ratios[k]
        per_any = 1 / (n_pool * of_pool + of_labelled)
        total += np.log(per_any if code >= 0 else of_pool * per_any)
        by_of_pool = (0.0 if code >= 0 else 1 / of_pool) - n_pool * per_any
        for k in range(n_classes):
            by_share[k] += by_of_pool * ratios[k]
            by_score = (k == code) + (by_of_pool * shares[k] - per_any * counts[k]) * ratios[k]
            by_offset[k] += by_score
            for view in range(n_views):
                by_weight[view] += by_score * scores[row, view, k]
    return total
