"""The policy on replacing files."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from tnb.core.errors import InputError
from tnb.io.writers import check_table_format


def check_target(target: Path, inputs: Iterable[Any]) -> None:
    """Refuse, before any work, a path that cannot be written or would replace an input."""
    for source in (path for path in inputs if isinstance(path, Path)):
        if source.is_dir() and target.resolve().is_relative_to(source.resolve()):
            raise InputError(f"{target} is inside the input folder. Write it somewhere else.")
        both_exist = target.exists() and source.exists()
        if target.resolve() == source.resolve() or (both_exist and target.samefile(source)):
            raise InputError(f"Writing {target} would replace {source}. Choose another name.")
    if target.exists() and not target.is_file():
        raise InputError(f"{target} is a folder or a device. Name a file to write.")
    # Replacing a file needs no right to it, and to the superuser every file is writable.
    if target.exists() and not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
        raise InputError(f"{target} is read-only. Choose another name, or make it writable.")
    folder = next(parent for parent in target.resolve().parents if parent.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise InputError(f"Cannot write {target}: {folder} is not a writable folder.")


def check_output(target: Path, inputs: Iterable[Any]) -> None:
    """The same for a table, whose name must also ask for a format that can be written."""
    check_target(target, inputs)
    check_table_format(target)


def check_figure(target: Path, inputs: Iterable[Any]) -> None:
    if target.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InputError(f"Cannot tell a format from {target}. End it in .png, .svg or .pdf.")
    check_target(target, inputs)
