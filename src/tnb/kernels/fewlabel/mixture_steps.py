"""The steps of expectation-maximisation (EM) for many mixtures of multinomials at once.

The clusters of all the mixtures are the columns of one *table*, which has a row for each word.
The table is gone through in *strips* as wide as a cache line, since one strip fits a core's own
cache and the whole table does not. Every number still adds up its terms in the order of the rows.
"""

import numpy as np
from scipy import sparse

from tnb.core.arrays import Floats, Indices, Ints, Singles, SparseRows, aligned_zeros
from tnb.kernels import lines
from tnb.kernels.jit import kernel, subroutine
from tnb.kernels.lines import DOUBLES, SINGLES

LEAST_MEMBERSHIP = 0.02
# A cluster that scores this far below the best of its clustering is left out of the softmax.
_NEGLIGIBLE_LOG_RATIO = 8.0
# A copy of each strip pays once the words come up more than this many times each.
_USES_WORTH_A_COPY = 2


def scaled_cosines(unit_rows: sparse.csr_matrix, seeds: sparse.csr_matrix, scale: float) -> Singles:
    """Return `scale * unit_rows @ seeds.T`, of shape (rows, seeds), as a dense array.

    The product of the two sparse matrices is all but dense, so this is quicker than SciPy's.
    """
    rows = SparseRows.from_csr(unit_rows)
    seeds_by_word = SparseRows.from_csr(seeds.tocsc())
    products = np.empty((unit_rows.shape[0], seeds.shape[0]), np.float32)
    _multiply_by_seeds(
        indptr=rows.indptr,
        words=rows.indices,
        values=rows.data,
        word_indptr=seeds_by_word.indptr,
        seeds=seeds_by_word.indices,
        seed_values=seeds_by_word.data,
        scale=scale,
        row_sums=np.zeros(seeds.shape[0]),
        products=products,
    )
    return products


def sum_over_words(documents: SparseRows, table: Singles, scale: Singles) -> Singles:
    """Return for each document the sum of the table's rows for its words, times its `scale`.

    A word counts once, whatever its count. `table` has the shape (words, clusters), `scale`
    (documents,) and the result (documents, clusters).
    """
    n_words, n_clusters = table.shape
    if 0 < n_clusters < SINGLES:  # the kernel needs at least one whole strip
        repeated_sums = sum_over_words(documents, np.tile(table, SINGLES), scale)
        return repeated_sums[:, :n_clusters].copy()
    n_entries = documents.indptr[-1] - documents.indptr[0]
    is_worth_a_copy = n_entries > _USES_WORTH_A_COPY * n_words
    strip = _new_strip(n_words if is_worth_a_copy else 0)
    sums = np.empty((len(scale), n_clusters), np.float32)
    table = np.ascontiguousarray(table)
    _sum_table_rows(documents.indptr, documents.indices, scale, table, strip, sums)
    return sums


def sparse_softmax(scores: Singles, bounds: Ints) -> SparseRows:
    """Return the softmax of each row's scores within each clustering, as sparse rows.

    This is the E-step. Probabilities of at most LEAST_MEMBERSHIP are dropped, and the rest are not
    scaled up again. `scores` and the result have the shape (rows, clusters). Clustering i has the
    clusters from `bounds[i]` up to `bounds[i + 1]`.
    """
    indptr = np.zeros(len(scores) + 1, np.int64)
    clusters = np.empty(scores.size, np.uint32)
    memberships = np.empty(scores.size)
    _fill_sparse_softmax(scores, bounds, indptr, clusters, memberships)
    n_entries = indptr[-1]
    return SparseRows(
        indptr=indptr,
        indices=clusters[:n_entries].copy(),
        data=memberships[:n_entries].copy(),
        n_columns=bounds[-1],
    )


def estimate_log_probabilities(
    documents: SparseRows, memberships: SparseRows, prior: Singles, n_ignored: int, table: Singles
) -> None:
    """Fill `table` with log P(word | cluster), from the documents' memberships of the clusters.

    This is the M-step.

    Parameters
    ----------
    documents : sparse rows (documents, words)
        A word counts once in a document, whatever its count.
    memberships : sparse rows (documents, clusters)
        Each row's clusters must be in rising order.
    prior : array (words,)
        The pseudo-count that each cluster starts with.
    n_ignored : int
        The first so many words get a log-probability of 0, and so favour no cluster.
    table : array (words, clusters)
    """
    _fill_word_probabilities(
        indptr=documents.indptr,
        words=documents.indices,
        membership_indptr=memberships.indptr,
        clusters=memberships.indices,
        memberships=memberships.data,
        prior=prior,
        n_ignored=n_ignored,
        next_membership=memberships.indptr[:-1].copy(),
        row_strip=_new_strip(1),
        word_totals=_new_strip(len(table)),
        table=table,
    )
    table[:n_ignored] = 1
    np.log(table, out=table)


def _new_strip(n_rows: int) -> Singles:
    """Return zeros of shape (n_rows, SINGLES), in which each row is exactly one cache line."""
    return aligned_zeros(n_rows * DOUBLES).view(np.float32).reshape(n_rows, SINGLES)


@kernel
def _multiply_by_seeds(
    indptr: Ints,
    words: Indices,
    values: Floats,
    word_indptr: Ints,
    seeds: Indices,
    seed_values: Floats,
    scale: float,
    row_sums: Floats,
    products: Singles,
) -> None:
    """Fill `products` (rows, seeds) with `scale` times the dot product of each row and each seed.

    The rows come as CSR arrays, and the seed documents as CSC arrays. `row_sums` (seeds,) is
    scratch space, which must start at 0.
    """
    for row in range(len(products)):
        for entry in range(indptr[row], indptr[row + 1]):
            value = values[entry]
            word = np.int64(words[entry])
            for posting in range(np.uint64(word_indptr[word]), np.uint64(word_indptr[word + 1])):
                row_sums[seeds[posting]] += value * seed_values[posting]
        for seed in range(len(row_sums)):
            products[row, seed] = scale * row_sums[seed]
            row_sums[seed] = 0


@kernel
def _sum_table_rows(
    indptr: Ints,
    words: Indices,
    scale: Singles,
    table: Singles,
    strip: Singles,
    sums: Singles,
) -> None:
    """Set each row of `sums` to the sum of the table's rows for a document's words, times `scale`.

    The table must have at least 16 columns, which are added up 16 at a time. Each such strip is
    first copied to the scratch array `strip`, unless that has no rows.
    """
    last_start = table.shape[1] - SINGLES
    for start in range(0, table.shape[1], SINGLES):
        # The last strip overlaps the one before.
        first_cluster = start if start < last_start else last_start
        for word in range(len(strip)):
            lines.store(strip, word, 0, lines.load(table, word, first_cluster))
        source, source_column = (strip, 0) if len(strip) else (table, first_cluster)
        for row in range(len(sums)):
            total = lines.broadcast_lanes(np.float32(0))
            for entry in range(np.uint64(indptr[row]), np.uint64(indptr[row + 1])):
                total = lines.plus(total, lines.load(source, words[entry], source_column))
            lines.store(
                sums, row, first_cluster, lines.times(total, lines.broadcast_lanes(scale[row]))
            )


@subroutine
def _best_score(scores: Singles, row: int, start: int, tail_start: int, stop: int) -> np.float32:
    """Return the largest of `scores[row, start:stop]`.

    The scores up to `tail_start` are compared 16 at a time, so their number must be a multiple of
    that.
    """
    best = np.float32(-np.inf)
    if tail_start > start:
        best_by_lane = lines.broadcast_lanes(best)
        for first_cluster in range(start, tail_start, SINGLES):
            best_by_lane = lines.larger(lines.load(scores, row, first_cluster), best_by_lane)
        for lane in range(SINGLES):
            lane_best = lines.element(best_by_lane, lane)
            best = lane_best if lane_best > best else best
    for cluster in range(tail_start, stop):
        best = scores[row, cluster] if scores[row, cluster] > best else best
    return best


@kernel
def _fill_sparse_softmax(
    scores: Singles, bounds: Ints, indptr: Ints, clusters: Indices, memberships: Floats
) -> None:
    """Write the softmax of each row's scores, within each clustering, to a CSR matrix's arrays.

    Clustering i has the columns from `bounds[i]` up to `bounds[i + 1]`. Scores far below its best
    are ignored, and probabilities of at most LEAST_MEMBERSHIP are dropped without scaling up the
    rest. `indptr`, `clusters` and `memberships` are filled, and the last two need room for every
    score.
    """
    n_kept = 0
    for row in range(len(scores)):
        for clustering in range(len(bounds) - 1):
            start = bounds[clustering]
            stop = bounds[clustering + 1]
            tail_start = stop - (stop - start) % SINGLES  # from here on, the clusters fill no line
            best = _best_score(scores, row, start, tail_start, stop)
            floor = best - _NEGLIGIBLE_LOG_RATIO

            # Append exp(score - best) for each cluster above the floor. Few are, so a line of
            # scores is compared at once, which gives a bit for each cluster that is worth a look.
            n_written = n_kept
            total = 0.0
            for first_cluster in range(start, stop, SINGLES):
                if first_cluster < tail_start:
                    line = lines.load(scores, row, first_cluster)
                    candidates = lines.at_least_bits(line, lines.broadcast_lanes(np.float32(floor)))
                else:
                    candidates = (1 << (stop - tail_start)) - 1  # all of the tail
                while candidates != 0:
                    cluster = first_cluster + lines.lowest_bit(candidates)
                    candidates &= candidates - 1  # clears that bit
                    score = np.float64(scores[row, cluster])
                    if score > floor:
                        clusters[n_written] = cluster
                        memberships[n_written] = 1.0 if score == best else np.exp(score - best)
                        total += memberships[n_written]
                        n_written += 1

            # Divide those by their sum, and close the gaps that the tiny ones leave.
            first_written = n_kept
            for entry in range(first_written, n_written):
                if memberships[entry] > LEAST_MEMBERSHIP * total:
                    clusters[n_kept] = clusters[entry]
                    memberships[n_kept] = memberships[entry] / total
                    n_kept += 1
        indptr[row + 1] = n_kept


@kernel
def _fill_word_probabilities(
    indptr: Ints,
    words: Indices,
    membership_indptr: Ints,
    clusters: Indices,
    memberships: Floats,
    prior: Singles,
    n_ignored: int,
    next_membership: Ints,
    row_strip: Singles,
    word_totals: Singles,
    table: Singles,
) -> None:
    """Fill `table` (words, clusters) with P(word | cluster), from the documents' memberships.

    A word's count in a cluster is its `prior`, plus the memberships of the documents that have it.
    The probabilities add up to 1 over the words after the first `n_ignored`.

    `next_membership` (documents,) points at each document's first membership that is not yet used.
    A document's clusters rise, so this only moves forwards. `row_strip` and `word_totals` are
    scratch strips, with one row of zeros and with a row for each word.
    """
    n_words, n_clusters = table.shape
    zeros = lines.broadcast_lanes(np.float32(0))
    for first_cluster in range(0, n_clusters, SINGLES):
        for word in range(n_words):
            lines.store(word_totals, word, 0, lines.broadcast_lanes(prior[word]))

        # Add each document's memberships of this strip's clusters to each of its words.
        for row in range(len(next_membership)):
            index = next_membership[row]
            while index < membership_indptr[row + 1] and clusters[index] < first_cluster + SINGLES:
                row_strip[0, clusters[index] - first_cluster] = memberships[index]
                index += 1
            if index > next_membership[row]:
                next_membership[row] = index
                row_memberships = lines.load(row_strip, 0, 0)
                lines.store(row_strip, 0, 0, zeros)
                for entry in range(np.uint64(indptr[row]), np.uint64(indptr[row + 1])):
                    total = lines.plus(lines.load(word_totals, words[entry], 0), row_memberships)
                    lines.store(word_totals, words[entry], 0, total)

        # Divide by each cluster's total.
        cluster_totals = zeros
        for word in range(n_ignored, n_words):
            cluster_totals = lines.plus(cluster_totals, lines.load(word_totals, word, 0))
        for word in range(n_words):
            probabilities = lines.divided_by(lines.load(word_totals, word, 0), cluster_totals)
            if first_cluster + SINGLES <= n_clusters:
                lines.store(table, word, first_cluster, probabilities)
            else:
                for cluster in range(first_cluster, n_clusters):
                    table[word, cluster] = lines.element(probabilities, cluster - first_cluster)
