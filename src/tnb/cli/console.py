"""Messages and progress. They go to standard error, so standard output holds only the result."""

import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from tnb.io.table import printable

QUIET_SECONDS = 3.0
_LOG_SECONDS = 15.0


def say(text: str) -> None:
    print(printable(text).replace("\n", "\\n"), file=sys.stderr, flush=True)


def note(text: str) -> None:
    say(f"note: {text}")


def flush_notes(notes: list[str]) -> None:
    """Show the notes, and forget them so that later ones can be shown."""
    for text in notes:
        note(text)
    notes.clear()


def aligned(rows: Iterable[Sequence[str]], right: Sequence[int] = ()) -> list[str]:
    """Lines of a table whose columns line up. `right` names the right-aligned columns."""
    from rich.cells import cell_len

    table = [[" ".join(printable(cell).split("\n")) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]

    def padded(column: int, cell: str) -> str:
        gap = " " * (widths[column] - cell_len(cell))
        return gap + cell if column in right else cell + gap

    return ["  ".join(padded(*entry) for entry in enumerate(row)).rstrip() for row in table]


@contextmanager
def progress(work: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Show that work goes on: a bar on a terminal, and in a log a line now and then.

    Yields a function that takes the number of steps just done.
    """
    with (_bar if sys.stderr.isatty() else _log)(work, total) as advance:
        yield advance


@contextmanager
def _bar(work: str, total: int | None) -> Iterator[Callable[[int], None]]:
    from rich import progress as bars
    from rich.console import Console

    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeElapsedColumn(),
    )
    console = Console(stderr=True)
    with bars.Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(printable(work), total=total)
        yield lambda steps: bar.advance(task, steps)


@contextmanager
def _log(work: str, total: int | None) -> Iterator[Callable[[int], None]]:
    done, start, finished = 0, time.monotonic(), threading.Event()

    def advance(steps: int) -> None:
        nonlocal done
        done += steps

    def report() -> None:
        wait = QUIET_SECONDS
        while not finished.wait(wait):
            share = f"{done / total:.0%}, " if total else ""
            say(f"{work}... {share}{time.monotonic() - start:.0f} s")
            wait = _LOG_SECONDS

    reporter = threading.Thread(target=report, daemon=True)
    reporter.start()
    try:
        yield advance
    finally:
        finished.set()
        reporter.join()
