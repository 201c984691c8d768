"""A search that is told the true label of each row that it reads, and how well it did."""

from typing import NamedTuple

import numpy as np

from tnb.core.arrays import Bools, Ints
from tnb.core.progress import Advance
from tnb.review.models.base import LABELS_PER_REFIT, TrainingLabels, triggers_refit
from tnb.review.models.search import N_CLASSES, REJECTED, RELEVANT, SearchModel
from tnb.review.stopping.hypergeometric import ReadingOrder, weigh_evidence

N_STARTING_ROWS = 2
_WSS_PERCENT = 95


class SearchMeasures(NamedTuple):
    """How well a simulated search went.

    Attributes
    ----------
    loss : float
        The area above the recall curve, scaled so that 0 is perfect and 0.5 is a random order.
    wss95 : float
        The work saved over sampling: the share of the reading that is saved at 95% recall.
    read_at_stop : int
        The number of rows read when the stopping rule was first met.
    recall_at_stop : float
        The share of the relevant rows that had been found by then.
    """

    loss: float
    wss95: float
    read_at_stop: int
    recall_at_stop: float


def draw_starting_rows(is_relevant: Bools, seed: int) -> Ints:
    """Return an array of one relevant row and then one other, drawn at random to start a search."""
    generator = np.random.default_rng([seed, 1])
    relevant_row = generator.choice(np.flatnonzero(is_relevant))
    other_row = generator.choice(np.flatnonzero(~is_relevant))
    return np.array([relevant_row, other_row])


def replay_search(
    model: SearchModel, is_relevant: Bools, starting_rows: Ints, advance: Advance | None = None
) -> Ints:
    """Return all rows in the order that a search would read them, told each one's true label.

    The `starting_rows` come first. `advance` is called with the number of rows read at each step.
    The order cannot change between two fits, so the rows up to the next fit are one step.
    """
    codes = np.where(is_relevant, RELEVANT, REJECTED)
    is_unread = np.ones(len(codes), bool)
    order = starting_rows
    while len(order) < len(codes):
        is_unread[order] = False
        labels = TrainingLabels(order, codes[order], N_CLASSES)
        batch = model.choose(labels, is_unread, len(order) // LABELS_PER_REFIT + 2).indices
        is_refit = triggers_refit(codes[np.concatenate([order, batch])])[len(order) :]
        if is_refit.any():
            batch = batch[: is_refit.argmax() + 1]
        order = np.concatenate([order, batch])
        if advance is not None:
            advance(len(batch))
    return order


def can_stop_after_each_row(relevance_as_read: Bools, recall: float) -> Bools:
    """Return for each row read whether the test for `recall` passes after it.

    `relevance_as_read` must cover the whole collection. All but the starting rows count as chosen
    by the model.
    """
    n_rows = len(relevance_as_read)
    places = np.arange(n_rows)
    order = ReadingOrder(relevance_as_read, is_drawn=places >= N_STARTING_ROWS, n_rows=n_rows)
    return weigh_evidence(order, recall, n_read=places + 1).can_stop


def measure_search(relevance_as_read: Bools, can_stop: Bools) -> SearchMeasures:
    """Return a search's loss and WSS@95, and the rows read and the recall at its first stop.

    Both arrays have an entry for every row, in the order read. Loss and WSS@95 leave out the
    starting rows, as ASReview does.
    """
    n_found = np.cumsum(relevance_as_read[N_STARTING_ROWS:])
    n_rows = len(n_found)
    n_relevant = int(n_found[-1])
    best_area = n_relevant * (n_rows - (n_relevant - 1) / 2)
    loss = (best_area - n_found.sum()) / (n_relevant * (n_rows - n_relevant))
    read_at_95 = np.argmax(100 * n_found >= _WSS_PERCENT * n_relevant) + 1
    read_at_stop = int(can_stop.argmax()) + 1
    return SearchMeasures(
        loss=float(loss),
        wss95=float(_WSS_PERCENT / 100 - read_at_95 / n_rows),
        read_at_stop=read_at_stop,
        recall_at_stop=float(relevance_as_read[:read_at_stop].sum() / relevance_as_read.sum()),
    )
