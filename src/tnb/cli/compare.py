"""`tnb compare`: check regenerated tables against the committed ones."""

from pathlib import Path
from typing import Annotated

import typer


def compare(
    regenerated: Annotated[Path, typer.Argument(help="The folder of new tables.")] = Path(
        "data/build/tables"
    ),
    reference: Annotated[
        Path | None,
        typer.Argument(help="The folder to compare with.", show_default="git's reports/tables"),
    ] = None,
    tolerance: Annotated[
        float, typer.Option(min=0, help="The largest difference allowed in a number.")
    ] = 0.002,
) -> None:
    """Compare regenerated tables with the committed ones, and name what differs."""
    from tnb.study.analysis.comparison import committed_tables, compare_tables, folder_tables

    expected = committed_tables() if reference is None else folder_tables(reference)
    outcome = compare_tables(folder_tables(regenerated), expected, tolerance)
    for line in [*outcome.notes, *outcome.differences]:
        typer.echo(line)
    if outcome.differences:
        raise typer.Exit(1)
    typer.echo(f"{outcome.compared} tables agree to within {tolerance:g}.")
