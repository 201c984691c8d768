"""`tnb compare`: check regenerated tables against the committed ones."""

from pathlib import Path

import typer
from typer import Argument, Option


def compare(
    regenerated: Path = Argument("data/build/tables", help="The folder of new tables."),
    reference: Path | None = Argument(None, help="The folder to compare with; else git's."),
    tolerance: float = Option(0.002, min=0, help="The largest difference allowed in a number."),
    part: bool = Option(False, "--part", help="The run left out some corpora; compare the rest."),
) -> None:
    """Compare regenerated tables with the committed ones, and name what differs."""
    from tnb.study.analysis.comparison import (
        committed_tables,
        compare_tables,
        folder_tables,
        rows_in_common,
    )

    expected = committed_tables() if reference is None else folder_tables(reference)
    new = folder_tables(regenerated)
    outcome = compare_tables(new, rows_in_common(new, expected) if part else expected, tolerance)
    for line in outcome.differences:
        typer.echo(line)
    if outcome.differences:
        raise typer.Exit(1)
    typer.echo(f"{outcome.compared} tables agree to within {tolerance:g}.")
