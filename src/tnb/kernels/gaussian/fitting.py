"""The loops that turn class moments into Gaussian models. Each fills its last arguments.

A *scale* is the reciprocal of a standard deviation, or of a Cholesky factor's diagonal. It is
zero for a dropped column. `squares` and `products` are sums of squares and of products of the
deviations from a class's mean. Where a formula would divide by a variance of zero, a *ridge* is
added: a share of the column's typical variance.
"""

import math

import numpy as np

from tnb.core.arrays import Bools, Floats, Ints
from tnb.kernels.jit import kernel, subroutine

# A standard deviation below this share of a column's values is rounding error.
ROUNDING = 1e-15
# A column is a combination of earlier ones if they leave less than this share of its variance.
COLLINEAR = 1e-10
# The ridge, as a share of a column's typical variance. A class of one row gets all of it.
RIDGE = 1e-6
# A factor is made this many rows (a multiple of 4) at a time, so BLAS does most of a wide one.
PANEL = 128
LOG_ROOT_TWO_PI = math.log(2 * math.pi) / 2


@kernel
def measure_columns(
    counts: Ints,
    priors: Floats,
    means: Floats,
    squares: Floats,
    min_variance: float,
    kept: Bools,
    typical_variances: Floats,
    noise_variances: Floats,
) -> None:
    """Fill in each column's typical variance and that of its rounding error, and update `kept`.

    The typical variance is the pooled one within classes or, if that is mere rounding error, the
    one between them. `kept` is cleared for a column that is constant, or whose variance in some
    class is below `min_variance`.
    """
    n_classes = len(counts)
    n_rows = 0
    for code in range(n_classes):
        n_rows += counts[code]
    for column in range(len(kept)):
        squares_within = 0.0
        magnitude = 0.0
        # Means are taken relative to class 0's, so that equal means differ by exactly zero.
        overall_mean = 0.0
        for code in range(n_classes):
            squares_within += squares[code, column]
            overall_mean += priors[code] * (means[code, column] - means[0, column])
            magnitude += priors[code] * abs(means[code, column])
            freedom = counts[code] - 1 if counts[code] > 1 else 1
            if squares[code, column] < min_variance * freedom:
                kept[column] = False
        squares_between = 0.0
        for code in range(n_classes):
            gap = means[code, column] - means[0, column] - overall_mean
            squares_between += counts[code] * gap * gap
        noise_variances[column] = ROUNDING * magnitude * ROUNDING * magnitude
        squares_of_noise = noise_variances[column] * n_rows
        if squares_within > squares_of_noise:
            typical_variances[column] = squares_within / (n_rows - n_classes)
        else:
            typical_variances[column] = squares_between / (n_rows - 1)
            kept[column] &= squares_between > squares_of_noise


@kernel
def factorise_panel(
    products: Floats,
    per_freedom: float,
    ridge: float,
    start: int,
    kept: Bools,
    typical_variances: Floats,
    noise_variances: Floats,
    factor: Floats,
    scales: Floats,
    singular: Bools,
) -> bool:
    """Compute the PANEL rows from `start` of the Cholesky factor of `products * per_freedom`.

    `ridge` times each column's typical variance is added to the diagonal. Those rows of `factor`
    must hold the part of the covariance that earlier panels explain. They are overwritten and
    mirrored into the lower triangle, and `scales` gets the reciprocals of their diagonal. A kept
    column with no variance beyond what earlier columns explain is marked `singular`. Returns
    whether none was.
    """
    n_columns = len(kept)
    is_regular = True
    for pivot in range(start, min(start + PANEL, n_columns)):
        for column in range(pivot, n_columns):
            if kept[column]:
                covariance = products[pivot, column] * per_freedom
                factor[pivot, column] = covariance - factor[pivot, column]
            else:
                factor[pivot, column] = 0.0
        scale = 0.0
        if kept[pivot]:
            variance = products[pivot, pivot] * per_freedom
            least_variance = 0.0 if ridge else COLLINEAR * variance + noise_variances[pivot]
            factor[pivot, pivot] += ridge * typical_variances[pivot]
            _subtract_earlier_rows(factor, start, pivot)
            if factor[pivot, pivot] > least_variance:
                scale = 1 / math.sqrt(factor[pivot, pivot])
            else:
                singular[pivot] = True
                is_regular = False
        scales[pivot] = scale
        for column in range(pivot, n_columns):
            value = factor[pivot, column] * scale
            factor[column, pivot] = value
            factor[pivot, column] = value
    return is_regular


@subroutine
def _subtract_earlier_rows(factor: Floats, start: int, pivot: int) -> None:
    """Subtract from a Cholesky factor's row `pivot` what the rows from `start` up to it explain.

    That is `factor[pivot, pivot:] -= factor[pivot, start:pivot] @ factor[start:pivot, pivot:]`.
    """
    # Unsigned indices need no test for wrap-around, which would prevent vectorising.
    first_column = np.uint64(pivot)
    n_columns = np.uint64(len(factor))
    # Four rows at a time, and then those left over.
    for row in range(start, pivot - 3, 4):
        weight_0 = factor[pivot, row]
        weight_1 = factor[pivot, row + 1]
        weight_2 = factor[pivot, row + 2]
        weight_3 = factor[pivot, row + 3]
        for column in range(first_column, n_columns):
            first_pair = weight_0 * factor[row, column] + weight_1 * factor[row + 1, column]
            second_pair = weight_2 * factor[row + 2, column] + weight_3 * factor[row + 3, column]
            factor[pivot, column] -= first_pair + second_pair
    for row in range(pivot - pivot % 4, pivot):
        weight = factor[pivot, row]
        for column in range(first_column, n_columns):
            factor[pivot, column] -= weight * factor[row, column]


@kernel
def fill_linear_discriminants(
    priors: Floats,
    means: Floats,
    origin: Floats,
    factor: Floats,
    scales: Floats,
    slopes: Floats,
    offsets: Floats,
) -> None:
    """Set each class's LDA `slopes`, and its score at the origin in `offsets`.

    The slopes are `inverse covariance @ (mean - origin)`, solved with the covariance's Cholesky
    `factor`, which must be mirrored in both triangles.
    """
    n_columns = len(scales)
    for code in range(len(priors)):
        offsets[code] = math.log(priors[code])
        for column in range(n_columns):
            slopes[code, column] = means[code, column] - origin[column]
        # Forward substitution gives the whitened mean, whose squared length enters the offset.
        for column in range(n_columns):
            solved = slopes[code, column] * scales[column]
            slopes[code, column] = solved
            offsets[code] -= solved * solved / 2
            for later in range(column + 1, n_columns):
                slopes[code, later] -= factor[column, later] * solved
        # Back substitution turns that into the slopes.
        for column in range(n_columns - 1, -1, -1):
            solved = slopes[code, column] * scales[column]
            slopes[code, column] = solved
            for earlier in range(column):
                slopes[code, earlier] -= factor[column, earlier] * solved


@kernel
def fill_naive_scales(
    counts: Ints,
    squares: Floats,
    kept: Bools,
    typical_variances: Floats,
    noise_variances: Floats,
    scales: Floats,
    flat: Bools,
) -> None:
    """Set `scales` to 1 over the sample standard deviation of each class and kept column.

    Other columns get 0. A column with no variance in some class is marked `flat`. There it gets
    RIDGE times its typical variance, or all of that if the class has one row.
    """
    for code in range(len(counts)):
        freedom = counts[code] - 1
        per_freedom = 1 / freedom if freedom else 0.0
        ridge = RIDGE if freedom else 1.0
        for column in range(len(kept)):
            variance = squares[code, column] * per_freedom
            if kept[column] and variance <= noise_variances[column]:
                variance = ridge * typical_variances[column]
                flat[column] = True
            scales[code, column] = 1 / math.sqrt(variance) if kept[column] else 0.0


@kernel
def fill_log_peaks(priors: Floats, scales: Floats, peaks: Floats) -> None:
    """Set `peaks` to log P(class, x) at each class's own mean, where its density is highest."""
    for code in range(len(priors)):
        peaks[code] = math.log(priors[code])
        for column in range(scales.shape[1]):
            if scales[code, column] > 0:
                peaks[code] += math.log(scales[code, column]) - LOG_ROOT_TWO_PI
