"""`tnb reproduce`: run the study in any directory."""

import os
import sys
import tempfile
from contextlib import redirect_stderr, redirect_stdout, suppress
from io import StringIO
from pathlib import Path

import typer

from tnb.core.errors import InputError


def reproduce(
    context: typer.Context,
    directory: Path = typer.Argument(help="Where the data and the report go."),
    demo: bool = typer.Option(False, "--demo", help="Run offline on synthetic data."),
) -> None:
    """Run the whole study in DIRECTORY. Further arguments go to Snakemake."""
    from tnb.study.workflow.layout import project_root

    if str(directory).startswith("-"):
        raise InputError(f"Name the directory before Snakemake's options, such as {directory}.")
    root = project_root()
    directory.mkdir(parents=True, exist_ok=True)
    _keep_caches_writable(directory)
    options = [
        *("--snakefile", str(root / "Snakefile")),
        *("--directory", str(directory.resolve())),
        *_with_config_files(context.args, root, demo),
    ]
    cores = [] if _limits_cores(options) else ["--cores", "all"]
    # Becoming Snakemake leaves signals and the exit status to it.
    os.execv(sys.executable, [sys.executable, "-m", "snakemake", *cores, *options])


def _limits_cores(options: list[str]) -> bool:
    """Whether the options or a profile do. Locally, Snakemake takes `jobs` for `cores`."""
    from snakemake.cli import parse_args

    # Whatever Snakemake has to say about the options, it says again when it runs.
    with suppress(Exception, SystemExit), redirect_stdout(StringIO()), redirect_stderr(StringIO()):
        settings = parse_args(options)[1]
        return settings.cores is not None or settings.jobs is not None
    return False


def _keep_caches_writable(directory: Path) -> None:
    """Snakemake cannot start without a cache folder, and a home may be read-only."""
    try:
        cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        cache.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=cache).close()
    except (OSError, RuntimeError):
        local = directory.resolve() / ".snakemake/cache"
        os.environ["XDG_CACHE_HOME"] = str(local)
        os.environ.setdefault("MPLCONFIGDIR", str(local / "matplotlib"))


def _with_config_files(options: list[str], root: Path, demo: bool) -> list[str]:
    """Let `config/demo.yaml` and the like name the shipped files, from any directory."""

    def located(option: str) -> str:
        flag, equals, value = option.rpartition("=")
        shipped = value.startswith("config/") and (root / value).is_file()
        return f"{flag}{equals}{root / value}" if shipped and not Path(value).exists() else option

    options = [located(option) for option in options]
    if not demo:
        return options
    demo_file = str(root / "config/demo.yaml")
    for index, option in enumerate(options):
        flag, _, value = option.partition("=")
        if flag in ("--configfile", "--configfiles"):
            merged = [flag, demo_file, *filter(None, [value])]
            return [*options[:index], *merged, *options[index + 1 :]]
    return [*options, "--configfile", demo_file]
