"""An open review as its parts: a task, a store and a stopping rule."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from tnb.core.progress import Reporter
from tnb.review.active_learning import ActiveLearner
from tnb.review.arguments import checked_row
from tnb.review.storage.store import Store
from tnb.review.tasks import build_task
from tnb.toolkit.label_origins import SAMPLE


@dataclass(frozen=True)
class Status:
    """How far a review is, and what may be claimed.

    Attributes
    ----------
    rows : int
        The number of rows, without duplicates.
    duplicates : int
        The number of rows that are hidden as duplicates.
    read : int
        The number of rows with a label.
    skipped : int
        The number of rows that were put off.
    found : int or None
        In a search, the number of relevant rows so far.
    labelled : dict of str to int
        The number of labels in each class.
    can_stop : bool
        Whether the stopping rule is met.
    p_value : float or None
        In a search, that of the hypothesis that it is below its target recall.
    message : str
        A sentence that says whether to go on.
    sampled : int
        The number of rows to read for the latest random sample.
    sample_left : int
        How many of those have no label yet.
    """

    rows: int
    duplicates: int
    read: int
    skipped: int
    found: int | None
    labelled: dict[str, int]
    can_stop: bool
    p_value: float | None
    message: str
    sampled: int
    sample_left: int

    @property
    def unread(self) -> int:
        """The number of rows without a label, skipped ones included."""
        return self.rows - self.read

    def __str__(self) -> str:
        return self.message


class Project:
    """An open review's task, store and stopping rule, and the learner that chooses its rows.

    Its methods look at the state in memory, so call them within one of the store's blocks.
    """

    def __init__(self, store: Store, reporter: Reporter) -> None:
        self.store = store
        self.task = build_task(store.settings.find)
        self.stopping_rule = self.task.build_stopping_rule(store.settings)
        self.reporter = reporter
        self._learner: ActiveLearner | None = None

    def learner(self) -> ActiveLearner:
        """Return the active learner, made anew if the rows or the descriptions have changed."""
        if self._learner is None or not self._learner.is_up_to_date(self.store):
            self._learner = ActiveLearner(self.task, self.store, self.reporter)
        return self._learner

    def resolve_row(self, row: object) -> int:
        """Return a caller's row position as an `int`, or refuse one that does not exist."""
        return checked_row(row, len(self.store.rows))

    def resolve_distinct_row(self, row: object) -> int:
        """Return the row that a caller named, or for a duplicate the row shown in its place."""
        return self.store.representative_of(self.resolve_row(row))

    def resolve_class(self, label: object) -> str:
        """Return the class that a caller's label names, or refuse an unknown one."""
        return self.task.resolve_class(label, self.store.state.classes)

    def status(self) -> Status:
        """Return the review's counts, with the verdict of its stopping rule."""
        state = self.store.state
        class_sizes = np.bincount(state.label_codes(), minlength=len(state.classes)).tolist()
        labels_by_class = dict(zip(state.classes, class_sizes, strict=True))
        n_duplicates = len(self.store.duplicates)
        verdict = self.stopping_rule.verdict(self.store)
        return Status(
            rows=len(self.store.rows) - n_duplicates,
            duplicates=n_duplicates,
            read=len(state.labels),
            skipped=len(state.skipped),
            found=self.task.count_found(labels_by_class),
            labelled=labels_by_class,
            can_stop=verdict.can_stop,
            p_value=verdict.p_value,
            message=verdict.message,
            sampled=len(state.sample.rows_to_read) if state.sample else 0,
            sample_left=len(state.unlabelled_sample_rows()),
        )

    def offer_next_rows(self, count: int) -> list[int]:
        """Return up to `count` rows to read next, and record in the file that they were offered.

        The model is built first if need be.
        """
        offered = self._choose_rows(count, resumed={}, waits=True)
        self.store.record_offer(offered)
        return list(offered)

    def offer_rows_ahead(self, count: int, holding: Sequence[int]) -> list[int]:
        """Return up to `count` rows that a screen is not `holding`, and record them as offered.

        This never waits for the model. A screen that holds none first gets the undecided picks of
        recent offers. While a random sample is unfinished, only its rows are offered.
        """
        state = self.store.state
        resumed = {} if holding else self.store.offer_log.undecided_picks(state, count)
        chosen = self._choose_rows(count + len(holding), resumed=resumed, waits=False)
        # A label from outside an unfinished sample would keep it from being enlarged.
        allowed = (state.unlabelled_sample_rows() or set(chosen)) - set(holding)
        allowed_picks = ((row, chosen_by) for row, chosen_by in chosen.items() if row in allowed)
        offered = dict(islice(allowed_picks, count))
        self.store.record_offer(offered)
        return list(offered)

    def _choose_rows(self, count: int, resumed: dict[int, str], waits: bool) -> dict[int, str]:
        """Return the rows to read next, as an ordered dict from each row to how it was chosen.

        First comes an unfinished random sample, or else the `resumed` picks. Then come the rows
        that the stopping rule requires, the model's picks, and last the skipped rows.
        """
        queue = self._waiting_sample_rows() or resumed
        queue = queue | self.stopping_rule.required_rows(self.store)
        return self.learner().fill_queue(self.store.state, queue, count, waits)

    def _waiting_sample_rows(self) -> dict[int, str]:
        """Return a dict from each unlabelled row of the random sample to "sample".

        The rows are in the order drawn, with skipped ones last. Without a sample, it is empty.
        """
        state = self.store.state
        if state.sample is None:
            return {}
        sampled = self.store.representatives[state.sample.drawn_rows].tolist()
        waiting = [row for row in sampled if row not in state.labels]
        waiting.sort(key=lambda row: row in state.skipped)
        return dict.fromkeys(waiting, SAMPLE)
