"""What a review's random sample says: the size of each class, and how good the guesses are."""

from dataclasses import dataclass, replace

import numpy as np

from tnb.core.arrays import Ints
from tnb.core.errors import InputError
from tnb.core.statistics import wilson_interval
from tnb.learning.class_counts import Estimates, class_sizes
from tnb.review.decisions import Sample
from tnb.review.guidance import Guide
from tnb.review.journal import Journal
from tnb.toolkit.counts import LEAST_SAMPLE


@dataclass(frozen=True)
class Accuracy:
    right: int
    sampled: int
    ci_low: float
    ci_high: float

    @property
    def share(self) -> float:
        return self.right / self.sampled


def sizes(journal: Journal, guide: Guide) -> Estimates:
    """Among all rows, with each duplicate in the class of the row that stands for it."""
    earlier, code_of = _latest(journal).earlier, _codes(journal)
    n_classes = len(journal.log.state.classes)
    least = np.bincount(code_of + 1, minlength=n_classes + 1)[1:]
    if least.sum() == len(code_of):
        return Estimates(least, least, least)
    sample, shown_for = _labelled_part(journal, code_of), journal.shown_for
    # Later labels were chosen with the sample's help, so no held-out score may rest on them.
    used = np.r_[np.flatnonzero(np.isin(shown_for, list(earlier)) & (code_of >= 0)), sample]
    places = guide.places(shown_for)
    known = places[used], code_of[used], len(sample)
    found = class_sizes(guide.sorter.features, *known, np.delete(places, used), n_classes)
    return Estimates(*(part.clip(least, least + np.sum(code_of < 0)) for part in found))


def accuracy(journal: Journal, guide: Guide) -> Accuracy | None:
    """Of the model from before the sample, against each row's first label, with Wilson's interval.

    A later change to any label may have been made with the model's guess in view.
    """
    state, sample = journal.log.state, _latest(journal)
    rows = journal.shown_for[_labelled_part(journal, _codes(journal))]
    scores = guide.scores(replace(state, labels=sample.earlier))
    # Words that were written after reading the sample could give its labels away.
    if scores is None or state.described_at > sample.drawn_at:
        return None
    truths = [sample.first.get(row, state.labels[row]).value for row in rows.tolist()]
    guesses = scores[guide.places(rows)].argmax(axis=1)
    right = sum(state.classes[code] == name for code, name in zip(guesses, truths, strict=True))
    return Accuracy(right, len(rows), *wilson_interval(right, len(rows)))


def _latest(journal: Journal) -> Sample:
    if journal.log.state.sample is None:
        raise InputError("This needs a random sample. Call `draw_sample`, and label its rows.")
    return journal.log.state.sample


def _codes(journal: Journal) -> Ints:
    """Each row's class, or -1."""
    rows, codes = journal.log.state.labelled()
    code_of = np.full(len(journal.rows), -1)
    code_of[rows] = codes
    return np.asarray(code_of[journal.shown_for])


def _labelled_part(journal: Journal, code_of: Ints) -> Ints:
    """Up to its first row without a label, an unfinished sample is random too."""
    drawn = np.array(_latest(journal).drawn, np.int64)
    sample = drawn[: np.r_[code_of[drawn] < 0, True].argmax()]
    if len(sample) < LEAST_SAMPLE:
        advice = "The latest sample is too small, so draw more."
        if len(sample) < len(drawn):
            row = journal.shown_for[drawn[len(sample)]]
            advice = f"Label row {row}, which is next in the sample."
        raise InputError(f"This needs the sample's first {LEAST_SAMPLE} rows. {advice}")
    return sample
