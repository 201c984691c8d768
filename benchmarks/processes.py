"""Measure the time and peak memory of a whole process."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple, ParamSpec, TypeVar

ROOT = Path(__file__).resolve().parents[1]
TNB = [sys.executable, "-m", "tnb"]
# The unit in which the system reports peak memory.
_BYTES_PER_RSS_UNIT = 1 if sys.platform == "darwin" else 1024
_LOG_CHARACTERS_SHOWN = 3000

Command = Sequence[str | Path]
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Usage(NamedTuple):
    """What a process took."""

    seconds: float
    cpu_seconds: float  # with those of the processes that it started
    peak_gigabytes: float


def measure(
    command: Command, folder: Path | None = None, variables: Mapping[str, str] | None = None
) -> Usage:
    """Run a command, and return what it took. If it fails, exit with the end of its output.

    It runs in `folder`, with `variables` added to the environment.
    """
    # Python keeps its bytecode unless it is told not to, and so does a user's.
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", **(variables or {})}
    words = [str(word) for word in command]
    with tempfile.TemporaryFile("w+") as log:
        start = time.perf_counter()
        process = subprocess.Popen(words, stdout=log, stderr=log, cwd=folder, env=environment)
        _, status, resources = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            log.seek(0)
            output = log.read()[-_LOG_CHARACTERS_SHOWN:]
            sys.exit(f"{words} ended with status {process.returncode}:\n{output}")
    return Usage(
        seconds=seconds,
        cpu_seconds=resources.ru_utime + resources.ru_stime,
        peak_gigabytes=resources.ru_maxrss * _BYTES_PER_RSS_UNIT / 1e9,
    )


def call_in_worker(
    function: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Result:
    """Call a function in a new process, and return its result.

    A child's peak memory starts at its parent's, so a script that measures it must stay small,
    and leave everything large to a worker.
    """
    with ProcessPoolExecutor(max_workers=1, mp_context=get_context("spawn")) as worker:
        return worker.submit(function, *args, **kwargs).result()
