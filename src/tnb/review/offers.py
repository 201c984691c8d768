"""The rows that a review handed out, and which labels therefore count as its own draws."""

import json
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from tnb.review.decisions import State
from tnb.review.stopping import Reading
from tnb.toolkit.label_origins import MODEL, RANDOM, SAMPLE, SPREAD


class Offer(NamedTuple):
    after: int  # so many decisions had been made
    rows: list[int]
    chosen_by: list[str]

    def as_record(self) -> list[Any]:
        return [self.after, json.dumps(self.rows), json.dumps(self.chosen_by)]


class Offers:
    def __init__(self) -> None:
        self.made: list[Offer] = []
        self._latest: dict[int, tuple[int, int]] = {}  # each row's offer, and its place there

    def extend(self, records: list[list[Any]]) -> None:
        for after, rows, chosen_by in records:
            offer = Offer(after, json.loads(rows), json.loads(chosen_by))
            self._latest |= {row: (len(self.made), at) for at, row in enumerate(offer.rows)}
            self.made.append(offer)

    def chosen_by(self, row: int) -> str | None:
        if row not in self._latest:
            return None
        number, place = self._latest[row]
        return self.made[number].chosen_by[place]

    def outstanding(self, state: State, count: int) -> dict[int, str]:
        """The model's latest picks that nobody has decided, unless its task has changed since."""
        since = max(state.restart, state.described_at)
        picks = (
            (row, how)
            for offer in self.made[-count:]
            for row, how in zip(offer.rows, offer.chosen_by, strict=True)
            if offer.after > since and how in (MODEL, SPREAD)
            if row not in state.labels and row not in state.skipped
        )
        return dict(islice(picks, count))

    def reading(self, state: State, n_rows: int) -> Reading:
        """The labels of a search, in the order in which their rows were offered.

        A person may work through an offer in any order, or pick from it. So its rows are draws
        only up to the first that is undecided.
        """

        @cache
        def first_gap(number: int) -> int:
            done = (row in state.labels or row in state.skipped for row in self.made[number].rows)
            return [*done, False].index(False)

        entries = []
        for row, decision in state.labels.items():
            number, place = self._latest.get(row, (-1, 0))
            is_drawn = decision.chosen_by in (MODEL, SPREAD, RANDOM, SAMPLE)
            is_drawn = is_drawn and (place == 0 or place < first_gap(number))
            when = (self.made[number].after, number) if is_drawn else (state.read_at[row], np.inf)
            entries.append((*when, place, decision.value == state.classes[0], is_drawn))
        times, *_, relevant, drawn = np.array(sorted(entries), float).reshape(-1, 5).T
        restart = int(np.count_nonzero(times <= state.restart))
        return Reading(relevant > 0, drawn > 0, n_rows, restart)
