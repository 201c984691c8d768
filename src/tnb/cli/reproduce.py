"""The command `tnb reproduce`, which runs the study's workflow in any directory."""

import os
import sys
from collections.abc import Iterator
from contextlib import redirect_stderr, redirect_stdout, suppress
from io import StringIO
from pathlib import Path
from typing import Annotated

import typer

from tnb.core.errors import InputError
from tnb.core.writable import make_writable_folder

_CONFIG_FILE_FLAGS = ("--configfile", "--configfiles")


def reproduce(
    context: typer.Context,
    directory: Annotated[Path, typer.Argument(help="Where the data and the report go.")],
    demo: Annotated[bool, typer.Option("--demo", help="Run offline on synthetic data.")] = False,
) -> None:
    """Run the whole study in DIRECTORY. Further arguments go to Snakemake.

    Among them may be a target, which names what to build instead: sources, benchmark, own (your
    methods and data) or draws. The targets archive and own_archive pack the study or own into one
    zip to deposit.
    """
    from tnb.study.workflow.layout import project_root

    if str(directory).startswith("-"):
        raise InputError(f"Name the directory before Snakemake's options, such as {directory}.")
    root = project_root()
    user_arguments = [_resolve_shipped_config(argument, root) for argument in context.args]
    _check_config_files(user_arguments)
    directory.mkdir(parents=True, exist_ok=True)
    _ensure_writable_cache(directory)

    if demo:
        user_arguments = _insert_first_config_file(user_arguments, root / "config/demo.yaml")
    arguments = ["--snakefile", str(root / "Snakefile")]
    arguments += ["--directory", str(directory.resolve())]
    arguments += user_arguments
    if not _sets_core_limit(arguments):
        arguments = ["--cores", "all", *arguments]
    # Becoming Snakemake leaves signals and the exit status to it.
    os.execv(sys.executable, [sys.executable, "-m", "snakemake", *arguments])


def _check_config_files(arguments: list[str]) -> None:
    """Raise InputError if Snakemake's arguments name a config file that is missing or is no YAML.

    Snakemake would give a traceback for the one, and no line number for the other.
    """
    import yaml

    for position, file in enumerate(_config_files(arguments)):
        if not Path(file).exists():
            advice = " If it is a target, put it before the config files." if position else ""
            raise InputError(f"There is no config file {file}.{advice}")
        # A pipe can be read only once, and JSON may be indented with tabs, as YAML may not.
        if Path(file).is_file() and Path(file).suffix != ".json":
            try:
                with Path(file).open("rb") as stream:
                    yaml.compose(stream, Loader=yaml.SafeLoader)
            except yaml.YAMLError as error:
                raise InputError(
                    f"The config is not valid YAML: {' '.join(str(error).split())}"
                ) from None


def _config_files(arguments: list[str]) -> Iterator[str]:
    """Yield the config files that Snakemake's arguments name."""
    follows_the_flag = False
    for argument in arguments:
        flag, _, attached_file = argument.partition("=")
        if flag in _CONFIG_FILE_FLAGS and attached_file:
            yield attached_file
        if argument.startswith("-"):
            follows_the_flag = argument in _CONFIG_FILE_FLAGS
        elif follows_the_flag:
            yield argument


def _sets_core_limit(arguments: list[str]) -> bool:
    """Return whether Snakemake's arguments, or a profile, say how many cores to use.

    A number of jobs counts too, since Snakemake takes it for the cores when it runs locally.
    Arguments that Snakemake cannot parse give False.
    """
    from snakemake.cli import parse_args

    # Whatever Snakemake has to say about the arguments, it says again when it runs.
    with suppress(Exception, SystemExit), redirect_stdout(StringIO()), redirect_stderr(StringIO()):
        _, settings = parse_args(arguments)
        return settings.cores is not None or settings.jobs is not None
    return False


def _ensure_writable_cache(directory: Path) -> None:
    """Create the user's cache folder, or if it cannot be written, point to one in `directory`.

    That sets XDG_CACHE_HOME, and MPLCONFIGDIR if it is unset, in this process's environment.
    Snakemake cannot start without a cache folder.
    """
    with suppress(RuntimeError):  # a user may have no home folder
        usual_cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        if make_writable_folder(usual_cache):
            return
    local_cache = directory.resolve() / ".snakemake/cache"
    os.environ["XDG_CACHE_HOME"] = str(local_cache)
    os.environ.setdefault("MPLCONFIGDIR", str(local_cache / "matplotlib"))


def _resolve_shipped_config(argument: str, root: Path) -> str:
    """Return the argument with a path like config/demo.yaml replaced by the shipped file's path.

    The path may stand alone or follow "=". It is left as it is if the working folder has that file.
    """
    flag, equals_sign, path = argument.rpartition("=")
    is_shipped = path.startswith("config/") and (root / path).is_file()
    if is_shipped and not Path(path).exists():
        return f"{flag}{equals_sign}{root / path}"
    return argument


def _insert_first_config_file(arguments: list[str], config_file: Path) -> list[str]:
    """Return Snakemake's arguments with `config_file` before any config files that they name.

    An existing --configfile is extended, since Snakemake heeds only one. Otherwise one is appended.
    """
    for index, argument in enumerate(arguments):
        flag, _, attached_file = argument.partition("=")
        if flag in _CONFIG_FILE_FLAGS:
            extended = [flag, str(config_file)]
            if attached_file:
                extended.append(attached_file)
            return arguments[:index] + extended + arguments[index + 1 :]
    return [*arguments, "--configfile", str(config_file)]
