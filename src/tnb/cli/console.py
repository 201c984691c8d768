"""Messages and progress. They go to standard error, so standard output holds only the result."""

import logging
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from tnb.core.messages import Message, Option
from tnb.core.wording import printable

QUIET_SECONDS = 3.0
_LOG_SECONDS = 15.0


def say(text: str) -> None:
    print(printable(text).replace("\n", "\\n"), file=sys.stderr, flush=True)


def tell(kind: str, message: Message) -> None:
    say(("" if kind == "status" else f"{kind}: ") + with_flags(message))


def show_log() -> None:
    """The package logs only that it is compiling."""
    log = logging.getLogger("tnb")
    log.setLevel(logging.INFO)
    log.addHandler(_Status())


class _Status(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


def with_flags(message: Message) -> str:
    return message.spelt(Option, _flag)


def _flag(option: Option) -> str:
    name = option.name.replace("_", "-")
    if option.value is None or isinstance(option.value, bool):
        return f"--no-{name}" if option.value is False else f"--{name}"
    return f"--{name} {option.value}"


@contextmanager
def listeners() -> Iterator[dict[str, Any]]:
    """The library's callbacks. They draw a bar on a terminal, and log a line now and then."""
    show: Callable[[int], None]

    def progress(work: str, done: int, total: int | None) -> None:
        nonlocal show
        if done in (0, total):
            stage.close()
        if done == 0:
            show = stage.enter_context((_bar if sys.stderr.isatty() else _log)(work, total))
        elif done != total:
            show(done)

    with ExitStack() as stage:
        yield {"progress": progress, "on_message": tell}


@contextmanager
def _bar(work: str, total: int | None) -> Iterator[Callable[[int], None]]:
    from rich import progress as bars
    from rich.console import Console

    name = bars.TextColumn("{task.description}", markup=False)
    columns = name, bars.BarColumn(), bars.TaskProgressColumn(), bars.TimeElapsedColumn()
    console = Console(stderr=True)
    with bars.Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(printable(work), total=total)
        yield lambda done: bar.update(task, completed=done)


@contextmanager
def _log(work: str, total: int | None) -> Iterator[Callable[[int], None]]:
    done, start, finished = 0, time.monotonic(), threading.Event()

    def show(steps: int) -> None:
        nonlocal done
        done = steps

    def report() -> None:
        wait = QUIET_SECONDS
        while not finished.wait(wait):
            share = f"{done / total:.0%}, " if total else ""
            say(f"{work}... {share}{time.monotonic() - start:.0f} s")
            wait = _LOG_SECONDS

    reporter = threading.Thread(target=report, daemon=True)
    reporter.start()
    try:
        yield show
    finally:
        finished.set()
        reporter.join()
