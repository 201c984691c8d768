"""Give a file a second name."""

import shutil
from pathlib import Path


def link_or_copy(source: Path, target: Path) -> None:
    """Make a hard link, which takes no room, or a copy on a disk that has no such links."""
    try:
        target.hardlink_to(source)
    except OSError:
        shutil.copy(source, target)
