"""Write a file completely or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def atomic_path(target: str | Path) -> Iterator[Path]:
    """Yield a scratch path with the target's suffix; it replaces the target on success."""
    final = Path(target).resolve()
    final.parent.mkdir(parents=True, exist_ok=True)
    scratch = final.with_name(f".partial-{secrets.token_hex(6)}{final.suffix}")
    try:
        with naming_failures(target, scratch):
            yield scratch
            if final.exists():
                shutil.copymode(final, scratch)
            scratch.replace(final)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def naming_failures(name: str | Path, scratch: Path | None = None) -> Iterator[None]:
    """A full disk is reported with no file's name, or with one that the user never chose."""
    try:
        yield
    except OSError as error:
        if error.errno is None or str(error.filename) not in ("None", str(scratch)):
            raise
        raise OSError(error.errno, os.strerror(error.errno), str(name)) from None
