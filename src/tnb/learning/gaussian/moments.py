"""Each class's mean and spread: all that the Gaussian models need from the training rows."""

from typing import Literal, NamedTuple

import numpy as np

from tnb.core.arrays import Floats, Ints

# Which sums of products a model needs: none (naive Bayes), pooled (LDA) or for each class (QDA).
Products = Literal["none", "pooled", "each"]


class Moments(NamedTuple):
    counts: Ints  # rows in each class
    priors: Floats  # their shares of all rows
    means: Floats  # classes by columns
    squares: Floats  # classes by columns: sums of squared deviations from the class mean
    products: Floats  # 0, 1 or a matrix for each class: sums of products of those deviations


def centre(rows: Floats) -> Floats:
    """Subtract each column's mean in place, and return the means."""
    # Shifting by a row first makes a constant column exactly zero, whatever its value.
    first = rows[0].copy()
    rows -= first
    offset = np.ones(len(rows)) @ rows / len(rows)
    rows -= offset
    return first + offset


def class_moments(X: Floats, codes: Ints, n_classes: int, products: Products) -> Moments:
    """The moments of classes 0 to `n_classes` - 1, each of which must have a row."""
    n_columns = X.shape[1]
    n_matrices = {"none": 0, "pooled": 1, "each": n_classes}[products]
    counts = np.bincount(codes, minlength=n_classes).astype(np.int64)
    moments = Moments(
        counts,
        counts / len(codes),
        np.empty((n_classes, n_columns)),
        np.empty((n_classes, n_columns)),
        np.zeros((n_matrices, n_columns, n_columns)),
    )
    for code in range(n_classes):
        rows = X[codes == code]
        moments.means[code] = centre(rows)
        moments.squares[code] = np.einsum("ij,ij->j", rows, rows)
        if n_matrices:
            moments.products[code % n_matrices] += rows.T @ rows
    return moments
