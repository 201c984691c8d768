"""The files that a user's method depends on, apart from the modules that it imports."""

import hashlib
import os
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from tnb.core.errors import InputError
from tnb.core.source_hash import short_hash
from tnb.study.experiments.programs.command_line import fill_placeholders, split_command
from tnb.study.experiments.programs.conda import is_environment_file
from tnb.study.workflow.config import read_yaml
from tnb.study.workflow.config_types import MethodConfig
from tnb.study.workflow.layout import from_working_directory

# Within one argument, such as that of `sh -c`: what is quoted, what may be a path, what is written.
_QUOTED = re.compile(r"""(['"])(.*?)\1""")
_BARE_WORD = re.compile(r"""[^\s'"`;,|&<>()=]+""")
_REDIRECTED_OUTPUT = re.compile(r""">+\s*(?:'[^']*'|"[^"]*"|[^\s;|&]+)""")
_MODULE = re.compile(r"(?:^|\s)-m\s*(\w+(?:\.\w+)*)")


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
        for path in _paths_under(folder / name):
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
        if any(_holds(path, Path(output)) for path in _paths_under(folder / file)):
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


def _paths_under(path: Path, above: Sequence[Path] = ()) -> Iterator[Path]:
    """Yield a path and all that lies under it, also through links, but for those that lead back.

    `above` has the folders through which the path was reached.
    """
    if not path.is_dir():
        yield path
    elif not any(_holds(path, folder) for folder in above):
        yield path
        for child in path.glob("*"):
            yield from _paths_under(child, [*above, path])


def _holds(folder: Path, path: Path) -> bool:
    """Return whether a path is the folder or lies under it, once links are followed."""
    return folder.is_dir() and path.resolve().is_relative_to(folder.resolve())


def _names_in_command(entry: MethodConfig, folder: Path) -> Iterator[str]:
    """Yield the files that a method's command names, and any Python module that it runs."""
    words = split_command(entry.get("command", ""))
    variants = {*words, *(f"-m {word}" for flag, word in pairwise(words) if flag == "-m")}
    for name, values in parameter_values(entry).items():
        variants |= {
            word for value in values for word in fill_placeholders(list(variants), {name: value})
        }
    for word in variants:
        yield from (name for name in _possible_names(word) if _is_file(folder / name))
        for module in _MODULE.findall(word):
            yield from _names_of_module(module, folder)


def _possible_names(word: str) -> Iterator[str]:
    """Yield an argument, its part after "=", and the words within it, but none after ">"."""
    yield word
    yield word.partition("=")[2]
    read = _REDIRECTED_OUTPUT.sub(" ", word)
    yield from _BARE_WORD.findall(_QUOTED.sub(" ", read))
    for _, quoted in _QUOTED.findall(read):
        yield from _possible_names(quoted)


def _names_of_module(module: str, folder: Path) -> list[str]:
    """Return the file that `python -m` would run in the folder, and the package that it is in."""
    stem = module.replace(".", "/")
    files = [name for name in (f"{stem}.py", f"{stem}/__main__.py") if _is_file(folder / name)]
    packages = [Path(name).parts[0] for name in files]
    # One that holds the study would be changed by every run.
    return [*files, *(name for name in packages if not _holds(folder / name, Path()))]


def _is_file(path: Path) -> bool:
    """Return whether a path is a file. Unlike Path's test, this takes a name that is too long."""
    return os.path.isfile(path)  # noqa: PTH113
