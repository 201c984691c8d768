"""What the results of `classify` and `evaluate` have in common."""

from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from tnb.core.progress import Reporter
from tnb.io.replacing import check_output
from tnb.io.table import Table
from tnb.io.writers import write_table
from tnb.toolkit.overwriting import Guard

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(repr=False)
class Result:
    summary: str  # the findings, as the command prints them
    _cells: Table
    _rows: list[int] | None  # of a short list
    _inputs: list[Any]
    _guard: Guard
    _reporter: Reporter

    def __repr__(self) -> str:
        return self.summary

    def __len__(self) -> int:
        return len(self._cells if self._rows is None else self._rows)

    @property
    def notes(self) -> list[str]:
        """What had to be decided about the data, and what deserves a second look."""
        return self._reporter.notes

    @cached_property
    def table(self) -> "DataFrame":
        from tnb.io.formats.frames import (
            to_frame,  # pandas is slow to load, and the command needs none
        )

        frame = to_frame(self._cells)
        return frame if self._rows is None else frame.iloc[self._rows].copy()

    def write(
        self, target: str | Path | TextIO, escape_formulas: bool = False, force: bool = False
    ) -> None:
        """Write the rows as they were made: to a file in the format of its ending, or as CSV.

        Only `force` replaces a file that holds labels which this run has not read.
        """
        table = self._cells if self._rows is None else self._cells.take(self._rows)
        if isinstance(target, str | PathLike):
            check_output(path := Path(target), self._inputs)
            if not force:
                self._guard.check(path, table)
            with self._reporter.stage(f"Writing {path.name}"):
                notes = write_table(table, path, escape_formulas)
        else:
            notes = write_table(table, target, escape_formulas)
        self._reporter.pass_on(notes)
