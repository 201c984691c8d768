"""Linear discriminants of embeddings under guessed labels, which set similar classes apart."""

import numpy as np

from tnb.core.arrays import Floats, Singles

SHRINKAGE = 1.0  # this times the mean variance is added to the variance in every direction
_LEAST_VARIANCE = 1e-6


def fit_discriminant(vectors: Singles, memberships: Floats) -> tuple[Floats, Floats]:
    """Fit a linear discriminant analysis. Return its weights (dimensions, classes) and intercepts.

    The classes are Gaussian and equally likely, and have one covariance, shrunk toward a sphere.
    `vectors` has the shape (rows, dimensions). `memberships` (rows, classes) says how much each row
    counts in each class.
    """
    rows = vectors.astype(np.float64)
    class_sizes = memberships.sum(axis=0)
    row_weights = memberships.sum(axis=1)
    means = rows.T @ memberships / class_sizes  # (dimensions, classes)
    scatter_within_classes = (rows.T * row_weights) @ rows - (means * class_sizes) @ means.T
    covariance = scatter_within_classes / class_sizes.sum()
    added_variance = SHRINKAGE * covariance.diagonal().mean() + _LEAST_VARIANCE
    covariance += added_variance * np.eye(len(covariance))
    weights = np.linalg.solve(covariance, means)
    intercepts = -(means * weights).sum(axis=0) / 2
    return weights, intercepts
