"""The files that `tnb evaluate` writes."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tnb.cli import console
from tnb.io import writers
from tnb.io.table import Table


def write_results(names: Sequence[str], rows: Sequence[Sequence[Any]], output: Path | None) -> None:
    if output is None:
        return
    rounded = [
        [round(cell, 4) if isinstance(cell, float) else cell for cell in row] for row in rows
    ]
    table = Table("results", list(names), list(zip(*rounded, strict=True)), range(len(rows)))
    console.flush_notes(writers.write_table(table, output))
    console.say(f"Wrote the results to {output}.")
