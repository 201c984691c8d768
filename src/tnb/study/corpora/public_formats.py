"""The formats in which public corpora come that are no tables. Each is read into one."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path

from tnb.core.errors import InputError
from tnb.io import limits
from tnb.io.formats.encodings import TextFile, open_text
from tnb.io.table import DEFAULT_LABEL, Table

TEXT, PART = "text", "part"
Rows = Iterator[tuple[int, str, str, str]]  # a row's number, label, text and part


def read_public(path: Path, format_name: str, encoding: str | None) -> Table:
    """The columns are the label, the text, and the part of the split if the file names it."""
    limits.check_size(str(path), path.stat().st_size)
    rows = list(FORMATS[format_name](open_text(path, str(path), encoding)))
    if not rows:
        raise InputError(f"{path} is empty.")
    numbers, *columns = zip(*rows, strict=True)
    return Table(str(path), [DEFAULT_LABEL, TEXT, PART], list(columns), numbers)


def _labelled_lines(file: TextFile) -> Rows:
    """A label, a space and the text."""
    for number, line in enumerate(file.lines(None), 1):
        if words := line.split(maxsplit=1):
            yield number, words[0], "".join(words[1:]).strip(), ""


def _trec(file: TextFile) -> Rows:
    """The label is a class, a colon and a finer class, which is dropped."""
    for number, label, text, part in _labelled_lines(file):
        if ":" not in label:
            raise InputError(f"{file.source}, line {number}, does not start with CLASS:subclass.")
        yield number, label.partition(":")[0], text, part


def _clinc150(file: TextFile) -> Rows:
    """Pairs of text and intent. The validation and out-of-scope parts are left out."""
    content = "".join(file.lines())
    try:
        parts = json.loads(content)
        rows = [(label, text, part) for part in ("train", "test") for text, label in parts[part]]
    except (ValueError, KeyError, TypeError, RecursionError):
        shape = 'JSON with pairs of text and label under "train" and "test"'
        raise InputError(f"{file.source} is not {shape}.") from None
    return ((number, *row) for number, row in enumerate(rows, 1))


FORMATS: dict[str, Callable[[TextFile], Rows]] = {
    "labelled_lines": _labelled_lines,
    "trec": _trec,
    "clinc150": _clinc150,
}
