"""A folder of text files: a subfolder for each class, and the other files unlabelled."""

import os
from collections.abc import Iterator
from pathlib import Path

from tnb.core.errors import InputError
from tnb.core.wording import plural
from tnb.io import limits
from tnb.io.cells import fold
from tnb.io.formats.encodings import assumption_note, is_binary, open_text
from tnb.io.label_slips import UNLABELLED_NAMES
from tnb.io.table import ReadOptions, Table

FILE, LABEL, TEXT = "file", "label", "text"
_SYSTEM_FILES = {"__macosx", "thumbs.db", "desktop.ini"}


def read_folder(root: Path, options: ReadOptions) -> Table:
    skipped: list[str] = []
    paths = list(_walk(root, skipped, parents=frozenset()))
    limits.check_size(str(root), sum(path.stat().st_size for path in paths))
    files, labels, texts, assumed = [], [], [], []
    for path in paths:
        if is_binary(content := path.read_bytes()):
            skipped.append(str(path))
            continue
        if len(content) > 4 * limits.FIELD_CHARACTERS:
            raise limits.long_field_error(str(path))
        file = open_text(path, str(path), options.encoding)
        if file.assumed:
            assumed.append(path)
        relative = path.relative_to(root)
        labelled = len(relative.parts) > 1 and fold(relative.parts[0]) not in UNLABELLED_NAMES
        files.append(relative.as_posix())
        labels.append(relative.parts[0] if labelled else "")
        texts.append("".join(file.lines(None)))
    if not files:
        raise InputError(f"The folder {root} holds no text file.")
    table = Table(str(root), [FILE, LABEL, TEXT], [files, labels, texts], range(1, len(files) + 1))
    if skipped:
        count = plural(len(skipped), "file")
        table.note(f"Left out {count}, hidden or not plain text, such as {skipped[-1]!r}.")
    if assumed:
        table.note(assumption_note(f"{plural(len(assumed), 'file')}, such as {assumed[0]},"))
    return table


def _walk(folder: Path, skipped: list[str], parents: frozenset[Path]) -> Iterator[Path]:
    parents |= {folder.resolve()}
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        path = Path(entry.path)
        if entry.name.startswith(".") or entry.name.lower() in _SYSTEM_FILES:
            skipped.append(entry.path)
        elif entry.is_dir() and path.resolve() not in parents:
            yield from _walk(path, skipped, parents)
        elif entry.is_file():
            yield path
        else:
            skipped.append(entry.path)
