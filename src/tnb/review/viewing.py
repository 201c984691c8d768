"""All that can be asked of a review without deciding anything."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from tnb.core.atomic import atomic_path
from tnb.core.progress import Reporter
from tnb.io.replacing import check_output, check_target
from tnb.io.table import Table
from tnb.io.writers import write_table
from tnb.review import audit, explanation, export
from tnb.review.arguments import check_row, check_text, class_of
from tnb.review.decisions import State
from tnb.review.entries import Entry, entry_of
from tnb.review.guidance import Guide
from tnb.review.journal import Journal
from tnb.review.lookup import Lookup
from tnb.review.marking import Marker
from tnb.review.outputs import replacing
from tnb.review.record import methods_record
from tnb.review.settings import Settings
from tnb.review.status import Outlook, Status, outlook_of, status_of
from tnb.toolkit.counts import counts_table

if TYPE_CHECKING:
    from pandas import DataFrame


class Overview(NamedTuple):
    revision: int
    undoable: int | None
    descriptions: dict[str, str]
    status: Status


class ReviewView:
    def __init__(self, path: str | Path, reporter: Reporter | None = None) -> None:
        self._journal, self._reporter = Journal(Path(path)), reporter or Reporter(None, None)
        self._last_guide: Guide | None = None
        self._lookup, self._marker = Lookup(), Marker(self._journal.settings.word_options)

    def __len__(self) -> int:
        with self._journal.reading():
            return len(self._journal.rows)

    @property
    def path(self) -> Path:
        return self._journal.path

    @property
    def settings(self) -> Settings:
        """What the review was made with."""
        return self._journal.settings

    @property
    def shows_guesses(self) -> bool:
        """Whether a reader may see the model's guess before deciding, as in a sorting."""
        return self._journal.settings.find is None

    @property
    def classes(self) -> list[str]:
        with self._journal.reading() as state:
            return list(state.classes)

    @property
    def descriptions(self) -> dict[str, str]:
        """The keywords or description of each class that has any."""
        with self._journal.reading() as state:
            return state.words_by_class()

    @property
    def notes(self) -> list[str]:
        """What had to be decided about the files that this object read."""
        return self._reporter.notes

    @property
    def revision(self) -> int:
        """A number that grows with every decision, whoever makes it."""
        with self._journal.reading():
            return len(self._journal.log.decisions)

    @property
    def undoable(self) -> int | None:
        """The place in the history of the decision that `undo` would take back."""
        with self._journal.reading():
            return self._journal.log.last_undoable()

    @property
    def is_prepared(self) -> bool:
        with self._journal.reading():
            return self._guide().is_prepared

    def prepare(self) -> None:
        """Study the collection now. Other threads can go on using the review meanwhile."""
        with self._journal.reading():
            guide = self._guide()
        guide.prepare()

    def row(self, row: int) -> dict[str, Any]:
        """The row's cells, by their columns."""
        with self._journal.reading():
            return self._journal.rows.cells(self._checked(row))

    def entry(self, row: int) -> Entry:
        """What a reader needs to see of the row, and what was decided about it."""
        with self._journal.reading():
            return entry_of(self._journal, self._checked(row))

    def marks(self, text: str) -> list[tuple[int, int]]:
        """The start and end of each of the review's keywords in a text."""
        with self._journal.reading() as state:
            return self._marker.marks(text, " ".join(state.words_by_class().values()))

    def lacking(self, texts: Sequence[str]) -> list[int]:
        """The places of those texts that no row has."""
        with self._journal.reading():
            stored = set(self._journal.rows.texts)
        return [at for at, text in enumerate(texts) if text not in stored]

    def search(self, words: str) -> list[int]:
        """The rows that have all the words, with those that have them in the title first."""
        with self._journal.reading():
            journal, words = self._journal, check_text(words, "query")
            found = self._lookup.matching(journal, words, range(len(journal.rows)))
            ranked = journal.shown_for[self._lookup.titles_first(words, found)]
            return list(dict.fromkeys(ranked.tolist()))

    def decided(
        self, words: str = "", *, label: Any = None, skipped: bool = False, noted: bool = False
    ) -> list[int]:
        """The rows with a label, a skip or a note, the latest first. Each argument narrows them."""
        with self._journal.reading() as state:
            rows = sorted(state.touched_at, key=state.touched_at.__getitem__, reverse=True)
            if label is not None:
                name = self._class_of(state, label)
                own = {row for row, made in state.labels.items() if made.value == name}
                rows = [row for row in rows if row in own]
            rows = [row for row in rows if row in state.skipped] if skipped else rows
            rows = [row for row in rows if state.notes.get(row)] if noted else rows
            return self._lookup.matching(self._journal, check_text(words, "query"), rows)

    def status(self) -> Status:
        with self._journal.reading():
            return status_of(self._journal)

    def overview(self) -> Overview:
        """What a screen shows at all times, from one look at the file."""
        with self._journal.reading() as state:
            log, words = self._journal.log, state.words_by_class()
            return Overview(
                len(log.decisions), log.last_undoable(), words, status_of(self._journal)
            )

    def outlook(self) -> Outlook:
        """When a search found each relevant row, and how soon it could stop."""
        with self._journal.reading():
            return outlook_of(self._journal)

    def guesses(self, row: int) -> list[str]:
        """The classes that the model knows, the likeliest for this row first."""
        with self._journal.reading() as state:
            opinion = self._guide().about(state, self._shown(row))
            scores = np.zeros(0) if opinion is None else opinion.scores
            best = np.argsort(-scores, kind="stable")[: np.isfinite(scores).sum()]
            return [state.classes[code] for code in best]

    def reasons(self, row: int) -> explanation.Reasons | None:
        """The row's words that weigh most, and a labelled row like it; or None without a model."""
        with self._journal.reading():
            row = self._shown(row)
            return explanation.reasons_for(self._journal, self._guide(), self._marker, row)

    def suspects(self) -> list[explanation.Suspect]:
        """The labels that the others speak against, the most doubtful first."""
        with self._journal.reading():
            return explanation.doubted_labels(self._journal, self._guide())

    def counts(self) -> "DataFrame":
        """Each class's count among all rows, with a 95% interval, from the sample."""
        with self._journal.reading() as state:
            return _frame(counts_table(state.classes, audit.sizes(self._journal, self._guide())))

    def accuracy(self) -> audit.Accuracy | None:
        """How often the guesses from before the sample were right in it, if there were any."""
        with self._journal.reading():
            return audit.accuracy(self._journal, self._guide())

    def history(self) -> "DataFrame":
        """Every decision ever made, with its time in UTC, and whether it was undone."""
        with self._journal.reading():
            return _frame(export.history_table(self._journal.log))

    def duplicates(self) -> "DataFrame":
        """The rows that are not shown, each with the row that stands for it and the reason."""
        with self._journal.reading():
            return _frame(export.duplicates_table(self._journal.duplicates))

    def table(self) -> "DataFrame":
        """Every row. `label` holds your decisions, and `predicted` the guesses for the others."""
        return _frame(self._table())

    def export(
        self,
        path: str | Path,
        *,
        only: Any = None,
        escape_formulas: bool = False,
        force: bool = False,
    ) -> None:
        """Write `table` in the format of the path's ending, or `only` the rows given that label."""
        with self._journal.reading() as state:
            check_output(path := Path(path), self._journal.inputs)
            table = self._table()
            if only is not None:
                table = export.with_label(table, state, self._class_of(state, only))
        with replacing(self._journal, path, force):
            self._reporter.pass_on(write_table(table, path, escape_formulas))

    def record(self, path: str | Path | None = None, *, force: bool = False) -> str:
        """The counts, the model and the stopping rule, for a methods section; also to a file."""
        journal = self._journal
        with journal.reading():
            text = methods_record(journal.settings, journal.log, self.status(), journal.rows.files)
        if path is not None:
            check_target(Path(path), journal.inputs)
            with replacing(journal, Path(path), force), atomic_path(path) as scratch:
                scratch.write_text(text, encoding="utf-8", errors="backslashreplace")
        return text

    def _checked(self, row: Any) -> int:
        return check_row(row, len(self._journal.rows))

    def _shown(self, row: Any) -> int:
        twin = self._journal.duplicates.get(row := self._checked(row))
        return int(row if twin is None else twin.of)

    def _class_of(self, state: State, label: Any) -> str:
        return class_of(label, state.classes, self._journal.settings.find is not None)

    def _guide(self) -> Guide:
        if self._last_guide is None or not self._last_guide.is_current:
            self._last_guide = Guide(self._journal, self._reporter)
        return self._last_guide

    def _table(self) -> Table:
        with self._journal.reading() as state:
            return export.export_table(self._journal, self._guide().scores(state), self._reporter)


def _frame(table: Table) -> "DataFrame":
    from tnb.io.formats.frames import to_frame  # pandas is slow to load

    return to_frame(table)
