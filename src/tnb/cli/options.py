"""The options that `classify` and `evaluate` share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

File = Annotated[
    Path,
    Argument(
        help="A CSV, TSV, JSON Lines, Excel or Parquet file, a folder of text files with a "
        "subfolder for each class, or - for standard input.",
        metavar="FILE",
    ),
]
Text = Annotated[
    list[str] | None,
    Option(
        metavar="COLUMN",
        help="A column of text, by name or number; repeat for several. Without it, the other "
        "columns are numeric features.",
    ),
]
Label = Annotated[
    str | None,
    Option(metavar="COLUMN", help="The column of labels; blank is unlabelled.  [default: label]"),
]
Ignore = Annotated[
    list[str] | None,
    Option(metavar="COLUMN", help="A column that is not a numeric feature; repeat for several."),
]
Language = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="The language of stems and stop words, such as french, or none.  [default: english]",
    ),
]
Header = Annotated[
    bool | None,
    Option(
        "--header/--no-header", help="Whether the table has a row of names.", show_default=False
    ),
]
Encoding = Annotated[str | None, Option(metavar="NAME", help="Such as utf-8 or cp1251.")]
Separator = Annotated[str | None, Option(metavar="CHARACTER", help="Such as ';' or tab.")]
Quotes = Annotated[
    bool | None,
    Option("--quotes/--no-quotes", help="Whether quotes enclose fields.", show_default=False),
]
Decimal = Annotated[str | None, Option(metavar="MARK", help="The decimal mark: point or comma.")]
Sheet = Annotated[str | None, Option(metavar="NAME", help="The sheet of an Excel workbook.")]
