"""The loops that turn class moments into Gaussian models. Each fills its last arguments.

A `scale` is the reciprocal of a standard deviation, or of a Cholesky factor's diagonal. It is
zero for a dropped column.
"""

import math

import numpy as np
from numpy.typing import NDArray

from tnb.core.arrays import Floats, Ints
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

Mask = NDArray[np.bool_]


@kernel
def measure_columns(
    counts: Ints,
    priors: Floats,
    means: Floats,
    squares: Floats,
    min_variance: float,
    kept: Mask,
    units: Floats,
    noise: Floats,
) -> None:
    """For each column: whether it stays `kept`, a typical variance, and that of rounding error.

    The typical variance is the pooled one within classes, or failing that the one between them.
    """
    n_rows = 0
    for code in range(len(counts)):
        n_rows += counts[code]
    for j in range(len(units)):
        within = offset = between = size = 0.0
        for code in range(len(counts)):
            within += squares[code, j]
            offset += priors[code] * (means[code, j] - means[0, j])
            size += priors[code] * abs(means[code, j])
            if squares[code, j] < min_variance * (counts[code] - 1 if counts[code] > 1 else 1):
                kept[j] = False
        for code in range(len(counts)):
            gap = means[code, j] - means[0, j] - offset
            between += counts[code] * gap * gap
        noise[j] = ROUNDING * size * ROUNDING * size
        if within > noise[j] * n_rows:
            units[j] = within / (n_rows - len(counts))
        else:
            units[j] = between / (n_rows - 1)
            kept[j] &= between > noise[j] * n_rows


def factorise(
    products: Floats,
    freedom: int,
    kept: Mask,
    units: Floats,
    noise: Floats,
    factor: Floats,
    scales: Floats,
    singular: Mask,
) -> None:
    """Cholesky's factor of products / freedom, in the lower triangle and mirrored in the upper.

    Columns with no variance of their own are marked `singular`, and then all get a ridge.
    """
    share, ridge_if_singular = (1 / freedom, RIDGE) if freedom else (0.0, 1.0)
    for ridge in (0.0, ridge_if_singular):
        complete = True
        factor[:PANEL] = 0.0
        for start in range(0, len(kept), PANEL):
            if start:
                # Rows with no scale are zero, as most are in a table of more columns than rows.
                earlier = factor[: len(np.trim_zeros(scales[:start], "b")), start:]
                factor[start : start + PANEL, start:] = earlier[:, :PANEL].T @ earlier
            complete &= _factorise_panel(
                products, share, ridge, start, kept, units, noise, factor, scales, singular
            )
        if complete:
            return


@kernel
def _factorise_panel(
    products: Floats,
    share: float,
    ridge: float,
    start: int,
    kept: Mask,
    units: Floats,
    noise: Floats,
    factor: Floats,
    scales: Floats,
    singular: Mask,
) -> bool:
    """Finish PANEL rows, which hold what earlier panels explain. False if one is singular."""
    complete, stop = True, min(start + PANEL, len(kept))
    for j in range(start, stop):
        for i in range(j, len(kept)):
            factor[j, i] = products[j, i] * share - factor[j, i] if kept[i] else 0.0
        scale = 0.0
        if kept[j]:
            least = 0.0 if ridge else COLLINEAR * (products[j, j] * share) + noise[j]
            factor[j, j] += ridge * units[j]
            _eliminate(factor, start, j)
            if factor[j, j] > least:
                scale = 1 / math.sqrt(factor[j, j])
            else:
                singular[j], complete = True, False
        scales[j] = scale
        for i in range(j, len(kept)):
            factor[i, j] = factor[j, i] = factor[j, i] * scale
    return complete


@subroutine
def _eliminate(factor: Floats, start: int, j: int) -> None:
    """factor[j, j:] -= factor[j, start:j] @ factor[start:j, j:]"""
    # Unsigned indices need no test for wrap-around, which would prevent vectorising.
    first, stop = np.uint64(j), np.uint64(len(factor))
    for k in range(start, j - 3, 4):
        a, b, c, d = factor[j, k], factor[j, k + 1], factor[j, k + 2], factor[j, k + 3]
        for i in range(first, stop):
            half = a * factor[k, i] + b * factor[k + 1, i]
            factor[j, i] -= half + (c * factor[k + 2, i] + d * factor[k + 3, i])
    for k in range(j - j % 4, j):
        a = factor[j, k]
        for i in range(first, stop):
            factor[j, i] -= a * factor[k, i]


@kernel
def solve_planes(
    priors: Floats,
    means: Floats,
    origin: Floats,
    factor: Floats,
    scales: Floats,
    slopes: Floats,
    offsets: Floats,
) -> None:
    """LDA: slope = inverse covariance @ (mean - origin), and each class's score at the origin."""
    for code in range(len(priors)):
        offsets[code] = math.log(priors[code])
        for j in range(len(scales)):
            slopes[code, j] = means[code, j] - origin[j]
        for j in range(len(scales)):
            slopes[code, j] = value = slopes[code, j] * scales[j]
            offsets[code] -= value * value / 2
            for k in range(j + 1, len(scales)):
                slopes[code, k] -= factor[j, k] * value
        for j in range(len(scales) - 1, -1, -1):
            slopes[code, j] = value = slopes[code, j] * scales[j]
            for k in range(j):
                slopes[code, k] -= factor[j, k] * value


@kernel
def naive_scales(
    counts: Ints,
    squares: Floats,
    kept: Mask,
    units: Floats,
    noise: Floats,
    scales: Floats,
    flat: Mask,
) -> None:
    """Scales from sample variances. A column with none in a class is `flat`, and gets a ridge."""
    for code in range(len(counts)):
        freedom = counts[code] - 1
        share, ridge = (1 / freedom, RIDGE) if freedom else (0.0, 1.0)
        for j in range(len(kept)):
            variance = squares[code, j] * share
            if kept[j] and variance <= noise[j]:
                variance, flat[j] = ridge * units[j], True
            scales[code, j] = 1 / math.sqrt(variance) if kept[j] else 0.0


@kernel
def log_peaks(priors: Floats, scales: Floats, peaks: Floats) -> None:
    """Log P(class, x) at each class's mean."""
    for code in range(len(priors)):
        peaks[code] = math.log(priors[code])
        for j in range(scales.shape[1]):
            if scales[code, j] > 0:
                peaks[code] += math.log(scales[code, j]) - LOG_ROOT_TWO_PI
