"""Per-trial results as CSV, written without pandas so that jobs start quickly."""

import csv
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from tnb.core.atomic import atomic_path

Record = Mapping[str, Any]
RESULT_COLUMNS = (
    *("corpus", "experiment", "setting", "topic", "method", "trial", "draw"),
    *("test_size", "test_positives", "stopped_early", "skipped"),
)


def write_records(
    path: str | Path, records: Sequence[Record], columns: Sequence[str], line_end: str = "\n"
) -> None:
    """Write the given columns, then any others that the records have, in sorted order."""
    header = [*columns, *sorted(set().union(*records) - set(columns))]
    with atomic_path(path) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator=line_end)
        writer.writerow(header)
        for record in records:
            cells = map(record.get, header)
            writer.writerow([f"{cell:.6f}" if isinstance(cell, float) else cell for cell in cells])
