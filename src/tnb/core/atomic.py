"""Write a file completely or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def atomic_path(target: str | Path) -> Iterator[Path]:
    """Yield a scratch path to write to, which replaces the target if the block succeeds.

    The scratch file lies beside the target and has its suffix. Missing folders are made, and a
    target that exists keeps its permissions. After a failure the target is as it was.
    """
    destination = Path(target).resolve()
    destination.parent.mkdir(parents=True, exist_ok=True)
    scratch = destination.with_name(f".partial-{secrets.token_hex(6)}{destination.suffix}")
    try:
        with name_file_in_errors(target, scratch):
            yield scratch
            if destination.exists():
                shutil.copymode(destination, scratch)
            scratch.replace(destination)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def name_file_in_errors(name: str | Path, scratch: Path | None = None) -> Iterator[None]:
    """Re-raise an OSError from the block with `name` as its file name.

    An error that names a file other than `scratch`, or has no error number, passes unchanged. The
    system reports a full disk with no file's name, or with one that the user never chose.
    """
    try:
        yield
    except OSError as error:
        names_another_file = error.filename is not None and str(error.filename) != str(scratch)
        if error.errno is None or names_another_file:
            raise
        raise OSError(error.errno, os.strerror(error.errno), str(name)) from None
