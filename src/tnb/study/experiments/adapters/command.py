"""The adapter of a user's program: it writes each trial's files, and reads the program's answer."""

import csv
from collections.abc import Iterable, Iterator, Mapping, Sequence
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

import numpy as np

from tnb.models.method import Method, Program
from tnb.study.experiments.adapters import FitError, Outcome, Request, Trials
from tnb.study.experiments.programs import ProgramError
from tnb.study.experiments.programs.command_line import fill_placeholders, split_command
from tnb.study.experiments.programs.conda import environment_variables
from tnb.study.experiments.programs.predictions import REST_AND_TOPIC, read_predictions
from tnb.study.experiments.programs.process import run_process
from tnb.study.seeds import shuffled_positions


def run(trials: Trials, requests: Sequence[Request]) -> Iterator[Outcome]:
    """Run each request's program once for each trial, and yield its outcome.

    A program's failure or bad answer is raised as a `FitError`.
    """
    pool = trials.pool
    texts = pool.corpus.texts
    names = trials.classes or REST_AND_TOPIC
    # Many files are sorted by class, so the rows' own order or ids would give labels away.
    shuffle = np.argsort(shuffled_positions(pool.counts.n_rows)[pool.rows])
    unshuffle = np.argsort(shuffle)
    n_test = len(shuffle)
    test_rows = enumerate((texts[row] for row in pool.rows[shuffle]), start=1)
    test_file = pool.memo.once("test file", lambda: _as_csv(("id", "text"), test_rows))

    for index, rows, codes in trials.draws():
        trial = trials.first_number + index
        train_rows = [
            (n_test + number, texts[row], names[code])
            for number, (row, code) in enumerate(zip(rows, codes, strict=True), start=1)
        ]
        files = {"train": _as_csv(("id", "text", "label"), train_rows), "test": test_file}
        for request in requests:
            try:
                with TemporaryDirectory(prefix="tnb-") as scratch:
                    answer = _run_program(request.method, files, Path(scratch), seed=trial)
                    predictions = read_predictions(answer, n_test, trials.classes)
            except ProgramError as error:
                raise FitError(request.method.name, trial) from error
            predicted = predictions.codes[np.newaxis, unshuffle]
            yield Outcome(
                request,
                first_index=index,
                scores=predictions.scores[np.newaxis, unshuffle],
                predicted=predicted if len(names) > 2 else predicted.astype(np.bool_),
            )


def _run_program(method: Method, files: Mapping[str, bytes], scratch: Path, seed: int) -> Path:
    """Write the files to a scratch folder, run the method on them, and return its answer's path.

    `files` has each file's contents by the name of its placeholder.
    """
    program = cast(Program, method.program)
    paths = {name: scratch / f"{name}.csv" for name in (*files, "predictions")}
    for name, contents in files.items():
        paths[name].write_bytes(contents)
    values = {**method.parameters, **paths, "seed": seed}
    arguments = fill_placeholders(split_command(program.command), values)
    variables = environment_variables(program.conda, program.folder) if program.conda else None
    printed = run_process(arguments, program.folder, variables)
    if not paths["predictions"].is_file():
        raise ProgramError(f"It wrote no file at {{predictions}}.{printed.last_words()}")
    return paths["predictions"]


def _as_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """Return a CSV file in UTF-8. Since a program reads it, formulas are not escaped."""
    text = StringIO()
    csv.writer(text, lineterminator="\n").writerows([header, *rows])
    return text.getvalue().encode(errors="replace")
