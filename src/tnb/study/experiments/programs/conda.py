"""Make and enter the conda environment of a user's program.

One that is made from a file is named after the file's contents, and lies wherever conda keeps named
environments. Within the study's folder, it would stop working when that is renamed.
"""

import json
import os
import shutil
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from tnb.core.source_hash import short_hash
from tnb.study.experiments.programs import ProgramError
from tnb.study.experiments.programs.process import run_process

_MANAGERS = ("conda", "mamba", "micromamba")
# These would let libraries from outside the environment hide its own.
_LIBRARY_PATHS = ("PYTHONPATH", "R_LIBS", "PERL5LIB", "PERLLIB")
# Tells a finished environment from one whose making was interrupted.
_FINISHED_MARK = ".tnb-finished"
_SAVE_VARIABLES = (
    "import json, os, pathlib, sys; "
    "pathlib.Path(sys.argv[1]).write_text(json.dumps(dict(os.environ)))"
)


def find_manager() -> str:
    """Return the first of conda, mamba and micromamba on the PATH, or raise ProgramError."""
    manager = next(filter(shutil.which, _MANAGERS), None)
    if manager is None:
        raise ProgramError("None of conda, mamba and micromamba is on the PATH.")
    return manager


def is_environment_file(conda: str) -> bool:
    """Return whether a method's `conda` is a file, and not an environment's name or folder."""
    return conda.endswith((".yaml", ".yml"))


def environment_name(file: Path) -> str:
    """Return the name of the environment that is made from this file."""
    return f"tnb-{short_hash(file.read_bytes())}"


def create_environment(file: Path) -> None:
    """Make the environment that a file describes, unless that has been done before."""
    name = environment_name(file)
    with suppress(ProgramError):
        if _finished_mark(name).exists():
            return
    try:
        creation = [find_manager(), "env", "create", "-y", "-n", name, "-f", file.name]
        run_process(creation, str(file.parent))
    except ProgramError as error:
        raise ProgramError(f"The environment of {file.name} cannot be made. {error}") from None
    _finished_mark(name).touch()


@cache
def environment_variables(conda: str, folder: str) -> dict[str, str]:
    """Return the variables, such as PATH, that put a program in a method's conda environment.

    `conda` is a file or an environment's folder, both from `folder`, or an environment's name. It
    is activated only once, so that no trial waits for conda or passes through its shell.
    """
    path = Path(folder, conda).absolute()
    advice = ""
    if is_environment_file(conda):
        selection = ["-n", environment_name(path)]
        advice = "\nIf it was removed, run the rule create_environment again with Snakemake's -R."
    elif os.sep in conda:
        selection = ["-p", str(path)]
    else:
        selection = ["-n", conda]
    try:
        return _activate(selection)
    except ProgramError as error:
        raise ProgramError(f"The environment {conda} cannot be used. {error}{advice}") from None


def _finished_mark(name: str) -> Path:
    """Return the path of a named environment's mark, or raise ProgramError if it has no folder."""
    return Path(_activate(["-n", name])["CONDA_PREFIX"], _FINISHED_MARK)


def _activate(selection: list[str]) -> dict[str, str]:
    """Return the variables of a process in the environment that these options of conda select."""
    outside = {name: value for name, value in os.environ.items() if name not in _LIBRARY_PATHS}
    with TemporaryDirectory(prefix="tnb-") as scratch:
        saved = Path(scratch, "variables.json")
        save = [sys.executable, "-I", "-c", _SAVE_VARIABLES, str(saved)]
        run_process([find_manager(), "run", *selection, *save], scratch, outside)
        variables = json.loads(saved.read_bytes())
    variables.pop("PWD", None)  # the scratch folder
    return dict(variables)
