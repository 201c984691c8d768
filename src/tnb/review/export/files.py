"""Write a review's results to files.

A file holds nobody's work if the review wrote it and it has not changed since, which the review
knows by the digests that it stores.
"""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tnb.core.atomic import atomic_path
from tnb.io.argument_types import Label
from tnb.io.replacing import check_output, check_replacing
from tnb.io.writers import write_table
from tnb.review.export.tables import results_table
from tnb.review.project import Project
from tnb.review.storage.store import Store


def write_results(
    project: Project, path: Path, *, only: Label | None, escape_formulas: bool, force: bool
) -> None:
    """Write all rows with their labels and guesses to a file, or `only` the rows of one label.

    An input is never replaced. Without `force`, neither is a file that the review did not write or
    that was edited since. The new file's digest is stored in the review.
    """
    store = project.store
    with store.reading() as state:
        check_output(path, store.protected_paths)
        table = results_table(project)
        if only is not None:
            table = table.take(sorted(state.rows_labelled_as(project.resolve_class(only))))
    with _writing_output(store, path, force):
        project.reporter.drain_notes(write_table(table, path, escape_formulas))


def write_text(store: Store, path: Path, text: str, *, force: bool) -> None:
    """Write a text to a file in UTF-8, atomically, and store the file's digest in the review.

    An input is never replaced. Without `force`, neither is a file that the review did not write or
    that was edited since.
    """
    with _writing_output(store, path, force), atomic_path(path) as scratch:
        scratch.write_text(text, encoding="utf-8", errors="backslashreplace")


@contextmanager
def _writing_output(store: Store, path: Path, force: bool) -> Iterator[None]:
    """Refuse a path that may not be replaced, let the block write it, and store its digest."""

    def find_loss(existing: Path) -> str | None:
        """Return why replacing a file may lose work, or None if it is an unedited output."""
        if _digest(existing) in store.output_digests():
            return None
        return f"{existing} was edited, or is not from this review, so it may hold your work."

    check_replacing(path, store.protected_paths, force=force, find_loss=find_loss)
    yield
    store.record_output(_digest(path))


def _digest(path: Path) -> str:
    """Return the SHA-256 digest of a file's bytes."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
