"""The options that the commands share. Each is a keyword of the library's function."""

from typing import Any

from typer import Argument, Option


def option(metavar: str, text: str, *flags: str, usually: str = "", **limits: Any) -> Any:
    """An option whose default the library chooses. `usually` tells the reader what that is."""
    text += f"  [default: {usually}]" if usually else ""
    return Option(None, *flags, metavar=metavar, help=text, show_default=False, **limits)


FILES = Argument(
    help="A CSV, TSV, JSON Lines, Excel, Parquet, RIS or PubMed file, a folder of text files with "
    "a subfolder for each class, or - for standard input. Several make one collection.",
    metavar="FILE...",
)
TEXT = option(
    "COLUMN",
    "A column of text, by name or number; repeat for several. Without it, the other columns are "
    "features: numbers or categories.",
)
LABEL = option("COLUMN", "The column of labels; blank is unlabelled.", usually="label")
UNLABELED = option("MARK", "A label that also means unlabelled, such as NA; repeat for several.")
IGNORE = option("COLUMN", "A column that is not a feature; repeat for several.")
CATEGORICAL = option("COLUMN", "A column of categories, such as numeric codes; repeat for several.")
FORCE = option("", "Replace a file even if it holds labels that were not read.", "--force")
ESCAPE_FORMULAS = option("", "In CSV and TSV, put ' before cells like =1+1.", "--escape-formulas")
LANGUAGE = option("NAME", "For stems and stop words, such as french, or none.", usually="english")
STOP_WORDS = option("FILE", "Words not to count, in place of the usual ones; or none to count all.")
EMBED = option("", "Use sentence embeddings too. A small model is downloaded once.", "--embed")
EMBEDDER = option("NAME", "Embed with this hub model, folder, or .npy file of ready vectors.")
HEADER = option("", "Whether the table has a row of names.", "--header/--no-header")
ENCODING = option("NAME", "Such as utf-8 or cp1251.")
SEPARATOR = option("CHARACTER", "Such as ';' or tab.")
QUOTES = option("", "Whether quotes enclose fields.", "--quotes/--no-quotes")
DECIMAL = option("MARK", "The decimal mark: point or comma.")
SHEET = option("NAME", "The sheet of an Excel workbook.")
