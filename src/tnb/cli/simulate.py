"""The command `tnb simulate`, which runs `tnb.simulate`."""

from pathlib import Path
from typing import Annotated

import typer

import tnb
from tnb.cli import console, options
from tnb.cli.options import OUTPUT_FLAGS, option
from tnb.core.progress_display import print_line, showing_progress
from tnb.core.wording import plural, printable


def simulate(
    context: typer.Context,
    data: options.Files,
    text: options.TextColumns = None,
    label: Annotated[
        str | None, option("COLUMN", "The column of every row's label.", shown_default="label")
    ] = None,
    positive: Annotated[str | None, option("CLASS", "The class to search for.")] = None,
    seed: Annotated[
        int,
        typer.Option(
            metavar="N", min=0, help="It decides the starting rows, ties and the shuffle."
        ),
    ] = 0,
    recall: Annotated[
        float, typer.Option(metavar="R", help="The share to find before stopping.")
    ] = 0.95,
    embed: options.Embed = False,
    embedder: options.Embedder = None,
    output: Annotated[
        Path | None,
        option(
            "OUT",
            "Write the rows in the order read, with input_row and can_stop.",
            flags=OUTPUT_FLAGS,
        ),
    ] = None,
    plot: Annotated[
        Path | None, option("FILE", "Draw the recall curve, as .png, .svg or .pdf.")
    ] = None,
    escape_formulas: options.EscapeFormulas = True,
    force: options.Force = False,
    language: options.Language = None,
    stop_words: options.StopWords = None,
    header: options.Header = None,
    encoding: options.Encoding = None,
    separator: options.Separator = None,
    quotes: options.Quotes = None,
    sheet: options.Sheet = None,
) -> None:
    """Replay a search through labelled FILEs, to see how much reading it would have saved.

    The stop, OUT and the plot follow a review's order, with its random check. Loss and WSS@95
    measure the model's order alone.

    \b
    tnb simulate done.csv --text title --text abstract --label included --positive 1 -o order.csv
    """
    keywords = context.params  # every parameter above, by its name
    with showing_progress() as on_progress:
        result = tnb.simulate(**keywords, progress=on_progress, on_message=console.print_message)

    print(printable(result.summary), flush=True)
    if output:
        print_line(f"Wrote {plural(len(result), 'row')} to {output}.")
    if plot:
        print_line(f"Drew {plot}.")
