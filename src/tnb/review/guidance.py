"""A review's model at work: which rows to read next, its guesses, and the counts."""

from functools import cached_property
from typing import Any

import numpy as np

from tnb.errors import InputError
from tnb.kernels.review.strata import Estimates, class_sizes
from tnb.kernels.rows import Floats, Ints
from tnb.review.decisions import State
from tnb.review.finding import Finder
from tnb.review.journal import Journal
from tnb.review.learner import Learner, Material
from tnb.review.sorting import Sorter
from tnb.review.status import passes_test
from tnb.toolkit.counts import LEAST_SAMPLE
from tnb.toolkit.label_origins import SAMPLE
from tnb.toolkit.reporter import Reporter


class Guide:
    """It lasts until rows are added or set apart. Its learners number only the distinct rows."""

    def __init__(self, journal: Journal, reporter: Reporter) -> None:
        self.shown, self._journal, self._reporter = journal.shown, journal, reporter
        rows, settings = journal.rows, journal.settings
        texts = [rows.texts[row] for row in self.shown]
        texts += [words for _, words in settings.descriptions]
        described = np.array(settings.description_vectors, np.float32)
        vectors = np.vstack([rows.vectors[self.shown], *described])
        self._material = Material(texts, vectors, len(self.shown), settings.word_options)

    def next_rows(self, state: State, count: int) -> dict[int, str]:
        """A random sample comes first, and skipped rows once nothing else keeps the review open."""
        sampled = self._journal.shown_for[state.sample.drawn].tolist() if state.sample else []
        waiting = [row for row in sampled if row not in state.labels]
        queue = dict.fromkeys(sorted(waiting, key=state.skipped.__contains__), SAMPLE)
        skipped = {row: str(decision.chosen_by) for row, decision in state.skipped.items()}
        if skipped and self._journal.settings.find and passes_test(self._journal)[1]:
            queue = queue | skipped
        is_open = ~np.isin(self.shown, [*state.labels, *skipped, *queue])
        if len(queue) < count and is_open.any():
            rows, how = self._learner.choose(*self._known(state), is_open, count - len(queue))
            queue |= dict.fromkeys(self.shown[rows].tolist(), how)
        return dict(list((queue | skipped).items())[:count])

    def scores(self, state: State) -> Floats | None:
        """Of the distinct rows by the classes, if there is anything to learn from."""
        scores = self._learner.scores(*self._known(state))
        return None if scores is None else scores[: len(self.shown)]

    def sizes(self, state: State) -> Estimates:
        """Among all rows, with each duplicate in the class of the row that stands for it."""
        if state.sample is None:
            raise InputError("Counts need a random sample. Call `draw_sample`, and label its rows.")
        shown_for, (rows, codes) = self._journal.shown_for, state.labelled()
        code_of, n_classes = np.full(len(shown_for), -1), len(state.classes)
        code_of[rows] = codes
        code_of, drawn = code_of[shown_for], np.array(state.sample.drawn, np.int64)
        # Up to its first row without a label, an unfinished sample is random too.
        sample = drawn[: np.r_[code_of[drawn] < 0, True].argmax()]
        least = np.bincount(code_of + 1, minlength=n_classes + 1)[1:]
        if least.sum() == len(code_of):
            return Estimates(least, least, least)
        if len(sample) < LEAST_SAMPLE:
            advice = "The latest sample is too small, so draw more."
            if len(sample) < len(drawn):
                advice = f"Label row {shown_for[drawn[len(sample)]]}, which is next in the sample."
            raise InputError(f"Counts need the sample's first {LEAST_SAMPLE} rows. {advice}")
        # Later labels were chosen with the sample's help, so no held-out score may rest on them.
        is_earlier = np.isin(shown_for, list(state.sample.earlier)) & (code_of >= 0)
        used = np.r_[np.flatnonzero(is_earlier), sample]
        places = np.searchsorted(self.shown, shown_for)
        known = places[used], code_of[used], len(sample)
        sizes = class_sizes(self._sorter.features, *known, np.delete(places, used), n_classes)
        return Estimates(*(part.clip(least, least + np.sum(code_of < 0)) for part in sizes))

    def _known(self, state: State) -> tuple[Ints, Ints, int]:
        rows, codes = state.labelled()
        described: Any = [state.classes.index(name) for name in state.described.values()]
        places = len(self.shown) + np.arange(len(described)), np.searchsorted(self.shown, rows)
        return np.concatenate(places), np.r_[described, codes].astype(np.int64), len(state.classes)

    @cached_property
    def _learner(self) -> Learner:
        if self._journal.settings.find is None:
            return self._sorter
        with self._reporter.stage("Studying the rows"):
            return Finder(self._material, self._journal.settings.seed)

    @cached_property
    def _sorter(self) -> Sorter:
        with self._reporter.stage("Studying the rows"):
            return Sorter(self._material, self._journal.settings.seed)
