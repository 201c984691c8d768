"""The loops that take test rows out of a class's sums, leaving the moments of its training rows."""

from tnb.core.arrays import Floats, Ints
from tnb.kernels.jit import kernel

# If less than this share of a sum of squares is left, subtraction has cost too many digits.
LEAST_REMAINDER = 1e-3


@kernel
def remove_rows(
    X: Floats, codes: Ints, rows: Ints, code: int, mean: Floats, total: Floats, removed: Floats
) -> int:
    """Take those `rows` of X that are in class `code` out of its `total`, and return how many.

    `total` is the sum of the class's deviations from `mean`. The deviations that are taken out
    become the first rows of `removed`.
    """
    n_removed = 0
    for row in rows:
        if codes[row] == code:
            for column in range(len(mean)):
                deviation = X[row, column] - mean[column]
                removed[n_removed, column] = deviation
                total[column] -= deviation
            n_removed += 1
    return n_removed


@kernel
def subtract_products(
    full_products: Floats,
    total: Floats,
    n_remaining: int,
    mean: Floats,
    squares: Floats,
    products: Floats,
) -> bool:
    """Update a class's mean and sums of products for the removal of some of its rows.

    On entry `mean` is that of the whole class, about which all sums are taken: `full_products` over
    all its rows, `products` over the removed ones, and `total` over the remaining ones. On return
    `mean` is that of the remaining rows, `products` has their undivided sums of products about it,
    and `squares` has the diagonal of those. Returns whether every column keeps at least
    LEAST_REMAINDER of its sum of squares, below which the subtraction is inaccurate.
    """
    is_accurate = True
    for column in range(len(total)):
        mean_shift = total[column] / n_remaining
        mean[column] += mean_shift
        for other in range(len(total)):
            about_old_mean = full_products[column, other] - products[column, other]
            products[column, other] = about_old_mean - mean_shift * total[other]
        squares[column] = products[column, column]
        is_accurate &= squares[column] >= LEAST_REMAINDER * full_products[column, column]
    return is_accurate
