"""Choose unlabelled rows for a person to read: the best ones, or the most doubtful."""

from collections.abc import Hashable

import numpy as np
from scipy import sparse

from tnb.core.arrays import Bools, Floats

_CANDIDATES_PER_PLACE = 5
_NO_WORDS = b""


def best_rows(scores: Floats, is_unlabelled: Bools, count: int) -> list[int]:
    """Return the numbers of the `count` unlabelled rows with the highest scores, the best first.

    There may be fewer. Tied rows keep their order.
    """
    rows = np.flatnonzero(is_unlabelled)
    order = np.argsort(-scores[rows], kind="stable")
    return list(rows[order[:count]].tolist())


def uncertain_rows(
    features: Floats | sparse.csr_matrix, margins: Floats, is_unlabelled: Bools, count: int
) -> list[int]:
    """Return up to `count` unlabelled rows with small margins, the smallest first, without repeats.

    `features` is a table of numbers or sparse word counts. A row with no words is left out, and so
    is one with the same numbers, or set of words, as a labelled row or one of smaller margin. A
    text that shares most of its words with a chosen one is taken only if the 5 * `count` rows of
    smallest margin hold too few others.
    """
    labelled_rows = np.flatnonzero(~is_unlabelled).tolist()
    seen = {_NO_WORDS, *(_feature_key(features, row) for row in labelled_rows)}
    candidates: list[int] = []
    for row in best_rows(-margins, is_unlabelled, len(margins)):
        if len(candidates) == _CANDIDATES_PER_PLACE * count:
            break
        key = _feature_key(features, row)
        if key not in seen:
            seen.add(key)
            candidates.append(row)
    if isinstance(features, np.ndarray):
        return candidates[:count]
    return [candidates[index] for index in _varied_rows(features[candidates], count)]


def _feature_key(features: Floats | sparse.csr_matrix, row: int) -> Hashable:
    """Return a key that is equal for rows with the same numbers, or with the same set of words."""
    if isinstance(features, np.ndarray):
        return bytes(features[row].tobytes())
    entries = slice(features.indptr[row], features.indptr[row + 1])
    return bytes(features.indices[entries].tobytes())


def _varied_rows(counts: sparse.csr_matrix, count: int) -> list[int]:
    """Return the sorted positions of up to `count` rows of word counts, preferring varied ones.

    Rows are picked in order. One that shares over half of the words of the longer of the two with
    an earlier pick is passed over, and is used only to fill places that are left.
    """
    words = (counts > 0).astype(np.float64)
    n_words = np.diff(words.indptr)
    is_like_a_pick = np.zeros(len(n_words), dtype=np.bool_)
    picked: list[int] = []
    passed_over: list[int] = []
    for row in range(len(n_words)):
        if len(picked) == count or is_like_a_pick[row]:
            passed_over.append(row)
            continue
        picked.append(row)
        n_shared = words @ words[row].toarray().ravel()
        is_like_a_pick |= n_shared > np.maximum(n_words, n_words[row]) / 2
    return sorted(picked + passed_over[: count - len(picked)])
