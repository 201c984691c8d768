"""The loops that score rows under the Gaussian models. Each adds to `scores`, classes by rows.

Rows come in `blocks`: an array of blocks by columns by BLOCK rows, padded with zeros. Every inner
loop then runs over a fixed number of rows, its *lanes*, stays in the processor's first cache and
becomes vector instructions without reordering a sum.
"""

import math

import numpy as np

from tnb.core.arrays import Floats, Ints
from tnb.kernels.jit import kernel

BLOCK = 64


def to_blocks(X: Floats, rows: Ints) -> Floats:
    """Return the given rows of X laid out for scoring, as blocks by columns by BLOCK rows.

    The last block is padded with zeros.
    """
    n_blocks = math.ceil(len(rows) / BLOCK)
    blocks = np.zeros((n_blocks, X.shape[1], BLOCK))
    _copy_into_blocks(X, rows, blocks)
    return blocks


@kernel
def _copy_into_blocks(X: Floats, rows: Ints, blocks: Floats) -> None:
    """Copy the given rows of X into the lanes of `blocks`, in order."""
    for position in range(len(rows)):
        row = rows[position]
        block = position // BLOCK
        lane = position % BLOCK
        for column in range(X.shape[1]):
            blocks[block, column, lane] = X[row, column]


@kernel
def add_linear_scores(blocks: Floats, origin: Floats, slopes: Floats, scores: Floats) -> None:
    """Add LDA's term, `(x - origin) @ slopes`, to the score of each class and row x."""
    for block in range(len(blocks)):
        first_row = np.uint64(block * BLOCK)
        for code in range(len(slopes)):
            for column in range(len(origin)):
                centre = origin[column]
                slope = slopes[code, column]
                for lane in range(BLOCK):
                    deviation = blocks[block, column, lane] - centre
                    scores[code, first_row + np.uint64(lane)] += deviation * slope


@kernel
def add_naive_scores(blocks: Floats, means: Floats, scales: Floats, scores: Floats) -> None:
    """Add naive Bayes's term, `-|(x - mean) * scales|^2 / 2`, to each class's score of row x."""
    for block in range(len(blocks)):
        first_row = np.uint64(block * BLOCK)
        for code in range(len(means)):
            for column in range(means.shape[1]):
                mean = means[code, column]
                scale = scales[code, column]
                for lane in range(BLOCK):
                    z = (blocks[block, column, lane] - mean) * scale
                    scores[code, first_row + np.uint64(lane)] -= z * z / 2


@kernel
def add_quadratic_scores(
    blocks: Floats, means: Floats, factors: Floats, scales: Floats, work: Floats, scores: Floats
) -> None:
    """Add QDA's term, minus half the squared Mahalanobis distance, to each class's score of a row.

    That is `-|z|^2 / 2`, where `factor @ z = x - mean` is solved by forward substitution. `work`
    is scratch space for BLOCK * (columns + 1) numbers.
    """
    # work[:BLOCK] is the column being solved for, and the solved ones follow. Fixed distances in
    # one flat array let the compiler see that they do not overlap.
    for block in range(len(blocks)):
        first_row = np.uint64(block * BLOCK)
        for code in range(len(means)):
            for column in range(means.shape[1]):
                mean = means[code, column]
                scale = scales[code, column]
                n_earlier = column if scale else 0  # a dropped column needs no solving
                for lane in range(BLOCK):
                    work[lane] = blocks[block, column, lane] - mean
                # Subtract the earlier columns four at a time, and then those left over.
                for earlier in range(0, n_earlier - 3, 4):
                    weight_0 = factors[code, column, earlier]
                    weight_1 = factors[code, column, earlier + 1]
                    weight_2 = factors[code, column, earlier + 2]
                    weight_3 = factors[code, column, earlier + 3]
                    start = (earlier + 1) * BLOCK
                    for lane in range(BLOCK):
                        term_0 = weight_0 * work[np.uint64(start + lane)]
                        term_1 = weight_1 * work[np.uint64(start + lane + BLOCK)]
                        term_2 = weight_2 * work[np.uint64(start + lane + 2 * BLOCK)]
                        term_3 = weight_3 * work[np.uint64(start + lane + 3 * BLOCK)]
                        work[lane] -= (term_0 + term_1) + (term_2 + term_3)
                for earlier in range(n_earlier - n_earlier % 4, n_earlier):
                    weight = factors[code, column, earlier]
                    for lane in range(BLOCK):
                        work[lane] -= weight * work[np.uint64((earlier + 1) * BLOCK + lane)]
                for lane in range(BLOCK):
                    z = work[lane] * scale
                    work[np.uint64((column + 1) * BLOCK + lane)] = z
                    scores[code, first_row + np.uint64(lane)] -= z * z / 2
