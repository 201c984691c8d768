"""Linear discriminants of embeddings under guessed labels, which set similar classes apart."""

import numpy as np

from tnb.core.arrays import Floats, Singles

SHRINKAGE = 1.0


def fit_contrast(vectors: Singles, memberships: Floats) -> tuple[Floats, Floats]:
    """Weights and intercepts of Gaussian classes with one covariance, shrunk toward a sphere."""
    rows, sizes = vectors.astype(np.float64), memberships.sum(axis=0)
    means = rows.T @ memberships / sizes
    scatter = (rows.T * memberships.sum(axis=1)) @ rows - (means * sizes) @ means.T
    covariance = scatter / sizes.sum()
    covariance += (SHRINKAGE * covariance.diagonal().mean() + 1e-6) * np.eye(len(covariance))
    weights = np.linalg.solve(covariance, means)
    return weights, -(means * weights).sum(axis=0) / 2
