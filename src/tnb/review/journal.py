"""A review's file and its image in memory, which catches up with other processes at each use."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import RLock

import numpy as np

from tnb.core.arrays import Ints
from tnb.core.errors import InputError
from tnb.review.decisions import Decision, Description, Log, State
from tnb.review.duplicates import Duplicate
from tnb.review.offers import Offer, Offers
from tnb.review.rows import StoredRows
from tnb.review.settings import Settings
from tnb.review.store import Tables, transaction


class Journal:
    def __init__(self, path: Path) -> None:
        self.path, self.rows, self._lock = path.absolute(), StoredRows(), RLock()
        self.offers = Offers()
        with transaction(path) as file:
            file.check()
            self._records = list(file.read("settings"))
            file.expect(len(self._records) == 1, "its settings are missing")
            self.settings = Settings(**json.loads(self._records[0][0]))
            pairs = zip(self.settings.descriptions, self.settings.description_vectors, strict=True)
            described = [Description(name, words, vector) for (name, words), vector in pairs]
            self.log = Log(self.settings.classes, described)
            self._catch_up(file)
            file.expect(bool(self.rows and self.log.decisions), "its rows are missing")

    @property
    def inputs(self) -> list[Path]:
        return [self.path, *self.rows.paths]

    @property
    def duplicates(self) -> dict[int, Duplicate]:
        apart = self.log.state.separated
        return {row: twin for row, twin in self.rows.duplicates.items() if row not in apart}

    @property
    def shown(self) -> Ints:
        return np.delete(np.arange(len(self.rows)), list(self.duplicates))

    @property
    def shown_for(self) -> Ints:
        """For each row, itself or the one that it is a duplicate of."""
        rows, duplicates = np.arange(len(self.rows)), self.duplicates
        rows[list(duplicates)] = [twin.of for twin in duplicates.values()]
        return rows

    @contextmanager
    def reading(self) -> Iterator[State]:
        """The file is free again during the block, however long a model takes."""
        with self._lock:
            with transaction(self.path) as file:
                self._catch_up(file)
            yield self.log.state

    @contextmanager
    def writing(self) -> Iterator[Tables]:
        """What is written reaches memory only by being read back, so a failure leaves no trace."""
        with self._lock, transaction(self.path, writes=True) as file:
            self._catch_up(file)
            yield file

    @contextmanager
    def deciding(self) -> Iterator[tuple[State, list[Decision]]]:
        """Yields the state, which nobody else can change meanwhile, and a list to add to."""
        new: list[Decision] = []
        with self.writing() as file:
            yield self.log.state, new
            file.append("decisions", map(Decision.as_record, new))

    def offer(self, rows: dict[int, str]) -> None:
        """An offer that is lost makes its rows count as the person's picks, which is safe."""
        offer = Offer(len(self.log.decisions), list(rows), list(rows.values()))
        if rows and [offer] != self.offers.made[-1:]:
            with suppress(OSError), self.writing() as file:
                file.append("offers", [offer.as_record()])

    def _catch_up(self, file: Tables) -> None:
        is_same = list(file.read("settings")) == self._records
        if not is_same or file.size("decisions") < len(self.log.decisions):
            raise InputError(f"{self.path} was replaced while it was open. Open it again.")
        self.rows.catch_up(file)
        self.offers.extend(list(file.read("offers", len(self.offers.made))))
        new = file.read("decisions", len(self.log.decisions))
        self.log.extend(list(map(Decision.from_record, new)))
