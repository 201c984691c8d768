"""`tnb classify`."""

import sys
from pathlib import Path

from typer import Context

import tnb
from tnb.cli import console, options
from tnb.cli.options import option
from tnb.core.wording import plural
from tnb.models.registry import USUAL, offered

_METHODS = "For text: {}. For numbers: {}.".format(*(", ".join(offered(kind)) for kind in USUAL))
_FORMATS = "A .csv, .tsv, .jsonl, .json, .xlsx, .parquet or .ris file."
_LISTS = "A list from --uncertain or --top whose labels you filled in; repeat for several."
_DESCRIBE = (
    "A description or keywords for a class, with which no labels are needed; repeat for each."
)
_EXPLAIN = "Add the words that decided each row, and the nearest labelled row."
_CHOSEN = "The labelled rows were picked by a model's scores. --add-labels implies this."
_RANDOM = "The labelled rows were drawn at random from all rows, so the classes can be counted."


def classify(
    context: Context,
    data: list[Path] = options.FILES,
    text: list[str] | None = options.TEXT,
    label: str | None = options.LABEL,
    unlabeled: list[str] | None = options.UNLABELED,
    ignore: list[str] | None = options.IGNORE,
    categorical: list[str] | None = options.CATEGORICAL,
    method: str | None = option("NAME", _METHODS, usually="the first of each"),
    embed: bool = options.EMBED,
    embedder: str | None = options.EMBEDDER,
    describe: list[str] | None = option("CLASS=TEXT", _DESCRIBE),
    positive: str | None = option("CLASS", "Score all rows for this class, not the predicted one."),
    output: Path | None = option("OUT", _FORMATS, "--output", "-o", usually="standard output"),
    top: int | None = option("N", "Write only the N best unlabelled rows for --positive.", min=1),
    uncertain: int | None = option("N", "Write only the N rows most worth labelling next.", min=1),
    suspects: int | None = option("N", "Write only the N labels most likely wrong.", min=1),
    explain: bool = option("", _EXPLAIN, "--explain"),
    add_labels: list[Path] | None = option("FILE", _LISTS),
    chosen: bool = option("", _CHOSEN, "--chosen"),
    random_sample: bool = option("", _RANDOM, "--random-sample"),
    counts: Path | None = option("FILE", "Write each class's count, with a 95% interval."),
    save_model: Path | None = option("FILE", "Save the model, to use with --model."),
    model: Path | None = option("FILE", "Apply a saved model instead of training one."),
    escape_formulas: bool = options.ESCAPE_FORMULAS,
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
    """Predict a class and a score for every row of the FILEs.

    Learns from the labelled rows, and writes the input with the columns `predicted` and `score`.

    \b
    tnb classify mail.csv --text subject --text body --label topic -o sorted.csv
    tnb classify mail.csv --text body --label topic --positive billing --top 20
    tnb classify mail.csv --text body --embed --describe "bill=invoice, refund" --describe other=
    tnb classify pubmed.nbib scopus.ris known.csv --positive include -o ranked.ris
    tnb classify samples.xlsx --label variety --ignore id
    """
    context.params["output"] = output = None if output == Path("-") else output
    with console.listeners() as listeners:
        result = tnb.classify(**context.params | listeners)
    for line in result.summary.split("\n"):
        console.say(line)
    if counts:
        console.say(f"Wrote the counts to {counts}.")
    if output is None:
        result.write(sys.stdout, escape_formulas)
        return
    console.say(f"Wrote {plural(len(result), 'row')} to {output}.")
    if (uncertain or top) and len(result):
        console.say(f"Fill in their labels, then run again with --add-labels {output}")
