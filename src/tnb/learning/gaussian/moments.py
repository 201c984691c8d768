"""Each class's mean and spread: all that the Gaussian models need from the training rows."""

from typing import Literal, NamedTuple

import numpy as np

from tnb.core.arrays import Floats, Ints

# Which sums of products a model needs: none (naive Bayes), pooled (LDA) or for each class (QDA).
Products = Literal["none", "pooled", "each"]


class Moments(NamedTuple):
    """The size, the mean and the spread of each class of the training rows."""

    counts: Ints  # rows in each class
    priors: Floats  # their shares of all rows
    means: Floats  # classes by columns
    squares: Floats  # classes by columns: sums of squared deviations from the class mean
    products: Floats  # sums of products of those deviations: no matrix, one, or one for each class


def count_product_matrices(products: Products, n_classes: int) -> int:
    """Return how many matrices of products to keep: 0, 1 if "pooled", or `n_classes` if "each"."""
    return {"none": 0, "pooled": 1, "each": n_classes}[products]


def subtract_means(rows: Floats) -> Floats:
    """Subtract each column's mean from the rows in place, and return the means."""
    # Shifting by a row first makes a constant column exactly zero, whatever its value.
    first_row = rows[0].copy()
    rows -= first_row
    shifted_means = np.ones(len(rows)) @ rows / len(rows)
    rows -= shifted_means
    return first_row + shifted_means


def class_moments(X: Floats, codes: Ints, n_classes: int, products: Products) -> Moments:
    """Return each class's number and share of the rows, its means and its sums of squares.

    `products` says whether the sums of products of deviations are left out, pooled or kept for each
    class. Each class from 0 to `n_classes` - 1 must have a row of X.
    """
    n_columns = X.shape[1]
    counts = np.bincount(codes, minlength=n_classes).astype(np.int64)
    moments = Moments(
        counts=counts,
        priors=counts / len(codes),
        means=np.empty((n_classes, n_columns)),
        squares=np.empty((n_classes, n_columns)),
        products=np.zeros((count_product_matrices(products, n_classes), n_columns, n_columns)),
    )
    for code in range(n_classes):
        rows = X[codes == code]
        moments.means[code] = subtract_means(rows)
        moments.squares[code] = np.einsum("ij,ij->j", rows, rows)
        if products != "none":
            matrix = code if products == "each" else 0
            moments.products[matrix] += rows.T @ rows
    return moments
