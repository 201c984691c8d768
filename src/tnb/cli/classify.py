"""`tnb classify`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Context, Option

import tnb
from tnb.cli import console, options
from tnb.models.registry import offered
from tnb.wording import plural

_METHOD_HELP = (
    f"For text: {', '.join(offered('counts'))}. For numbers: {', '.join(offered('numbers'))}. "
    "The first of each is the default."
)


def classify(
    context: Context,
    data: options.File,
    text: options.Text = None,
    label: options.Label = None,
    ignore: options.Ignore = None,
    method: Annotated[str | None, Option(metavar="NAME", help=_METHOD_HELP)] = None,
    positive: Annotated[
        str | None,
        Option(metavar="CLASS", help="Score every row for this class, not its predicted one."),
    ] = None,
    output: Annotated[
        Path | None,
        Option(
            "--output",
            "-o",
            metavar="OUT",
            help="A .csv, .tsv, .jsonl, .json, .xlsx or .parquet file.  "
            "[default: CSV on standard output]",
        ),
    ] = None,
    top: Annotated[
        int | None,
        Option(metavar="N", min=1, help="Write only the N best unlabelled rows for --positive."),
    ] = None,
    uncertain: Annotated[
        int | None,
        Option(metavar="N", min=1, help="Write only the N rows most worth labelling next."),
    ] = None,
    add_labels: Annotated[
        list[Path] | None,
        Option(
            metavar="FILE",
            help="A list from --uncertain or --top whose labels you filled in; repeat for several.",
        ),
    ] = None,
    language: options.Language = None,
    save_model: Annotated[
        Path | None, Option(metavar="FILE", help="Save the model, to use with --model.")
    ] = None,
    model: Annotated[
        Path | None, Option(metavar="FILE", help="Apply a saved model instead of training one.")
    ] = None,
    escape_formulas: Annotated[
        bool,
        Option("--escape-formulas", help="In CSV and TSV, put ' before cells such as =1+1."),
    ] = False,
    header: options.Header = None,
    encoding: options.Encoding = None,
    separator: options.Separator = None,
    quotes: options.Quotes = None,
    decimal: options.Decimal = None,
    sheet: options.Sheet = None,
) -> None:
    """Predict a class and a score for every row of FILE.

    Learns from the labelled rows, and writes the input with the columns `predicted` and `score`.

    \b
    tnb classify mail.csv --text subject --text body --label topic -o sorted.csv
    tnb classify mail.csv --text body --label topic --positive billing --top 20
    tnb classify samples.xlsx --label variety --ignore id
    """
    context.params["output"] = output = None if output == Path("-") else output
    with console.listeners() as listeners:
        result = tnb.classify(**context.params | listeners)
    for line in result.summary.split("\n"):
        console.say(line)
    if output is None:
        result.write(sys.stdout, escape_formulas)
        return
    console.say(f"Wrote {plural(len(result), 'row')} to {output}.")
    if uncertain and len(result):
        console.say(f"Fill in their labels, then run again with --add-labels {output}")
