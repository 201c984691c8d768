"""From descriptions of classes to rows of the pool that stand in for labelled ones."""

from typing import Any

import numpy as np
from scipy import sparse

from tnb.core.arrays import Floats, Ints
from tnb.learning.fewlabel.features import encode
from tnb.learning.text.collection import Documents, TextPool
from tnb.learning.text.neighbours import joined, unit_rows

SEEDS = 15
SEEDS_PER_LABEL = 5  # so a class with three labels gets none
FEEDBACK_ROWS = 10
FEEDBACK_WEIGHT = 1.5
RIVAL_WEIGHT = 0.5


def seeds_wanted(n_labels: Ints) -> Ints:
    return np.maximum(SEEDS - SEEDS_PER_LABEL * n_labels, 0)


def find_seeds(
    pool: TextPool, known: Documents, codes: Ints, wanted: Ints, is_rest: Any
) -> tuple[Ints, Ints]:
    """Rows of the pool's sample that are most like each class's `known` rows, and their classes.

    A class that `is_rest` gets random rows from the half that is least like any other class.
    """
    n_words = len(pool.space.encoder.word_weights)
    rows = [_unit(pool.words.sample[:, :n_words].tocsr())]
    asked = [_unit(encode(pool.space.encoder, known.counts)[:, :n_words])]
    if len(pool.views):
        rows.append(joined(pool.views))
        asked.append(pool.space.views(known.vectors)[0])
    queries = [_class_means(view, np.arange(len(codes)), codes, len(wanted)) for view in asked]
    first = _best_rows(_likeness(rows, queries), np.full(len(wanted), FEEDBACK_ROWS), is_rest)
    queries = [
        _unit(query + FEEDBACK_WEIGHT * _class_means(view, *first, len(wanted)))
        for query, view in zip(queries, rows, strict=True)
    ]
    return _best_rows(_likeness(rows, queries), wanted, is_rest)


def _likeness(rows: list[Any], queries: list[Any]) -> Floats:
    """In each class's own standard deviations, so that a vague description gains nothing."""
    products = (view @ query.T for view, query in zip(rows, queries, strict=True))
    cosines: Any = sum(each.toarray() if sparse.issparse(each) else each for each in products)
    return np.asarray(cosines / (cosines.std(axis=0) + 1e-9))


def _best_rows(likeness: Floats, wanted: Ints, is_rest: Any) -> tuple[Ints, Ints]:
    likeness = np.where(is_rest, 0, likeness)
    rival, best = np.partition(likeness, -2, axis=1)[:, -2:].T
    nearest, merit = likeness.argmax(axis=1), best - RIVAL_WEIGHT * rival
    is_claimed = best > (max(np.median(best), 0) if is_rest.any() else 0)
    spare = np.random.default_rng(0).permutation(np.flatnonzero(~is_claimed))
    chosen = []
    for code, count in enumerate(wanted):
        own = np.flatnonzero(is_claimed & (nearest == code))
        ranked = spare if is_rest[code] else own[np.argsort(-merit[own], kind="stable")]
        chosen.append(ranked[:count])
    return np.concatenate(chosen), np.repeat(np.arange(len(wanted)), list(map(len, chosen)))


def _class_means(view: Any, rows: Ints, codes: Ints, n_classes: int) -> Any:
    members = sparse.csr_matrix((np.ones(len(rows)), (codes, rows)), (n_classes, view.shape[0]))
    return _unit(members @ view)


def _unit(rows: Any) -> Any:
    if not sparse.issparse(rows):
        return unit_rows(rows)
    lengths = np.sqrt(np.asarray(rows.power(2).sum(axis=1)).ravel())
    return sparse.diags(1 / np.maximum(lengths, 1e-12)) @ rows
