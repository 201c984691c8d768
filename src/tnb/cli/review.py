"""`tnb review`."""

import threading
import webbrowser
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from typer import Argument, Context

from tnb.cli import console, options
from tnb.cli.options import option
from tnb.core.errors import InputError

_FILES = Argument(
    help="A CSV, TSV, JSON Lines, Excel, Parquet, RIS or PubMed file, or a folder of text files. "
    "Several make one collection. Or a stored review.",
    metavar="FILE...",
)
_BESIDE = "the first FILE's name, ending in .tnbreview"
_DESCRIBE = "Keywords or a description for a class to sort into; repeat for each."


def review(
    context: Context,
    data: list[Path] = _FILES,
    text: list[str] | None = option("COLUMN", "A column of text; repeat for several."),
    find: str | None = option("CLASS", "Search for the rows of this class, such as relevant."),
    classes: str | None = option("A,B,C", "Sort all rows into these classes."),
    keywords: str | None = option("WORDS", "Keywords or a description of what you search for."),
    describe: list[str] | None = option("CLASS=TEXT", _DESCRIBE),
    recall: float | None = option("R", "The share to find before stopping.", usually="0.95"),
    label: str | None = option("COLUMN", "A column of earlier labels; blank is unlabelled."),
    positive: str | None = option("LABEL", "The earlier label that means the class to find."),
    unlabeled: list[str] | None = options.UNLABELED,
    review: Path | None = option("FILE", "Where the review is stored.", usually=_BESIDE),
    add: bool = option("", "Add the FILEs with new texts to the stored review.", "--add"),
    port: int | None = option("N", "The page's port.", usually="8437 if free", min=0, max=65535),
    browser: bool | None = option("", "Whether to open the page.", "--browser/--no-browser"),
    seed: int | None = option("N", "It decides random draws and ties.", usually="0", min=0),
    embed: bool = options.EMBED,
    embedder: str | None = options.EMBEDDER,
    language: str | None = options.LANGUAGE,
    stop_words: str | None = options.STOP_WORDS,
    header: bool | None = options.HEADER,
    encoding: str | None = options.ENCODING,
    separator: str | None = options.SEPARATOR,
    quotes: bool | None = options.QUOTES,
    sheet: str | None = options.SHEET,
) -> None:
    """Read the FILEs in your browser, in the order that saves most work.

    The page asks for whatever you leave out. Run the same command again to resume.

    \b
    tnb review pubmed.nbib scopus.ris
    tnb review abstracts.csv --text title --text abstract --find relevant
    tnb review mail.csv --text body --classes billing,delivery,login
    """
    if not all(map(find_spec, ("fastapi", "uvicorn"))):
        raise InputError("The page needs an extra: pip install 'transductive-bayes[web]'")
    from tnb.review.opening import Opening
    from tnb.web.server import serve
    from tnb.web.sitting import Sitting

    def announce(address: str) -> None:
        console.say(f"The review's file is {opening.path}. Ctrl+C stops its page, which is at")
        print(address, flush=True)
        if browser is not False:  # some browsers return only once they are closed
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    given = {key: value for key, value in context.params.items() if key not in ("port", "browser")}
    given |= {"data": data, "review": review}
    opening = Opening(**given)
    with suppress(KeyboardInterrupt):
        serve(Sitting(opening, console.tell, console.with_flags), port, announce)
    if opening.path.exists():
        console.say(f"Stopped. The same command resumes {opening.path}.")
