"""What every job does around its work: log, keep to its threads, and fail without a traceback."""

import json
import os
import resource
import sys
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import TextIO, cast

from tnb.core.errors import InputError
from tnb.core.garbage import collect_garbage_seldom
from tnb.core.messages import Message, Option
from tnb.core.permissions import Access
from tnb.study.experiments.programs import ProgramError
from tnb.study.workflow.script_types import Snakemake

# What the line of a log begins with on which a job says why it refused its input.
REFUSAL_PREFIX = "Error: "
_INTERRUPTED = 130  # the exit status that shells give after Ctrl-C
_THREADED_LIBRARIES = ("OMP", "OPENBLAS", "MKL", "NUMBA")
# The unit in which the system gives a process's peak memory.
_MEMORY_UNITS_PER_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10


@contextmanager
def job(snakemake: Snakemake[object, object]) -> Iterator[None]:
    """Run the `with` block of a workflow script, with stdout and stderr sent to the job's log.

    On success, the CPU time and peak memory are logged. An InputError or OSError is logged in plain
    words, and the process exits with status 1. Any other error is logged and raised.

    For the rest of the process, garbage is collected seldom and numerical libraries get one thread.
    Import them inside the block, since they read that limit on import. No new file is more
    open than the job's inputs, so all that is made from a private corpus stays private.
    """
    # Sums in BLAS depend on its thread count. Jobs spread whole trials over threads instead.
    for library in _THREADED_LIBRARIES:
        os.environ[f"{library}_NUM_THREADS"] = "1"
    collect_garbage_seldom()
    input_files = cast("Iterable[str]", snakemake.input)  # besides the names that a script declares
    _limit_new_files(Access.of(map(Path, input_files)), Path(snakemake.log[0]).parent)
    with Path(snakemake.log[0]).open("w", encoding="utf-8") as log:
        try:
            with redirect_stdout(log), redirect_stderr(log):
                yield
            log.write(f"{_resource_usage()}\n")
        except (InputError, OSError) as error:
            _log_refusal(error, log)
            sys.exit(1)
        except KeyboardInterrupt:
            sys.exit(_INTERRUPTED)
        except Exception:
            traceback.print_exc(file=log)
            raise


def with_config_spelling(message: str) -> str:
    """Return the message with the options that it mentions spelt as keys of the config."""
    return Message(message).respell_mentions(Option, _spell_option)


def _limit_new_files(access: Access, folder: Path) -> None:
    """Add to the process's umask what `access` forbids to a new file in the folder."""
    allowed = access.mode_in(folder)
    # Whoever may read the files may also enter a new folder.
    allowed |= (allowed & 0o444) >> 2
    usual_mask = os.umask(0o077)  # it can only be read by setting it
    os.umask(usual_mask | 0o777 & ~allowed)


def _spell_option(option: Option) -> str:
    """Return an option as it is written in YAML, such as `header: false`, in backquotes."""
    if option.value is None:
        return f"`{option.name}`"
    return f"`{option.name}: {json.dumps(option.value)}`"


def _log_refusal(error: InputError | OSError, log: TextIO) -> None:
    """Write the error to the log as "Error: ...", with any options spelt as keys of the config.

    If another exception caused an InputError, as in a user's own code, its traceback comes first.
    """
    message = with_config_spelling(getattr(error, "message", str(error)))
    if isinstance(error.__cause__, ProgramError):
        message += f"\nAll that the program printed is in {Path(log.name).resolve()}"
    elif isinstance(error, InputError) and error.__cause__:
        traceback.print_exception(error.__cause__, file=log)
        message += f"\nThe traceback is in {Path(log.name).resolve()}"
    log.write(f"{REFUSAL_PREFIX}{message}\n")


def _resource_usage() -> str:
    """Return a line with the job's CPU time and peak memory, for setting a cluster's limits."""
    usage = resource.getrusage(resource.RUSAGE_SELF)
    seconds = usage.ru_utime + usage.ru_stime
    megabytes = usage.ru_maxrss / _MEMORY_UNITS_PER_MEGABYTE
    return f"cpu_seconds={seconds:.2f} peak_mb={megabytes:.0f}"
