"""`tnb.Review`: a person's way through a collection, kept in one file."""

from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from typing import Any, Self

import numpy as np

from tnb.core.errors import InputError
from tnb.core.progress import OnMessage, OnProgress, Reporter
from tnb.io.datasets import Source
from tnb.io.labels import class_key
from tnb.io.table import encodable
from tnb.review.arguments import check_keywords, check_text, class_of
from tnb.review.creation import add_rows, create_file, description_vector
from tnb.review.decisions import Decision, State
from tnb.review.settings import Start, check_class_count, class_name
from tnb.review.stopping import USUAL_RECALL, check_recall
from tnb.review.viewing import ReviewView
from tnb.toolkit import texts
from tnb.toolkit.inputs import check_whole
from tnb.toolkit.label_origins import PERSON, SAMPLE


class Review(ReviewView):
    """Find the rows of one class, or sort all rows into several, by labelling the most useful.

    Make one with `create`, and come back to it with `open`. A row is its position in the data,
    from 0. Once a method has returned, its decision is on the disk, so there is nothing to close.

    >>> import tnb
    >>> data, about = "examples/tickets.csv", {"find": "delivery", "keywords": "parcel, courier"}
    >>> review = tnb.Review.create("parcels.tnbreview", data, text="message", **about)
    >>> for row in review.next(5):
    ...     is_wanted = review.row(row)["answer"] == "delivery"
    ...     review.label(row, "delivery" if is_wanted else "not delivery")
    >>> status = tnb.Review.open("parcels.tnbreview").status()
    >>> status.read, status.found, status.can_stop
    (5, 5, False)
    """

    @classmethod
    def create(
        cls,
        path: str | Path,
        data: Any,
        text: Any = None,
        *,
        find: Any = None,
        classes: Any = None,
        keywords: Any = None,
        describe: Any = None,
        known: Any = None,
        label: str | int | None = None,
        positive: Any = None,
        seed: int = 0,
        recall: float = USUAL_RECALL,
        embed: Any = False,
        embedder: Any = None,
        language: str | None = None,
        stop_words: Any = None,
        progress: OnProgress | None = None,
        on_message: OnMessage | None = None,
        **reading: Any,
    ) -> Self:
        """Copy paths or data frames into a new file. An existing file is never replaced.

        Parameters
        ----------
        find, classes : The class to search for, whose opposite is "not ..."; or those to sort into.
        keywords, describe : Words or a sentence about what is sought; or a dict of them by class.
        known : The positions of rows that are known to be relevant.
        label, positive : A column of earlier labels, and in a search the one that means relevant.
        seed : It decides random draws and breaks ties.
        recall : The share of the relevant rows that a search must find before it may stop.

        The others are as in `tnb.classify`, and so are `unlabeled` and its options for reading.
        """
        reporter = Reporter(progress, on_message)
        check_whole("seed", seed, 0)
        check_recall(recall)
        job = find, classes, keywords, describe, known, positive, seed or 0, recall
        words = texts.word_options(language, stop_words, reporter)
        start = Start(*job, texts.wanted_embedder(embed, embedder), words)
        check_keywords(cls.create, reading)
        create_file(Path(path), Source(data, text, label, **reading), start, reporter)
        with reporter.stage("Checking the stored rows"):
            return cls(path, reporter)

    @classmethod
    def open(
        cls,
        path: str | Path,
        *,
        progress: OnProgress | None = None,
        on_message: OnMessage | None = None,
    ) -> Self:
        """A newer, foreign or damaged file is refused, and left as it is."""
        return cls(path, Reporter(progress, on_message))

    def next(self, count: int = 1) -> list[int]:
        """The rows to read next, best first. They stay the same until something is decided."""
        check_whole("count", count, 0)
        with self._journal.reading() as state:
            rows = self._guide().next_rows(state, count, {}, waits=True)
            self._journal.offer(rows)
        return list(rows)

    def ahead(self, count: int, holding: Sequence[int] = ()) -> list[int]:
        """As `next`, for a screen that loads rows before it shows them, and is `holding` some.

        With none in hand, it goes on where the last screen left off. It never waits for the model,
        so until `prepare` has run it may give fewer rows, or worse ones.
        """
        check_whole("count", count, 0)
        with self._journal.reading() as state:
            first = {} if holding else self._journal.offers.outstanding(state, count)
            rows = self._guide().next_rows(state, count + len(holding), first, waits=False)
            # A label from outside an unfinished sample would keep it from being enlarged.
            allowed = (state.awaited() or rows.keys()) - set(holding)
            rows = dict([pick for pick in rows.items() if pick[0] in allowed][:count])
            self._journal.offer(rows)
        return list(rows)

    def label(self, row: int, label: Any) -> None:
        """Give a row its class, or another one. A duplicate stands for the row that is shown."""
        self._label(row, label, must_change=False)

    def change(self, row: int, label: Any) -> None:
        """As `label`, for a row that has one already."""
        self._label(row, label, must_change=True)

    def skip(self, row: int) -> None:
        """Put a row off. It comes back at the end, and a search cannot stop without it."""
        with self._journal.deciding() as (state, new):
            if (row := self._shown(row)) in state.labels:
                raise InputError(f"Row {row} has a label already. Change it, or undo it.")
            new.append(Decision.now("skip", row, None, self._chosen_by(state, row)))

    def note(self, row: int, text: str) -> None:
        """It replaces the row's earlier note, which stays in the history."""
        with self._journal.deciding() as (_, new):
            new.append(Decision.now("note", self._checked(row), check_text(text, "note")))

    def describe(self, name: Any, words: str) -> None:
        """Replace a class's keywords or description. The collection is then studied again."""
        words = encodable(check_text(words, "description")).strip()
        with self._journal.reading() as state:
            name = self._class_of(state, name)
            if words == state.words_by_class().get(name, ""):
                return
        vector = description_vector(self._journal, name, words, self._reporter) if words else []
        with self._journal.deciding() as (state, new):
            new.append(Decision.now("describe", None, [self._class_of(state, name), words, vector]))

    def undo(self) -> Decision:
        """Take back the latest decision that still stands, and return it."""
        with self._journal.deciding() as (_, new):
            if (number := self._journal.log.last_undoable()) is None:
                raise InputError("Nothing has been decided since the last rows were added.")
            undone = self._journal.log.decisions[number]
            new.append(Decision.now("undo", undone.row, number))
        return undone

    def separate(self, row: int) -> None:
        """Say that a row is no duplicate. It then waits for a label, as a skipped row does."""
        with self._journal.deciding() as (_, new):
            if (shown := self._shown(row)) == row:
                raise InputError(f"Row {shown} is not listed as a duplicate.")
            new.append(Decision.now("separate", int(row), None, PERSON))

    def add_class(self, name: str) -> None:
        with self._journal.deciding() as (state, new):
            if other := self._existing(state, name := class_name(name)):
                raise InputError(f"There is a class {other!r} already.")
            check_class_count(len(state.classes) + 1)
            new.append(Decision.now("add class", None, name))

    def rename_class(self, old: str, name: str) -> None:
        """To the name of another class, this merges the two."""
        with self._journal.deciding() as (state, new):
            other = self._existing(state, name := class_name(name))
            old = class_of(old, state.classes, is_search=False)
            if other not in (None, old) and len(state.classes) == 2:
                raise InputError("Merging them would leave only one class.")
            merged = name if other in (None, old) else other
            new.append(Decision.now("rename class", None, [old, merged]))

    def add(
        self,
        data: Any,
        text: Any = None,
        *,
        label: str | int | None = None,
        positive: Any = None,
        embed: Any = None,
        **reading: Any,
    ) -> range:
        """Add rows, and return their positions. Unless all are duplicates, the test starts anew."""
        check_keywords(self.add, reading)
        source = Source(data, text or self._journal.settings.text, label, **reading)
        return add_rows(self._journal, source, positive, embed, self._reporter)

    def draw_sample(self, size: int) -> list[int]:
        """Draw rows at random, for `counts`. Returns those to label, which `next` gives first."""
        check_whole("size", size, 1)
        with self._journal.deciding() as (state, new):
            sample, shown_for = state.sample_to_enlarge(), self._journal.shown_for
            is_open = ~np.isin(shown_for, list(sample.earlier))
            rest = np.setdiff1d(np.flatnonzero(is_open), sample.drawn)
            seeds = [self._journal.settings.seed, len(self._journal.log.decisions)]
            drawn = np.random.default_rng(seeds).permutation(rest)[:size].tolist()
            rows = [
                row for row in dict.fromkeys(shown_for[drawn].tolist()) if row not in state.labels
            ]
            new.append(Decision.now("draw sample", None, {"drawn": drawn, "shown": rows}))
        with self._journal.reading():
            self._journal.offer(dict.fromkeys(rows, SAMPLE))
        return rows

    def end_sample(self) -> None:
        """Cut the sample short, before its first row that has no label."""
        with self._journal.deciding() as (state, new):
            if not state.sample or not state.awaited():
                raise InputError("No sample is waiting for labels.")
            rows = self._journal.shown_for[state.sample.drawn].tolist()
            kept = list(takewhile(state.labels.__contains__, rows))
            new.append(Decision.now("end sample", None, {"kept": len(kept), "shown": kept}))

    def _label(self, row: int, label: Any, must_change: bool) -> None:
        with self._journal.deciding() as (state, new):
            row, name = self._shown(row), self._class_of(state, label)
            if must_change and row not in state.labels:
                raise InputError(f"Row {row} has no label to change.")
            if row not in state.labels or state.labels[row].value != name:
                new.append(Decision.now("label", row, name, self._chosen_by(state, row)))

    def _chosen_by(self, state: State, row: int) -> str | None:
        earlier = state.labels.get(row) or state.skipped.get(row)
        return earlier.chosen_by if earlier else self._journal.offers.chosen_by(row) or PERSON

    def _existing(self, state: State, name: str) -> str | None:
        if self._journal.settings.find is not None:
            raise InputError("A search has two fixed classes.")
        return next((known for known in state.classes if class_key(known) == class_key(name)), None)
