"""`tnb evaluate`."""

from pathlib import Path
from typing import Annotated

from typer import Context, Option

import tnb
from tnb.cli import console, options
from tnb.models.registry import USUAL
from tnb.wording import printable


def evaluate(
    context: Context,
    data: options.File,
    text: options.Text = None,
    label: options.Label = None,
    ignore: options.Ignore = None,
    method: Annotated[
        list[str] | None,
        Option(
            metavar="NAME,...",
            help=f"The methods to compare, or all.  [default: {', '.join(USUAL['counts'])} for "
            f"text; {', '.join(USUAL['numbers'])} for numbers]",
        ),
    ] = None,
    positive: Annotated[
        str | None,
        Option(metavar="CLASS", help="The class to measure.  [default: the rarer of two, or all]"),
    ] = None,
    sizes: Annotated[
        str | None, Option(metavar="N,...", help="The numbers of labels to try, such as 20,50,100.")
    ] = None,
    trials: Annotated[
        int | None,
        Option(
            metavar="N",
            min=2,
            max=10_000,
            help="Random draws for each size.  [default: 10 for text, 50 for numbers]",
        ),
    ] = None,
    seed: Annotated[int, Option(metavar="N", min=0, help="The seed of the draws.")] = 0,
    score: Annotated[
        str | None,
        Option(metavar="COLUMN", help="Measure this column of scores from any tool instead."),
    ] = None,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="OUT", help="Also write the results as a table file."),
    ] = None,
    plot: Annotated[
        Path | None, Option(metavar="FILE", help="Also draw them, as .png, .svg or .pdf.")
    ] = None,
    language: options.Language = None,
    header: options.Header = None,
    encoding: options.Encoding = None,
    separator: options.Separator = None,
    quotes: options.Quotes = None,
    decimal: options.Decimal = None,
    sheet: options.Sheet = None,
) -> None:
    """Compare methods on FILE's labelled rows, and see how many labels they need.

    \b
    tnb evaluate mail.csv --text body --label topic --plot curve.png
    tnb evaluate samples.xlsx --label variety --ignore id
    tnb evaluate scored.csv --label truth --score probability --positive spam
    """
    with console.listeners() as listeners:
        result = tnb.evaluate(**context.params | listeners)
    print(printable(result.summary), flush=True)
    if output:
        console.say(f"Wrote the results to {output}.")
    if plot:
        console.say(f"Drew {plot}.")
