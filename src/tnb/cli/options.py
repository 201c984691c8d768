"""The options that `classify` and `evaluate` share. Each is a keyword of the library's function."""

from typing import Any

from typer import Argument, Option


def option(metavar: str, text: str, *flags: str, usually: str = "", **limits: Any) -> Any:
    """An option whose default the library chooses. `usually` tells the reader what that is."""
    text += f"  [default: {usually}]" if usually else ""
    return Option(None, *flags, metavar=metavar, help=text, show_default=False, **limits)


FILE = Argument(
    help="A CSV, TSV, JSON Lines, Excel or Parquet file, a folder of text files with a "
    "subfolder for each class, or - for standard input.",
    metavar="FILE",
)
TEXT = option(
    "COLUMN",
    "A column of text, by name or number; repeat for several. Without it, the other columns are "
    "numeric features.",
)
LABEL = option("COLUMN", "The column of labels; blank is unlabelled.", usually="label")
IGNORE = option("COLUMN", "A column that is not a numeric feature; repeat for several.")
LANGUAGE = option("NAME", "For stems and stop words, such as french, or none.", usually="english")
HEADER = option("", "Whether the table has a row of names.", "--header/--no-header")
ENCODING = option("NAME", "Such as utf-8 or cp1251.")
SEPARATOR = option("CHARACTER", "Such as ';' or tab.")
QUOTES = option("", "Whether quotes enclose fields.", "--quotes/--no-quotes")
DECIMAL = option("MARK", "The decimal mark: point or comma.")
SHEET = option("NAME", "The sheet of an Excel workbook.")
