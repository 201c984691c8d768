"""The files that a user's method depends on, apart from the modules that it imports."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from tnb.core.errors import InputError
from tnb.core.source_hash import short_hash
from tnb.study.experiments.programs.command_line import fill_placeholders, split_command
from tnb.study.experiments.programs.conda import is_environment_file
from tnb.study.workflow.config import read_yaml
from tnb.study.workflow.config_types import MethodConfig
from tnb.study.workflow.layout import from_working_directory
from tnb.study.workflow.own_files import files_in


def method_folder(name: str, config_files: Sequence[str | Path]) -> Path:
    """Return the folder of the last config file that gives a method's command or estimator.

    The path is relative to the working directory, which is itself returned if no file gives them.
    """
    for file in filter(Path.is_file, map(Path, reversed(config_files))):
        entry = ((read_yaml(file) or {}).get("methods") or {}).get(name) or {}
        if "command" in entry or "estimator" in entry:
            return from_working_directory(file.parent)
    return Path()


def method_files(entry: MethodConfig, folder: Path) -> dict[str, Path]:
    """Return the paths of a method's files, by their paths as seen from its config's folder.

    They are its `files` with all that is in any folder among them, its conda environment's file,
    and the files that its command names, directly or through a parameter.
    """
    names = [*_declared_names(entry), *_names_in_command(entry, folder)]
    files = {}
    for name in names:
        for path in map(Path, files_in(str(folder / name))):
            within = path.relative_to(folder / name)
            # Running a Python program writes its bytecode, which must not make it stale.
            if path.is_file() and "__pycache__" not in within.parts:
                files[Path(name, within).as_posix()] = path
    return dict(sorted(files.items()))


def method_files_hash(entry: MethodConfig, folder: Path) -> str:
    """Return a hash of the names and contents of a method's files."""
    digests = {}
    for name, path in method_files(entry, folder).items():
        with path.open("rb") as file:
            digests[name] = hashlib.file_digest(file, "sha256").hexdigest()
    return short_hash(repr(digests))


def check_declared_files(name: str, entry: MethodConfig, folder: Path, output: str) -> None:
    """Raise InputError if a file that a method declares is missing, or holds the study's output."""
    for file in _declared_names(entry):
        key = "conda" if file == entry.get("conda") else "files"
        place = f"methods.{name}.{key}: {file!r}"
        if not (folder / file).exists():
            raise InputError(f"{place} is not in {folder.resolve()}, the folder of its config.")
        if Path(output).resolve().is_relative_to((folder / file).resolve()):
            raise InputError(
                f"{place} holds the study's output, so every run would make the method stale. "
                "Name the method's own files."
            )


def parameter_values(entry: MethodConfig) -> dict[str, list[object]]:
    """Return the values that each of a method's parameters can have: one, or those tuned among."""
    fixed = {name: [value] for name, value in entry.get("parameters", {}).items()}
    return fixed | entry.get("tune", {})


def _declared_names(entry: MethodConfig) -> list[str]:
    """Return a method's `files`, and its `conda` if that is a file."""
    conda = entry.get("conda", "")
    return [*entry.get("files", []), *([conda] if is_environment_file(conda) else [])]


def _names_in_command(entry: MethodConfig, folder: Path) -> Iterator[str]:
    """Yield each word of a method's command, or its part after "=", that is a file."""
    words = split_command(entry.get("command", ""))
    variants = set(words)
    for name, values in parameter_values(entry).items():
        variants |= {
            word for value in values for word in fill_placeholders(list(variants), {name: value})
        }
    for word in variants:
        for name in (word, word.partition("=")[2]):
            # Unlike Path's, this test takes a word that is too long for a file's name.
            if os.path.isfile(folder / name):  # noqa: PTH113
                yield name
