"""How the labelled rows were picked, which decides what may be inferred from them."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from tnb.core.errors import InputError
from tnb.core.messages import Option
from tnb.core.progress import Reporter
from tnb.io.labels import Labels
from tnb.io.table import CHOSEN_BY, Table, as_text
from tnb.models.method import Method

# docs/reviews.md says what each means.
MODEL, SPREAD, RANDOM, PERSON, LIST = "model", "spread", "random", "person", "list"
SAMPLE, EARLIER, EARLIER_CHOICE = "sample", "earlier", "earlier choice"
CHOICES = {MODEL, SPREAD, RANDOM, PERSON, LIST, EARLIER_CHOICE}
_WAYS = {*CHOICES, SAMPLE, EARLIER}
_SOUND = ("svm", "svm_gap")  # they learn a boundary, and not what a class is like


def label_origins(
    table: Table, labels: Labels, listed: Iterable[int] = (), are_chosen: bool = False
) -> list[Any] | None:
    """The column that records them, or None if nothing is known."""
    recorded = dict(zip(table.names, table.columns, strict=True)).get(CHOSEN_BY, ())
    origins: list[Any] = [None] * len(table)
    for row in np.flatnonzero(labels.codes >= 0).tolist() if recorded or are_chosen else ():
        way = as_text(recorded[row]) if recorded else ""
        origins[row] = way if way in _WAYS else EARLIER_CHOICE if are_chosen else None
    for row in listed:
        origins[row] = LIST
    return origins if any(origins) else None


def any_chosen(origins: list[Any] | None) -> bool:
    return not CHOICES.isdisjoint(origins or ())


def refuse_as_sample() -> InputError:
    return InputError(
        "Some labelled rows were chosen, as from a list or in a review, so they are no ",
        Option("random_sample", True),
        " and support no count. Label rows drawn at random, in a copy without other labels.",
    )


def note_chosen(method: Method, reporter: Reporter) -> None:
    reporter.say(
        "The labelled rows were chosen, and are no random sample, so no class is counted. A class "
        "that is seldom predicted may still have many rows left."
    )
    if method.input != "text" and method.name not in _SOUND:
        reporter.say(
            f"{method.name} takes them for a random sample all the same. The default method "
            "for text does not.",
            kind="warning",
        )
