"""What every stopping rule provides."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from numbers import Real

from tnb.core.errors import InputError
from tnb.core.messages import Option
from tnb.review.storage.store import Store

LEVEL = 0.05  # the significance level of a test for stopping
USUAL_RECALL = 0.95


@dataclass(frozen=True)
class Verdict:
    """Whether a review may stop, with the sentence that says so to its reader."""

    can_stop: bool
    message: str
    p_value: float | None = None  # of the rule's test, if it has one


@dataclass(frozen=True)
class Outlook:
    """How a search has gone, and how soon it could stop.

    Attributes
    ----------
    found_at : list of int
        For each relevant row, how many rows had been read when it was found.
    fewest_more : int
        The rows to read before the test can pass, if none of them is relevant.
    """

    found_at: list[int]
    fewest_more: int


class StoppingRule(ABC):
    """Decides when a review may stop.

    A rule keeps no state of its own. All that it says follows from the store, so it survives an
    undo and a restart.
    """

    @abstractmethod
    def verdict(self, store: Store) -> Verdict:
        """Return whether the review may stop, with a sentence for the reader and any p-value."""

    @abstractmethod
    def required_rows(self, store: Store) -> dict[int, str]:
        """Return the rows that must be read before the model's picks, for the rule to be met.

        The result is an ordered dict from each row to how it was chosen.
        """

    @abstractmethod
    def outlook(self, store: Store) -> Outlook:
        """Return how soon the review could stop, or refuse if the rule cannot tell."""

    @abstractmethod
    def methods_lines(self, store: Store) -> list[str]:
        """Return the lines of the methods record that state the rule and whether it was met."""


def check_recall(recall: object) -> None:
    """Refuse a target recall that is not a number above 0 and up to 1."""
    if isinstance(recall, bool) or not isinstance(recall, Real) or not 0 < float(recall) <= 1:
        problem = f" is a share above 0 and up to 1, such as 0.95, not {recall!r}."
        raise InputError(Option("recall"), problem)


def as_percentage(share: float) -> str:
    """Write a share as a percentage with no needless digits, such as 95% or 99.5%."""
    return f"{100 * share:g}%"
