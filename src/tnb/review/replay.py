"""A search that is told the true label of each row that it reads, and how well it did."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from tnb.core.arrays import Ints
from tnb.review.finding import OTHER, RELEVANT, Finder
from tnb.review.learner import GROWTH, calls_for_fit
from tnb.review.stopping import Reading, weigh_evidence

N_STARTING = 2


class SearchMeasures(NamedTuple):
    loss: float
    wss95: float
    read_at_stop: int
    recall_at_stop: float


def starting_rows(is_relevant: Any, seed: int) -> Ints:
    random = np.random.default_rng([seed, 1])
    return np.array([random.choice(np.flatnonzero(kind)) for kind in (is_relevant, ~is_relevant)])


def read_in_order(
    finder: Finder, is_relevant: Any, rows: Ints, advance: Callable[[int], None] = lambda n: None
) -> Ints:
    """As if one row were read at a time: between two fits, the order cannot change."""
    truth, is_open = np.where(is_relevant, RELEVANT, OTHER), np.ones(len(is_relevant), bool)
    while len(rows) < len(truth):
        is_open[rows] = False
        batch, _ = finder.choose(rows, truth[rows], 2, is_open, len(rows) // GROWTH + 2)
        refits = calls_for_fit(truth[np.r_[rows, batch]])[len(rows) :]
        batch = batch[: np.r_[refits, True].argmax() + 1]
        rows = np.r_[rows, batch]
        advance(len(batch))
    return rows


def stops_after(in_order: Any, recall: float) -> Any:
    """Whether the search could stop after each row. `in_order` says which rows were relevant."""
    places = np.arange(len(in_order))
    reading = Reading(in_order, places >= N_STARTING, len(in_order))
    return weigh_evidence(reading, recall, places + 1).can_stop


def measure(in_order: Any, stops: Any) -> SearchMeasures:
    """Loss and WSS@95 leave out the starting rows, as ASReview does."""
    found = np.cumsum(in_order[N_STARTING:])
    total, relevant = len(found), int(found[-1])
    best = relevant * (total - (relevant - 1) / 2)
    loss = (best - found.sum()) / (relevant * (total - relevant))
    wss = 0.95 - (np.argmax(100 * found >= 95 * relevant) + 1) / total
    read = int(stops.argmax()) + 1
    return SearchMeasures(
        float(loss), float(wss), read, float(in_order[:read].sum() / in_order.sum())
    )
