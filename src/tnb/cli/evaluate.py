"""`tnb evaluate`: its options, and the combinations that make no sense."""

from pathlib import Path
from typing import Annotated

from typer import Option

from tnb.cli import options
from tnb.errors import InputError
from tnb.models.registry import NUMBER_METHODS, TEXT_METHODS, choose_method

_USUAL_FOR_TEXT = ["fewlabel", "nb", "tnb", "svm"]
_USUAL_FOR_NUMBERS = ["lda", "qda", "gnb", "lda_log"]


def evaluate(
    file: options.File,
    text: options.Text = None,
    label: options.Label = None,
    ignore: options.Ignore = None,
    method: Annotated[
        list[str] | None,
        Option(
            metavar="NAME,...",
            help=f"The methods to compare, or all.  [default: {', '.join(_USUAL_FOR_TEXT)} for "
            f"text; {', '.join(_USUAL_FOR_NUMBERS)} for numbers]",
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
    source = options.Source(
        file, text or [], label, ignore or [], header, encoding, separator, quotes, decimal, sheet
    )
    training = {"--method": method, "--sizes": sizes, "--trials": trials, "--plot": plot}
    for flag, value in training.items():
        if score and value:
            raise InputError(f"{flag} is for comparing methods, so it does not go with --score.")
    if plot and plot.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InputError(
            f"Cannot tell a format from the name {plot}. End it in .png, .svg or .pdf."
        )
    methods, counts = _methods(method or [], source.is_text), _sizes(sizes)

    if score:
        from tnb.cli.evaluating_scores import measure_scores

        measure_scores(source, score, positive, output)
    else:
        from tnb.cli.evaluating import Plan, compare_methods

        compare_methods(
            source, Plan(methods, positive, counts, trials, seed), language, output, plot
        )


def _methods(given: list[str], is_text: bool) -> list[str]:
    names = [name.strip() for entry in given for name in entry.split(",") if name.strip()]
    if "all" in names:
        return list(TEXT_METHODS if is_text else NUMBER_METHODS)
    usual = _USUAL_FOR_TEXT if is_text else _USUAL_FOR_NUMBERS
    return list(dict.fromkeys(choose_method(name, is_text) for name in names or usual))


def _sizes(given: str | None) -> list[int]:
    try:
        return [] if given is None else sorted({int(size) for size in given.split(",")})
    except ValueError:
        raise InputError(f"--sizes takes whole numbers such as 20,50,100, not {given!r}.") from None
