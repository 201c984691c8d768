"""The loops that score rows under the Gaussian models. Each adds to `scores`, classes by rows.

Rows come in `blocks`: an array of blocks by columns by BLOCK rows, padded with zeros. Every inner
loop then runs over a fixed number of rows, stays in the processor's first cache and becomes
vector instructions without reordering a sum.
"""

import numpy as np

from tnb.core.arrays import Floats, Ints
from tnb.kernels.jit import kernel

BLOCK = 64


def to_blocks(X: Floats, rows: Ints) -> Floats:
    """The given rows of X, as blocks."""
    blocks = np.zeros((-(-len(rows) // BLOCK), X.shape[1], BLOCK))
    _gather(X, rows, blocks)
    return blocks


@kernel
def _gather(X: Floats, rows: Ints, blocks: Floats) -> None:
    for i in range(len(rows)):
        row, block, place = rows[i], i // BLOCK, i % BLOCK
        for j in range(X.shape[1]):
            blocks[block, j, place] = X[row, j]


@kernel
def add_linear(blocks: Floats, origin: Floats, slopes: Floats, scores: Floats) -> None:
    """Add (x - origin) . slopes."""
    for block in range(len(blocks)):
        first = np.uint64(block * BLOCK)
        for code in range(len(slopes)):
            for j in range(len(origin)):
                centre, slope = origin[j], slopes[code, j]
                for i in range(BLOCK):
                    scores[code, first + np.uint64(i)] += (blocks[block, j, i] - centre) * slope


@kernel
def add_naive(blocks: Floats, means: Floats, scales: Floats, scores: Floats) -> None:
    """Add -|(x - mean) * scales|^2 / 2."""
    for block in range(len(blocks)):
        first = np.uint64(block * BLOCK)
        for code in range(len(means)):
            for j in range(means.shape[1]):
                mean, scale = means[code, j], scales[code, j]
                for i in range(BLOCK):
                    z = (blocks[block, j, i] - mean) * scale
                    scores[code, first + np.uint64(i)] -= z * z / 2


@kernel
def add_quadratic(
    blocks: Floats, means: Floats, factors: Floats, scales: Floats, work: Floats, scores: Floats
) -> None:
    """Add -|z|^2 / 2, where factor @ z = x - mean. `work` holds BLOCK * (columns + 1) numbers."""
    # work[:BLOCK] is the column being solved for, and the solved ones follow. Fixed distances in
    # one flat array let the compiler see that they do not overlap.
    for block in range(len(blocks)):
        first = np.uint64(block * BLOCK)
        for code in range(len(means)):
            for j in range(means.shape[1]):
                mean, scale = means[code, j], scales[code, j]
                n_earlier = j if scale else 0
                for i in range(BLOCK):
                    work[i] = blocks[block, j, i] - mean
                for k in range(0, n_earlier - 3, 4):
                    a, b = factors[code, j, k], factors[code, j, k + 1]
                    c, d = factors[code, j, k + 2], factors[code, j, k + 3]
                    at = (k + 1) * BLOCK
                    for i in range(BLOCK):
                        half = a * work[np.uint64(at + i)] + b * work[np.uint64(at + i + BLOCK)]
                        work[i] -= half + (
                            c * work[np.uint64(at + i + 2 * BLOCK)]
                            + d * work[np.uint64(at + i + 3 * BLOCK)]
                        )
                for k in range(n_earlier - n_earlier % 4, n_earlier):
                    a = factors[code, j, k]
                    for i in range(BLOCK):
                        work[i] -= a * work[np.uint64((k + 1) * BLOCK + i)]
                for i in range(BLOCK):
                    work[np.uint64((j + 1) * BLOCK + i)] = z = work[i] * scale
                    scores[code, first + np.uint64(i)] -= z * z / 2
