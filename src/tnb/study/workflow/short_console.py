"""Show a local run as its progress, and leave Snakemake's account of every job to its log."""

import atexit
import logging
from collections.abc import Callable
from contextlib import ExitStack

from tnb.core.progress import OnProgress
from tnb.core.progress_display import print_line, showing_progress
from tnb.core.wording import plural

_LOGGER = "snakemake.logging"
_CONSOLE_HANDLER = "DefaultStreamHandler"
# The events with which Snakemake describes the machine, before it starts any job.
_OPENING_EVENTS = ("workflow_started", "resources_info")
_OPENING_LINES = ("Using shell", "Conda environments: ignored", "Assuming unrestricted", "host: ")
# These say where the log is, and why the run goes on for a while after a signal.
_KEPT_LINES = ("Complete log", "Will exit after")
_AFTER_CTRL_C = "Terminating processes on user request"


class ShortConsole(logging.Filter):
    """A filter of Snakemake's messages for the console, which shows progress in their place.

    Warnings pass. So do errors, unless a job has given its own reason for failing, or the user has
    interrupted the run.

    Parameters
    ----------
    is_wanted : callable
        Returns whether to filter at all. Snakemake knows where jobs run only after the Snakefile.
    a_job_refused : callable
        Returns whether a job has logged why it refused its input.
    """

    def __init__(self, is_wanted: Callable[[], bool], a_job_refused: Callable[[], bool]) -> None:
        super().__init__()
        self._is_wanted = is_wanted
        self._a_job_refused = a_job_refused
        self._display = ExitStack()
        self._on_progress: OnProgress | None = None
        self._is_interrupted = False

    def install(self) -> None:
        """Filter Snakemake's own handler for the console. Its log and any plugin get everything."""
        for handler in logging.getLogger(_LOGGER).handlers:
            if handler.name == _CONSOLE_HANDLER:
                handler.addFilter(self)
        atexit.register(self._display.close)  # or a crash would leave the terminal's cursor hidden

    def filter(self, record: logging.LogRecord) -> bool:
        """Return whether the console shows one of Snakemake's messages, and note any progress."""
        if not self._is_wanted():
            return True
        message = str(record.msg)
        if message.startswith(_AFTER_CTRL_C):
            self._is_interrupted = True
            self._display.close()
            print_line("Interrupted. Run the same command again to continue.")
        if record.levelno >= logging.ERROR:
            self._display.close()
            return not (self._is_interrupted or self._a_job_refused())
        if record.levelno > logging.INFO or message.startswith(_KEPT_LINES):
            return True

        fields = vars(record)
        if "stats" in fields:
            self._on_progress = self._display.enter_context(showing_progress())
            self._show(jobs_done=0, n_jobs=fields["stats"]["total"])
        elif fields.get("event") == "progress":
            self._show(jobs_done=fields["done"], n_jobs=fields["total"])
        if self._on_progress is not None:
            return False
        # No job has started, so this may be the answer to an option such as --unlock.
        return not (fields.get("event") in _OPENING_EVENTS or message.startswith(_OPENING_LINES))

    def _show(self, jobs_done: int, n_jobs: int) -> None:
        """Show how many of the jobs are done."""
        if self._on_progress is not None:
            self._on_progress(f"Running {plural(n_jobs, 'job')}", jobs_done, n_jobs)
