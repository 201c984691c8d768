"""`tnb evaluate`."""

from pathlib import Path

from typer import Context, Option

import tnb
from tnb.cli import console, options
from tnb.cli.options import option
from tnb.core.wording import printable
from tnb.models.registry import USUAL

_USUAL = "{} for text; {} for numbers".format(*map(", ".join, USUAL.values()))
_TRIALS = "Random draws for each size.  [default: 10 for text, 50 for numbers]"


def evaluate(
    context: Context,
    data: list[Path] = options.FILES,
    text: list[str] | None = options.TEXT,
    label: str | None = options.LABEL,
    unlabeled: list[str] | None = options.UNLABELED,
    ignore: list[str] | None = options.IGNORE,
    categorical: list[str] | None = options.CATEGORICAL,
    method: list[str] | None = option("NAME,...", "Those to compare, or all.", usually=_USUAL),
    embed: bool = options.EMBED,
    embedder: str | None = options.EMBEDDER,
    positive: str | None = option("CLASS", "The class to measure; else the rarer of two, or all."),
    sizes: str | None = option("N,...", "The numbers of labels to try, such as 20,50,100."),
    trials: int | None = option("N", _TRIALS, min=2, max=10_000),
    seed: int = Option(0, metavar="N", min=0, help="The seed of the draws."),
    score: str | None = option("COLUMN", "Measure this column of scores from any tool instead."),
    output: Path | None = option("OUT", "Also write the results as a table.", "--output", "-o"),
    plot: Path | None = option("FILE", "Also draw them, as .png, .svg or .pdf."),
    force: bool = options.FORCE,
    language: str | None = options.LANGUAGE,
    stop_words: str | None = options.STOP_WORDS,
    header: bool | None = options.HEADER,
    encoding: str | None = options.ENCODING,
    separator: str | None = options.SEPARATOR,
    quotes: bool | None = options.QUOTES,
    decimal: str | None = options.DECIMAL,
    sheet: str | None = options.SHEET,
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
