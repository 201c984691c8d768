"""`tnb simulate`."""

from pathlib import Path

from typer import Context, Option

import tnb
from tnb.cli import console, options
from tnb.cli.options import option
from tnb.core.wording import plural, printable

_OUTPUT = "Write the rows in the order read, with input_row and can_stop."


def simulate(
    context: Context,
    data: list[Path] = options.FILES,
    text: list[str] | None = option("COLUMN", "A column of text; repeat for several."),
    label: str | None = option("COLUMN", "The column of every row's label.", usually="label"),
    positive: str | None = option("CLASS", "The class to search for."),
    seed: int = Option(0, metavar="N", min=0, help="It picks the starting rows and breaks ties."),
    recall: float = Option(0.95, metavar="R", help="The share to find before stopping."),
    embed: bool = options.EMBED,
    embedder: str | None = options.EMBEDDER,
    output: Path | None = option("OUT", _OUTPUT, "--output", "-o"),
    plot: Path | None = option("FILE", "Draw the recall curve, as .png, .svg or .pdf."),
    escape_formulas: bool = options.ESCAPE_FORMULAS,
    force: bool = options.FORCE,
    language: str | None = options.LANGUAGE,
    stop_words: str | None = options.STOP_WORDS,
    header: bool | None = options.HEADER,
    encoding: str | None = options.ENCODING,
    separator: str | None = options.SEPARATOR,
    quotes: bool | None = options.QUOTES,
    sheet: str | None = options.SHEET,
) -> None:
    """Replay a search through labelled FILEs, to see how much reading it would have saved.

    \b
    tnb simulate done.csv --text title --text abstract --label included --positive 1 -o order.csv
    """
    with console.listeners() as listeners:
        result = tnb.simulate(**context.params | listeners)
    print(printable(result.summary), flush=True)
    if output:
        console.say(f"Wrote {plural(len(result), 'row')} to {output}.")
    if plot:
        console.say(f"Drew {plot}.")
