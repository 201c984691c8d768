"""The `tnb` command. Each subcommand imports what it needs when it runs, so help is instant."""

import io
import os
import signal
import sys
import warnings
from collections.abc import Sequence
from typing import Any, NoReturn

import typer

from tnb import __version__
from tnb.cli import console
from tnb.cli.classify import classify
from tnb.cli.compare import compare
from tnb.cli.evaluate import evaluate
from tnb.cli.reproduce import reproduce
from tnb.cli.review import review
from tnb.cli.simulate import simulate
from tnb.core.errors import InputError, system_problem
from tnb.core.garbage import collect_garbage_seldom
from tnb.core.messages import Message
from tnb.io.limits import IN_PARTS

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
app.command()(classify)
app.command()(evaluate)
app.command()(review)
app.command()(simulate)
app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})(reproduce)
app.command()(compare)


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"tnb {__version__}")
        raise typer.Exit


_VERSION = typer.Option(False, "--version", callback=_show_version, help="Show the version.")


@app.callback()
def _root(version: bool = _VERSION) -> None:
    """Review documents, classify them from a few labels, or reproduce the study."""


def main() -> NoReturn:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    # Unwinding, unlike dying, removes a half-written scratch file.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    collect_garbage_seldom()
    console.show_log()
    status = run(sys.argv[1:])
    try:
        sys.stdout.flush()
    except OSError:  # Python would flush again on exit, and print a traceback
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = status or 1
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    """Run a command line and return its exit status. A mistake costs one line, not a traceback."""
    command = typer.main.get_command(app)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = _show_warning
            with command.make_context("tnb", list(arguments) or ["--help"]) as context:
                command.invoke(context)
    except typer.Exit as stop:
        return stop.exit_code
    except InputError as error:
        return _fail(error.message)
    except KeyboardInterrupt:
        return _fail("interrupted. No file was left half-written.", 130)
    except BrokenPipeError:
        return _fail("the output was closed before its end.", 141)
    except OSError as error:
        return _fail(system_problem(error))
    except MemoryError:
        return _fail(Message("out of memory. ", IN_PARTS))
    except Exception as error:
        # Usage errors come from click or from typer's copy of it, depending on the version.
        if not hasattr(error, "format_message"):
            raise
        path = getattr(getattr(error, "ctx", None), "command_path", "tnb")
        return _fail(f"{error.format_message().rstrip('.')} (see `{path} --help`).", 2)
    return 0


def _fail(message: str, status: int = 1) -> int:
    console.tell("error", Message(message))
    return status


def _show_warning(message: Warning | str, *details: Any, **more: Any) -> None:
    console.tell("note", Message(" ".join(str(message).split())))
