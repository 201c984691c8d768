"""Progress on standard error: a bar on a terminal, and elsewhere a line now and then."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from tnb.core.progress import OnProgress
from tnb.core.wording import printable

SECONDS_BEFORE_FIRST_LINE = 3.0
_SECONDS_BETWEEN_LINES = 15.0

_SetStepsDone = Callable[[int], None]


def print_line(text: str) -> None:
    """Print the text to standard error as one line, with control characters escaped."""
    one_line = printable(text).replace("\n", "\\n")
    print(one_line, file=sys.stderr, flush=True)  # noqa: T201


@contextmanager
def showing_progress() -> Iterator[OnProgress]:
    """Yield a callback `progress(work, done, total)` that shows progress on standard error.

    It draws a bar on a terminal, and elsewhere prints a line now and then. A call with 0 done
    replaces any display by a new one, and a call with `done` equal to `total` closes it.
    """
    current_display = ExitStack()
    set_steps_done: _SetStepsDone

    def on_progress(work: str, done: int, total: int | None) -> None:
        """Start, update or close the display of a piece of work."""
        nonlocal set_steps_done
        if done == 0:
            current_display.close()
            open_display = _progress_bar if sys.stderr.isatty() else _progress_lines
            set_steps_done = current_display.enter_context(open_display(work, total))
        elif done == total:
            current_display.close()
        else:
            set_steps_done(done)

    with current_display:
        yield on_progress


@contextmanager
def _progress_bar(work: str, total: int | None) -> Iterator[_SetStepsDone]:
    """Draw a bar while the block runs, and yield the function that sets its steps done."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    bar = Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    with bar:
        task = bar.add_task(printable(work), total=total)
        yield lambda done: bar.update(task, completed=done)


@contextmanager
def _progress_lines(work: str, total: int | None) -> Iterator[_SetStepsDone]:
    """Print progress now and then during the block, and yield a function to set the steps done.

    Work that ends within `SECONDS_BEFORE_FIRST_LINE` prints nothing.
    """
    steps_done = 0
    started_at = time.monotonic()
    finished = threading.Event()

    def set_steps_done(done: int) -> None:
        """Keep the number of steps done, for the next line."""
        nonlocal steps_done
        steps_done = done

    def print_until_finished() -> None:
        """Print the share done and the time taken at intervals, until the block ends."""
        seconds_to_wait = SECONDS_BEFORE_FIRST_LINE
        while not finished.wait(seconds_to_wait):
            share = f"{steps_done / total:.0%}, " if total else ""
            elapsed = time.monotonic() - started_at
            print_line(f"{work}... {share}{elapsed:.0f} s")
            seconds_to_wait = _SECONDS_BETWEEN_LINES

    printer = threading.Thread(target=print_until_finished, daemon=True)
    printer.start()
    try:
        yield set_steps_done
    finally:
        finished.set()
        printer.join()
