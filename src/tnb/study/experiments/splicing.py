"""Join the files of several ranges of trials into those that one run of them all would write."""

import csv
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from tnb.core.atomic import atomic_path
from tnb.study.experiments.records import JobFiles

# The files in which each block of rows runs through the trials. In the others, trials are joined
# end to end.
_ROLES_WITH_BLOCKS = ("results", "draws")
# The rows of a block agree in those of these columns that their file has.
_BLOCK_COLUMNS = ("setting", "topic", "method", "model", "draw", "skipped")
_TRIAL_COLUMNS = ("trial", "split")

_Row = list[str]


class DifferentRowsError(Exception):
    """The files cannot be joined, as when a model had to be skipped in only some of the splits."""


class Piece(NamedTuple):
    """Some trials, and the files that hold them, perhaps among others."""

    files: JobFiles
    trials: range


def splice(pieces: Sequence[Piece], outputs: JobFiles) -> None:
    """Write the rows of each piece's trials to the outputs. Predictions are streamed.

    `DifferentRowsError` is raised if the pieces differ in their columns, settings or methods.
    """
    csv.field_size_limit(sys.maxsize)  # a draw lists all its documents in one cell
    for role, output in outputs.by_role().items():
        sources = [_read_trials(piece.files.by_role()[role], piece.trials) for piece in pieces]
        header, *other_headers = [next(source) for source in sources]
        if any(other != header for other in other_headers):
            raise DifferentRowsError
        rows = _join_blocks(header, sources) if role in _ROLES_WITH_BLOCKS else chain(*sources)
        with (
            atomic_path(output) as scratch,
            scratch.open("w", encoding="utf-8", newline="") as file,
        ):
            csv.writer(file, lineterminator="\n").writerows(chain([header], rows))


def _read_trials(path: Path, trials: range) -> Iterator[_Row]:
    """Yield a CSV file's header, and then the rows of these trials and those of no trial."""
    wanted = {"", *map(str, trials)}
    with path.open(encoding="utf-8", newline="") as file:
        rows = csv.reader(file)
        header = next(rows)
        yield header
        column = next(header.index(name) for name in _TRIAL_COLUMNS if name in header)
        yield from (row for row in rows if row[column] in wanted)


def _join_blocks(header: _Row, sources: Iterable[Iterable[_Row]]) -> Iterator[_Row]:
    """Yield each block's rows from every source in turn. A skipped setting's row is given once."""
    columns = [header.index(name) for name in _BLOCK_COLUMNS if name in header]
    blocks_by_source = []
    for rows in sources:
        blocks: dict[tuple[str, ...], list[_Row]] = {}
        for row in rows:
            blocks.setdefault(tuple(row[column] for column in columns), []).append(row)
        blocks_by_source.append(blocks)

    keys = list(blocks_by_source[0])
    if any(list(blocks) != keys for blocks in blocks_by_source):
        raise DifferentRowsError
    for key in keys:
        first, *others = (blocks[key] for blocks in blocks_by_source)
        is_skipped = "skipped" in header and first[0][header.index("skipped")]
        yield from first if is_skipped else chain(first, *others)
