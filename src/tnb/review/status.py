"""How far a review is, and what may be claimed."""

from dataclasses import dataclass

import numpy as np

from tnb.core.errors import InputError
from tnb.core.wording import plural
from tnb.review.journal import Journal
from tnb.review.stopping import LEVEL, fewest_more, weigh_evidence


@dataclass(frozen=True)
class Status:
    rows: int  # without duplicates
    duplicates: int
    read: int
    skipped: int
    found: int | None  # in a search
    labelled: dict[str, int]  # by class
    can_stop: bool
    p_value: float | None  # of the hypothesis that the search is below its target recall
    message: str
    sampled: int  # the rows to read for the latest random sample
    sample_left: int

    @property
    def unread(self) -> int:
        return self.rows - self.read

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True)
class Outlook:
    found_at: list[int]  # for each relevant row, how many rows had been read with it
    fewest_more: int  # rows to read before the test can pass, which each relevant one puts off


def outlook_of(journal: Journal) -> Outlook:
    if journal.settings.find is None:
        raise InputError("Only a search has a curve and a stop.")
    reading = journal.offers.reading(journal.log.state, len(journal.shown))
    found_at = np.flatnonzero(journal.log.state.labelled()[1] == 0) + 1
    return Outlook(found_at.tolist(), fewest_more(reading, journal.settings.recall))


def passes_test(journal: Journal) -> tuple[float, bool]:
    """The probability, and whether a search could stop if no row were skipped."""
    reading = journal.offers.reading(journal.log.state, len(journal.shown))
    ends = np.array([len(reading.is_relevant)])
    probability, _, passes = weigh_evidence(reading, journal.settings.recall, ends)
    return float(probability[0]), bool(passes[0])


def status_of(journal: Journal) -> Status:
    state, n_rows = journal.log.state, len(journal.shown)
    sizes = np.bincount(state.labelled()[1], minlength=len(state.classes)).tolist()
    read, skipped = len(state.labels), len(state.skipped)
    found, probability, can_stop = None, None, read == n_rows
    message = f"You have labelled {read:,} of {plural(n_rows, 'row')}"
    message += "." if can_stop else ", and the classes of the others are only guesses."
    if journal.settings.find:
        found, (probability, passes) = sizes[0], passes_test(journal)
        can_stop = passes and not skipped
        message = _claim(found, n_rows - read, skipped, passes, journal.settings.recall)
    labelled = dict(zip(state.classes, sizes, strict=True))
    tally = n_rows, len(journal.duplicates), read, skipped, found, labelled
    of_sample = len(state.sample.shown) if state.sample else 0, len(state.awaited())
    return Status(*tally, can_stop, probability, message, *of_sample)


def percent(share: float) -> str:
    return f"{100 * share:g}%"


def _claim(found: int, unread: int, skipped: int, passes: bool, recall: float) -> str:
    target = "all" if recall == 1 else f"at least {percent(recall)}"
    if not unread:
        return f"You have read every row, and found {plural(found, 'relevant row')}."
    if not passes:
        return f"Keep reading: you cannot yet claim to have found {target} of the relevant rows."
    if skipped:
        return f"Decide the {plural(skipped, 'row')} that you skipped before you stop."
    claim = f"you have found {target} of the relevant rows" if found else "no row is relevant"
    return f"You may stop: by a test at {percent(1 - LEVEL)} confidence, {claim}."
