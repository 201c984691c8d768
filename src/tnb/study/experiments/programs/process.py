"""Run another program to its end, and copy what it prints to the job's log."""

import shlex
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from tempfile import TemporaryFile
from textwrap import indent
from typing import NamedTuple

from tnb.study.experiments.programs import ProgramError

_LINES_QUOTED = 10
_MOST_CHARACTERS_QUOTED = 2000
# Sets a program's lines apart from the log's own, among which "Error: " has a meaning.
_MARGIN = "  | "


class Printed(NamedTuple):
    """What a program wrote to its standard output and standard error."""

    stdout: str
    stderr: str

    def last_words(self) -> str:
        """Return a sentence that quotes the end of stderr, or else of stdout, or "" for silence."""
        text = self.stderr.strip() or self.stdout.strip()
        lines = text[-_MOST_CHARACTERS_QUOTED:].splitlines()[-_LINES_QUOTED:]
        return " Its last output was:\n" + indent("\n".join(lines), _MARGIN) if lines else ""


def run_process(
    arguments: Sequence[str], folder: str, variables: Mapping[str, str] | None = None
) -> Printed:
    """Run a program in a folder, with no shell and no input, and return and log what it printed.

    `variables` replace those of this process's environment. ProgramError is raised if the program
    cannot start, or ends with any status but 0.
    """
    # With pipes, a server that the program leaves running would keep us waiting.
    with TemporaryFile() as stdout, TemporaryFile() as stderr:
        try:
            status = subprocess.call(
                arguments,
                cwd=folder,
                env=variables,
                stdin=subprocess.DEVNULL,
                stdout=stdout,
                stderr=stderr,
            )
        except OSError as error:
            raise ProgramError(f"{arguments[0]} cannot be started: {error.strerror}.") from None
        stdout.seek(0)
        stderr.seek(0)
        printed = Printed(
            stdout=stdout.read().decode(errors="replace"),
            stderr=stderr.read().decode(errors="replace"),
        )
    lines = [f"$ {shlex.join(arguments)}", *printed.stdout.splitlines()]
    lines += printed.stderr.splitlines()
    sys.stdout.write(indent("\n".join(lines), _MARGIN) + "\n")
    sys.stdout.flush()
    if status != 0:
        raise ProgramError(f"{arguments[0]} {_describe_status(status)}.{printed.last_words()}")
    return printed


def _describe_status(status: int) -> str:
    """Return how a process ended, given its exit status or the negative number of a signal."""
    if status < 0:
        return f"was ended by signal {-status} ({signal.strsignal(-status)})"
    return f"ended with status {status}"
