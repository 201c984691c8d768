"""A review's model at work: which rows to read next, and its guesses."""

from functools import cached_property
from typing import Any

import numpy as np

from tnb.core.arrays import Floats, Ints
from tnb.core.progress import Reporter
from tnb.review.decisions import State
from tnb.review.finding import RELEVANT, Finder
from tnb.review.journal import Journal
from tnb.review.learner import Learner, Material, Opinion
from tnb.review.sorting import Sorter
from tnb.review.status import passes_test
from tnb.toolkit.label_origins import RANDOM, SAMPLE

_STUDYING = "Studying the rows"


class Guide:
    """Its learners number only the distinct rows, and the descriptions after them."""

    def __init__(self, journal: Journal, reporter: Reporter) -> None:
        self.shown, self._journal, self._reporter = journal.shown, journal, reporter
        rows, settings = journal.rows, journal.settings
        self._words = [given.words for given in journal.log.state.descriptions]
        described = np.array([given.vector for given in journal.log.state.descriptions], np.float32)
        texts = [rows.texts[row] for row in self.shown] + self._words
        vectors = np.vstack([rows.vectors[self.shown], *described])
        self._material = Material(texts, vectors, len(self.shown), settings.word_options)
        self._at_hand: Learner | None = None
        self.is_prepared = False

    @property
    def is_current(self) -> bool:
        words = [given.words for given in self._journal.log.state.descriptions]
        return words == self._words and np.array_equal(self.shown, self._journal.shown)

    @cached_property
    def learner(self) -> Learner:
        if self._journal.settings.find is None:
            return self.sorter
        with self._reporter.stage(_STUDYING):
            return Finder(self._material, self._journal.settings.seed)

    @cached_property
    def sorter(self) -> Sorter:
        with self._reporter.stage(_STUDYING):
            return Sorter(self._material, self._journal.settings.seed)

    def prepare(self) -> None:
        """Clusters take most of the time, so a search starts on a model without them."""
        if self._journal.settings.find and self._at_hand is None:
            with self._reporter.stage("Counting words"):
                rough = Finder(self._material, self._journal.settings.seed, has_clusters=False)
                rough.warm_up()
            self._at_hand = rough
        learner = self.learner
        with self._reporter.stage(_STUDYING):
            learner.warm_up()
        self._at_hand, self.is_prepared = learner, True

    def next_rows(
        self, state: State, count: int, first: dict[int, str], waits: bool
    ) -> dict[int, str]:
        """A random sample comes first, and skipped rows once nothing else keeps the review open."""
        sampled = self._journal.shown_for[state.sample.drawn].tolist() if state.sample else []
        waiting = [row for row in sampled if row not in state.labels]
        queue = dict.fromkeys(sorted(waiting, key=state.skipped.__contains__), SAMPLE) or first
        skipped = {row: str(decision.chosen_by) for row, decision in state.skipped.items()}
        if skipped and self._journal.settings.find and passes_test(self._journal)[1]:
            queue = queue | skipped
        is_open = ~np.isin(self.shown, [*state.labels, *skipped, *queue])
        if len(queue) < count and is_open.any():
            rows, how = self._choose(state, is_open, count - len(queue), waits)
            if not len(rows):
                return queue
            queue = queue | dict.fromkeys(self.shown[rows].tolist(), how)
        return dict(list((queue | skipped).items())[:count])

    def scores(self, state: State) -> Floats | None:
        """Of the distinct rows by the classes, if there is anything to learn from."""
        scores = self.learner.scores(*self._known(state))
        return None if scores is None else scores[: len(self.shown)]

    def about(self, state: State, row: int) -> Opinion | None:
        return self.learner.about(*self._known(state), int(self.places(row)))

    def places(self, rows: Ints | int) -> Ints:
        """The learners' numbers for rows that are shown."""
        return np.asarray(np.searchsorted(self.shown, rows))

    def _choose(self, state: State, is_open: Any, count: int, waits: bool) -> tuple[Ints, str]:
        """Without a model, a sorting can use any row. A search that has a lead would waste it."""
        rows, codes, n_classes = self._known(state)
        is_search = self._journal.settings.find is not None
        if not is_search or RELEVANT in codes:
            if learner := self.learner if waits else self._at_hand:
                return learner.choose(rows, codes, n_classes, is_open, count)
            count = 0 if is_search else count
        shuffled = self._material.shuffled(self._journal.settings.seed)
        return shuffled[is_open[shuffled]][:count], RANDOM

    def _known(self, state: State) -> tuple[Ints, Ints, int]:
        rows, codes = state.labelled()
        described = np.array([state.classes.index(given.name) for given in state.descriptions], int)
        places = len(self.shown) + np.arange(len(described)), self.places(rows)
        return np.concatenate(places), np.r_[described, codes].astype(np.int64), len(state.classes)
