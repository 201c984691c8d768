"""What the benchmarks share: timing a whole process, the real data, and printing a table."""

import os
import platform
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from importlib.metadata import version
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parents[1]
TNB = [sys.executable, "-m", "tnb"]


class Usage(NamedTuple):
    seconds: float
    cpu_seconds: float  # with those of the processes that it started
    peak_gigabytes: float


def measure(command: Sequence[object], folder: Path | None = None, **variables: str) -> Usage:
    # Python keeps its bytecode unless it is told not to, and so does a user's.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""} | variables
    with tempfile.TemporaryFile("w+") as log:
        start, words = time.perf_counter(), list(map(str, command))
        process = subprocess.Popen(words, stdout=log, stderr=log, cwd=folder, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            log.seek(0)
            sys.exit(f"{words} ended with status {process.returncode}:\n{log.read()[-3000:]}")
    unit = 1 if sys.platform == "darwin" else 1024
    return Usage(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e9)


def apart(work: Callable[..., Any], *arguments: Any) -> Any:
    """A child's peak memory starts at its parent's, so a worker does everything large."""
    with ProcessPoolExecutor(1, get_context("spawn")) as worker:
        return worker.submit(work, *arguments).result()


def fetched(folder: Path) -> Path:
    """The folder, with the study's two data sets in it."""
    from tnb.study.corpora.fetch import fetch_all
    from tnb.study.workflow.config import read_yaml
    from tnb.study.workflow.layout import data_folders

    config = read_yaml(ROOT / "config/config.yaml")
    fetch_all(config["sources"], data_folders(config["mirrors"]), folder, **config["download"])
    return folder


def hardware() -> str:
    listing = Path("/proc/cpuinfo").read_text() if Path("/proc/cpuinfo").exists() else ""
    model = re.search(r"model name\s*: (.*)", listing)
    return (
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores; "
        f"Python {platform.python_version()}, scikit-learn {version('scikit-learn')}"
    )


def print_heading(*names: str) -> None:
    print_row(*names)
    print("|---|" + "--:|" * (len(names) - 1))


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
