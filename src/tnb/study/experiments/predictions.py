"""Write each test document's predicted class and score, without holding them in memory."""

import csv
import io
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tnb.core.arrays import Bools, Floats, Ints
from tnb.core.atomic import atomic_path
from tnb.core.errors import InputError
from tnb.core.formulas import escape_formula
from tnb.study.experiments.records import PREDICTION_BYTES, check_prediction_count


class Fit(NamedTuple):
    """Says which method answered, and in which trial."""

    corpus: str
    experiment: str
    setting: str
    topic: str
    trial: int
    method: str


class Answers(NamedTuple):
    """What a method said of a trial's test documents. Each array has a value for each of them."""

    ids: Ints
    classes: Sequence[str]  # the names of the codes
    true_codes: Bools | Ints
    predicted_codes: Bools | Ints
    scores: Floats | None  # of class 1; there are none with more than two classes


PREDICTION_COLUMNS = (*Fit._fields, "id", "true", "predicted", "score")


class PredictionWriter:
    """Collects rows in a file for each trial, so that their order depends on no thread or batch."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def add(self, fit: Fit, answers: Answers) -> None:
        """Write a row for each document. Two threads must not add to one trial at the same time."""
        start = ",".join(_as_cell(str(value)) for value in fit)
        names = [_as_cell(name) for name in answers.classes]
        scores = [""] * len(answers.ids) if answers.scores is None else answers.scores.tolist()
        documents = zip(
            answers.ids.tolist(),
            answers.true_codes.tolist(),
            answers.predicted_codes.tolist(),
            scores,
            strict=True,
        )
        # Scores keep all their digits, since rounding would make ties.
        with (self._folder / str(fit.trial)).open("a", encoding="utf-8", newline="") as file:
            file.writelines(
                f"{start},{document},{names[true]},{names[predicted]},{score}\n"
                for document, true, predicted, score in documents
            )

    def join(self, path: Path) -> None:
        """Move the rows of all trials, in the order of their numbers, into one CSV file."""
        with atomic_path(path) as scratch, scratch.open("wb") as joined:
            joined.write(f"{','.join(PREDICTION_COLUMNS)}\n".encode())
            for part in sorted(self._folder.iterdir(), key=lambda part: int(part.name)):
                with part.open("rb") as rows:
                    shutil.copyfileobj(rows, joined)
                part.unlink()


@contextmanager
def writing_predictions(path: Path | None) -> Iterator[PredictionWriter | None]:
    """Yield a writer whose rows become the file at `path` after the block, or None for no path."""
    if path is None:
        yield None
        return
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=path.parent) as folder:
        writer = PredictionWriter(Path(folder))
        yield writer
        writer.join(path)


def check_room_for_predictions(n_rows: int, source: str, path: Path) -> None:
    """Raise `InputError` if so many rows are over the limit, or would take half the free disk.

    `source` names the work that would give them.
    """
    check_prediction_count(n_rows, source)
    needed = 2 * n_rows * PREDICTION_BYTES  # the job's file, and the build's copy of it
    free = shutil.disk_usage(path.parent).free
    if needed > free / 2:
        raise InputError(
            f"save_predictions: {source} would write about {needed / 1e6:,.0f} MB, which is more "
            f"than half of the {free / 1e6:,.0f} MB that are free. Make room, or run fewer trials."
        )


@cache
def _as_cell(text: str) -> str:
    """Return a text as a cell of a CSV file: escaped if it is a formula, and quoted if need be."""
    line = io.StringIO()
    csv.writer(line).writerow([escape_formula(text)])
    return line.getvalue().removesuffix("\r\n")
