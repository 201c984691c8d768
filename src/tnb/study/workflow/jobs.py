"""What every job does around its work: log, keep to its threads, and fail without a traceback."""

import csv
import json
import os
import re
import resource
import shlex
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from importlib import import_module
from pathlib import Path
from typing import Any, cast

from tnb.core.errors import InputError
from tnb.core.garbage import collect_garbage_seldom
from tnb.core.messages import Message, Option
from tnb.core.wording import plural

_REFUSAL = "Error: "


@contextmanager
def job(snakemake: Any) -> Iterator[None]:
    """Wrap a script's imports and its work, in that order."""
    # Sums in BLAS depend on its thread count. Jobs spread whole trials over threads instead.
    for library in ("OMP", "OPENBLAS", "MKL", "NUMBA"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    collect_garbage_seldom()
    with Path(snakemake.log[0]).open("w", encoding="utf-8") as log:
        try:
            with redirect_stdout(log), redirect_stderr(log):
                yield
            log.write(f"{_usage()}\n")
        except (InputError, OSError) as error:
            message = as_config(getattr(error, "message", error))
            if isinstance(error, InputError) and error.__cause__:  # in a user's own code
                traceback.print_exception(error.__cause__, file=log)
                message += f"\nThe traceback is in {Path(log.name).resolve()}"
            log.write(f"{_REFUSAL}{message}\n")
            sys.exit(1)
        except Exception:
            traceback.print_exc(file=log)
            raise


@contextmanager
def plain_refusal() -> Iterator[None]:
    """Stop before any job starts, without the traceback that Snakemake would print."""
    try:
        yield
    except InputError as error:
        print(error, file=sys.stderr)  # noqa: T201
        sys.exit(2)


def make_interpreter_safe_for_the_shell() -> None:
    """Snakemake puts `sys.executable` in its commands unquoted, so a space there fails every job.

    A bare name found through PATH works whether or not a later Snakemake quotes it.
    """
    if shlex.quote(sys.executable) != sys.executable:
        python = Path(sys.executable)
        os.environ["PATH"] = os.pathsep.join([str(python.parent), *os.get_exec_path()])
        sys.executable = python.name


def as_config(message: Any) -> str:
    """The message, with its options spelt as the config spells them."""

    def key(option: Option) -> str:
        value = "" if option.value is None else f": {json.dumps(option.value)}"
        return f"`{option.name}{value}`"

    return Message(message).spelt(Option, key)


def import_seaborn_quickly() -> None:
    """Half of its import goes on SciPy, which it can do without, and which no figure needs."""
    modules = cast(dict[str, Any], sys.modules)
    if "scipy" not in modules:
        modules["scipy"] = None
        try:
            import_module("seaborn")
        finally:
            del modules["scipy"]


def _usage() -> str:
    """What the job cost, for setting a cluster's limits."""
    used = resource.getrusage(resource.RUSAGE_SELF)
    megabytes = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return f"cpu_seconds={used.ru_utime + used.ru_stime:.2f} peak_mb={megabytes:.0f}"


def refusals(logs: Path, since: float) -> list[str]:
    """The messages of the jobs that refused their input in this run."""
    found = (text.partition(f"\n{_REFUSAL}")[2].strip() for text in _logged(logs, since))
    return [f"{_REFUSAL}{message}" for message in dict.fromkeys(found) if message]


def font_warnings(logs: Path, since: float) -> list[str]:
    """What this run's figures and reports could not show. Nobody reads a good job's log."""
    found = dict.fromkeys(re.findall("FontWarning: (.*)", "".join(_logged(logs, since))))
    then = "Then add `--forcerun draw_figures compile_report`."
    return [f"Warning: {message} {then}" for message in found]


def skipped_warnings(tables: Path) -> Iterator[str]:
    """A run also succeeds if its data could fill no setting at all."""
    for path in tables.glob("*skipped.csv"):
        with path.open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file))
        if rows:
            first = "{corpus}, {experiment}, {reason}".format_map(rows[0])
            yield f"Warning: {plural(len(rows), 'case')} skipped ({first}). See {path.resolve()}"


def _logged(logs: Path, since: float) -> Iterator[str]:
    for path in sorted(logs.rglob("*.log")):
        if path.stat().st_mtime >= since:
            yield f"\n{path.read_text(encoding='utf-8')}"
