"""Kernel ridge regression on unit vectors, for all classes at once, with exact held-out scores."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import cho_factor, cho_solve, cholesky, solve_triangular

from tnb.core.arrays import Floats, Ints, Singles
from tnb.core.threads import in_threads, row_blocks

SHARPNESS = 1.5
PENALTY = 0.1
INTERCEPT_VARIANCE = 10.0
MOST_LANDMARKS = 2000
_JITTER = 1e-4  # copies of one text would make the landmarks' matrix singular
_ROWS_PER_BLOCK = 3000


class Ridge(NamedTuple):
    landmarks: Singles
    weights: Floats  # landmarks by classes
    held_out: Floats  # each labelled row's scores by a fit without it, less their reference mean


def landmarks_of(labelled: Singles) -> Singles:
    """The labelled rows, or a fixed sample of them if they are very many."""
    return labelled[np.random.default_rng(0).permutation(len(labelled))[:MOST_LANDMARKS]]


def fit_ridge(labelled: Singles, codes: Ints, reference: Singles) -> Ridge:
    landmarks, targets = landmarks_of(labelled), np.eye(codes.max() + 1)[codes]
    targets -= 1 / targets.shape[1]
    identity = np.eye(len(landmarks))
    root = cholesky(_kernel(landmarks, landmarks) + _JITTER * identity, lower=True)

    def features(block: slice) -> Floats:
        """Coordinates in which this is an ordinary ridge regression, with a column for each row."""
        return np.asarray(solve_triangular(root, _kernel(labelled[block], landmarks).T, lower=True))

    blocks, gram = _blocks(len(codes)), PENALTY * identity
    moments = np.zeros((len(landmarks), targets.shape[1]))
    for block in blocks:
        part = features(block)
        gram, moments = gram + part @ part.T, moments + part @ targets[block]
    factor, held_out = cho_factor(gram), np.empty_like(targets)
    weights = cho_solve(factor, moments)
    centre = solve_triangular(root, _mean_kernel(reference, landmarks), lower=True)
    for block in blocks[::-1]:
        part = part if block == blocks[-1] else features(block)
        influence = cho_solve(factor, part)
        leverage = np.einsum("ij,ij->j", part, influence)
        errors = (targets[block] - part.T @ weights) / (1 - leverage)[:, None]
        means = centre @ weights - (centre @ influence)[:, None] * errors
        held_out[block] = targets[block] - errors - means
    return Ridge(landmarks, solve_triangular(root, weights, lower=True, trans="T"), held_out)


def ridge_scores(rows: Singles, landmarks: Singles, weights: Floats) -> Floats:
    parts = in_threads(lambda block: _kernel(rows[block], landmarks) @ weights, _blocks(len(rows)))
    return np.concatenate(parts)


def _blocks(n_rows: int) -> list[slice]:
    return row_blocks(n_rows, _ROWS_PER_BLOCK)


def _mean_kernel(rows: Singles, landmarks: Singles) -> Floats:
    total = sum(_kernel(rows[block], landmarks).sum(axis=0) for block in _blocks(len(rows)))
    return np.asarray(total) / len(rows)


def _kernel(rows: Singles, landmarks: Singles) -> Floats:
    # Double precision, so that a row's score does not depend on the rows beside it.
    values = rows.astype(np.float64) @ (SHARPNESS * landmarks.T.astype(np.float64))
    values -= SHARPNESS
    np.exp(values, out=values)
    values += INTERCEPT_VARIANCE
    return np.asarray(values)
