"""`tnb classify`: its options, and the combinations that make no sense."""

from pathlib import Path
from typing import Annotated

from typer import Option

from tnb.cli import options
from tnb.errors import InputError
from tnb.models.registry import NUMBER_METHODS, TEXT_METHODS, choose_method

_METHOD_HELP = (
    f"For text: {', '.join(TEXT_METHODS)}. For numbers: {', '.join(NUMBER_METHODS)}. "
    "The first of each is the default."
)


def classify(
    file: options.File,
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
    source = options.Source(
        file, text or [], label, ignore or [], header, encoding, separator, quotes, decimal, sheet
    )
    if top and uncertain:
        raise InputError("--top and --uncertain make different lists. Pass one of them.")
    if top and positive is None:
        raise InputError("--top needs --positive CLASS, the class to search for.")
    training = {
        "--method": method,
        "--language": language,
        "--save-model": save_model,
        "--add-labels": add_labels,
    }
    for flag, value in training.items():
        if model and value:
            raise InputError(f"{flag} is for training, so it does not go with --model.")
    method = choose_method(method, source.is_text)

    from tnb.cli import classifying

    output = None if output == Path("-") else output
    request = classifying.Request(positive, top, uncertain, output, escape_formulas)
    if model:
        classifying.apply_model(source, model, request)
    else:
        classifying.train(source, method, language, add_labels or [], save_model, request)
