"""Read the public corpora that are published in formats of their own, and not as tables."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from tnb.core.errors import InputError
from tnb.io import limits
from tnb.io.formats.encodings import TextFile, open_text
from tnb.io.table import DEFAULT_LABEL, Table

TEXT_COLUMN = "text"
PART_COLUMN = "part"
_VALIDATION = "val"


class LabelledText(NamedTuple):
    """A row of a public corpus."""

    number: int  # from 1, for messages
    label: str
    text: str
    part: str = ""  # "train", "test" or "val", if the file says so


def read_public_format(
    path: Path, format_name: str, encoding: str | None, with_validation: bool = False
) -> Table:
    """Read a file in the named public format as a table with the columns label, text and part.

    The format is "labelled_lines", "trec" or "clinc150". The part is "train" or "test" if the file
    says so, and else blank. A file that is empty, too large or malformed raises `InputError`.
    Validation rows, whose part is "val", come last and only if they are asked for.
    """
    limits.check_size(str(path), path.stat().st_size)
    parse = FORMATS[format_name]
    rows = list(parse(open_text(path, str(path), encoding)))
    rows = [row for row in rows if with_validation or row.part != _VALIDATION]
    if not rows:
        raise InputError(f"{path} is empty.")
    return Table(
        source=str(path),
        names=[DEFAULT_LABEL, TEXT_COLUMN, PART_COLUMN],
        columns=[
            [row.label for row in rows],
            [row.text for row in rows],
            [row.part for row in rows],
        ],
        row_numbers=[row.number for row in rows],
    )


def _parse_labelled_lines(file: TextFile) -> Iterator[LabelledText]:
    """Yield a row for each line that is not blank, with its first word as the label."""
    for number, line in enumerate(file.lines(newline=None), start=1):
        pieces = line.split(maxsplit=1)
        if pieces:
            text = pieces[1].strip() if len(pieces) > 1 else ""
            yield LabelledText(number, label=pieces[0], text=text)


def _parse_trec(file: TextFile) -> Iterator[LabelledText]:
    """Yield a row for each line of the form "CLASS:subclass text", with CLASS as its label.

    Blank lines are skipped. A line whose first word has no colon raises `InputError`.
    """
    for row in _parse_labelled_lines(file):
        coarse_class, colon, _ = row.label.partition(":")
        if not colon:
            raise InputError(
                f"{file.source}, line {row.number}, does not start with CLASS:subclass."
            )
        yield row._replace(label=coarse_class)


def _parse_clinc150(file: TextFile) -> Iterator[LabelledText]:
    """Yield the training, test and validation rows of CLINC150's pairs of text and intent.

    The out-of-scope parts are left out.
    """
    content = "".join(file.lines())
    try:
        parts = json.loads(content)
        rows = [(part, text, label) for part in ("train", "test") for text, label in parts[part]]
        rows += [(_VALIDATION, text, label) for text, label in parts.get(_VALIDATION, [])]
    except (ValueError, KeyError, TypeError, RecursionError):
        shape = 'JSON with pairs of text and label under "train" and "test"'
        raise InputError(f"{file.source} is not {shape}.") from None
    for number, (part, text, label) in enumerate(rows, start=1):
        yield LabelledText(number, label=label, text=text, part=part)


# The parser of each value of a corpus's `format`.
FORMATS: dict[str, Callable[[TextFile], Iterator[LabelledText]]] = {
    "labelled_lines": _parse_labelled_lines,
    "trec": _parse_trec,
    "clinc150": _parse_clinc150,
}
