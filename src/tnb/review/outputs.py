"""A review replaces a file only if it wrote that file itself, and nobody has changed it since."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tnb.core.errors import InputError
from tnb.review.journal import Journal
from tnb.review.store import transaction
from tnb.toolkit.overwriting import FORCE


@contextmanager
def replacing(journal: Journal, path: Path, force: bool) -> Iterator[None]:
    """The block writes the file."""
    if not force and path.exists() and path.stat().st_size:
        with transaction(journal.path) as file:
            written = list(file.read("outputs"))
        if [_digest(path)] not in written:
            problem = f"{path} was edited, or is not from this review, so it may hold your work. "
            raise InputError(problem, FORCE)
    yield
    # A review that cannot be written to can still be exported.
    with suppress(OSError), journal.writing() as file:
        file.append("outputs", [[_digest(path)]])


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
