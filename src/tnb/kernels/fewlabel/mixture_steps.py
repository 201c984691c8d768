"""The steps of EM for many mixtures at once, whose clusters are the columns of one table.

The table is gone through in strips as wide as a cache line, since one strip fits a core's own cache
and the whole table does not. Every number still adds up its terms in the order of the rows.
"""

from typing import Any

import numpy as np

from tnb.core.arrays import Floats, Ints, Singles, SparseRows, aligned_zeros
from tnb.kernels import lines
from tnb.kernels.jit import kernel
from tnb.kernels.lines import SINGLES

LEAST_MEMBERSHIP = 0.02
_NEGLIGIBLE_LOG_RATIO = 8.0


def cosines(unit_rows: Any, seeds: Any, scale: float) -> Singles:
    """`scale * unit_rows @ seeds.T` for two CSR matrices, whose product is all but dense."""
    products = np.empty((unit_rows.shape[0], seeds.shape[0]), np.float32)
    rows, by_word = SparseRows.from_csr(unit_rows), SparseRows.from_csr(seeds.tocsc())
    _multiply(*rows[:3], *by_word[:3], scale, np.zeros(seeds.shape[0]), products)
    return products


def summed_rows(present: SparseRows, table: Singles, scale: Singles) -> Singles:
    """For each row, the sum of the table's rows for its words, times the row's scale."""
    if 0 < (n_clusters := table.shape[1]) < SINGLES:
        return summed_rows(present, np.tile(table, SINGLES), scale)[:, :n_clusters].copy()
    sums = np.empty((len(scale), n_clusters), np.float32)
    # A copy of each strip pays once the words come up a few times each.
    copy = _strip(len(table) * (present.indptr[-1] - present.indptr[0] > 2 * len(table)))
    _sum_rows(*present[:2], scale, np.ascontiguousarray(table), copy, sums)
    return sums


def soften(scores: Singles, bounds: Ints) -> SparseRows:
    """The softmax within each clustering, without its negligible entries."""
    indptr = np.zeros(len(scores) + 1, np.int64)
    indices, data = np.empty(scores.size, np.uint32), np.empty(scores.size)
    _sparse_softmax(scores, bounds, indptr, indices, data)
    return SparseRows(indptr, indices[: indptr[-1]].copy(), data[: indptr[-1]].copy(), bounds[-1])


def estimate(
    present: SparseRows, members: SparseRows, prior: Singles, n_ignored: int, table: Singles
) -> None:
    """Fill the table with log P(word | cluster), which is 0 for the first `n_ignored` words."""
    next_member, one_row, totals = members.indptr[:-1].copy(), _strip(1), _strip(len(table))
    given: Any = *present[:2], *members[:3], prior, n_ignored, next_member, one_row, totals, table
    _word_shares(*given)
    table[:n_ignored] = 1
    np.log(table, out=table)


def _strip(n_rows: int) -> Singles:
    return aligned_zeros(n_rows * lines.DOUBLES).view(np.float32).reshape(n_rows, SINGLES)


@kernel
def _multiply(
    indptr: Ints,
    words: Any,
    values: Floats,
    word_indptr: Ints,
    seeds: Any,
    seed_values: Floats,
    scale: float,
    sums: Floats,
    products: Singles,
) -> None:
    for row in range(len(products)):
        for entry in range(indptr[row], indptr[row + 1]):
            value, word = values[entry], np.int64(words[entry])
            for posting in range(np.uint64(word_indptr[word]), np.uint64(word_indptr[word + 1])):
                sums[seeds[posting]] += value * seed_values[posting]
        for seed in range(len(sums)):
            products[row, seed], sums[seed] = scale * sums[seed], 0


@kernel
def _sum_rows(
    indptr: Ints, words: Any, scale: Singles, table: Singles, copy: Singles, sums: Singles
) -> None:
    last = table.shape[1] - SINGLES
    for start in range(0, table.shape[1], SINGLES):
        first = start if start < last else last  # the last strip overlaps the one before
        for word in range(len(copy)):
            lines.store(copy, word, 0, lines.load(table, word, first))
        source, column = (copy, 0) if len(copy) else (table, first)
        for row in range(len(sums)):
            total = lines.spread(np.float32(0))
            for entry in range(np.uint64(indptr[row]), np.uint64(indptr[row + 1])):
                total = lines.plus(total, lines.load(source, words[entry], column))
            lines.store(sums, row, first, lines.times(total, lines.spread(scale[row])))


@kernel
def _sparse_softmax(scores: Singles, bounds: Ints, indptr: Ints, indices: Any, data: Any) -> None:
    end = 0
    for row in range(len(scores)):
        for group in range(len(bounds) - 1):
            low, high = bounds[group], bounds[group + 1]
            rest = high - (high - low) % SINGLES  # from here on, the clusters fill no line
            top = np.float32(-np.inf)
            if rest > low:
                tops = lines.spread(top)
                for first in range(low, rest, SINGLES):
                    tops = lines.larger(lines.load(scores, row, first), tops)
                for lane in range(SINGLES):
                    top = lines.element(tops, lane) if lines.element(tops, lane) > top else top
            for cluster in range(rest, high):
                top = scores[row, cluster] if scores[row, cluster] > top else top
            start, stop, total, floor = end, end, 0.0, top - _NEGLIGIBLE_LOG_RATIO
            for first in range(low, high, SINGLES):
                near = (1 << high - rest) - 1
                if first < rest:
                    line = lines.load(scores, row, first)
                    near = lines.reaching(line, lines.spread(np.float32(floor)))
                while near != 0:
                    cluster = first + lines.lowest_bit(near)
                    near &= near - 1
                    score = np.float64(scores[row, cluster])
                    if score > floor:
                        indices[stop] = cluster
                        data[stop] = 1.0 if score == top else np.exp(score - top)
                        total += data[stop]
                        stop += 1
            for entry in range(start, stop):
                if data[entry] > LEAST_MEMBERSHIP * total:
                    indices[end], data[end] = indices[entry], data[entry] / total
                    end += 1
        indptr[row + 1] = end


@kernel
def _word_shares(
    indptr: Ints,
    words: Any,
    member_indptr: Ints,
    clusters: Any,
    shares: Floats,
    prior: Singles,
    n_ignored: int,
    next_member: Ints,
    one_row: Singles,
    totals: Singles,
    table: Singles,
) -> None:
    """Each row's clusters are in rising order, so `next_member` only moves on."""
    (n_words, n_clusters), zeros = table.shape, lines.spread(np.float32(0))
    for first in range(0, n_clusters, SINGLES):
        for word in range(n_words):
            lines.store(totals, word, 0, lines.spread(prior[word]))
        for row in range(len(next_member)):
            member = next_member[row]
            while member < member_indptr[row + 1] and clusters[member] < first + SINGLES:
                one_row[0, clusters[member] - first] = shares[member]
                member += 1
            if member > next_member[row]:
                terms, next_member[row] = lines.load(one_row, 0, 0), member
                lines.store(one_row, 0, 0, zeros)
                for entry in range(np.uint64(indptr[row]), np.uint64(indptr[row + 1])):
                    total = lines.plus(lines.load(totals, words[entry], 0), terms)
                    lines.store(totals, words[entry], 0, total)
        mass = zeros
        for word in range(n_ignored, n_words):
            mass = lines.plus(mass, lines.load(totals, word, 0))
        for word in range(n_words):
            line = lines.over(lines.load(totals, word, 0), mass)
            if first + SINGLES <= n_clusters:
                lines.store(table, word, first, line)
            else:
                for cluster in range(first, n_clusters):
                    table[word, cluster] = lines.element(line, cluster - first)
