"""List the files that a path stands for in an archive, and take their checksum."""

import hashlib
from pathlib import Path

from tnb.study.workflow.own_files import files_in


def visible_files(path: Path) -> list[Path]:
    """Return a file itself, or a folder's files without hidden ones and Python's bytecode."""
    files = [file for file in map(Path, files_in(str(path))) if file.is_file()]
    return [file for file in files if not any(map(_is_hidden, file.relative_to(path).parts))]


def files_by_name(path: Path, name: str) -> dict[str, Path]:
    """Return the visible files of a file or folder, by the names that they get under `name`."""
    return {Path(name, file.relative_to(path)).as_posix(): file for file in visible_files(path)}


def checksum(path: Path) -> str:
    """Return the SHA-256 of a file, or for a folder that of its files' checksums and names."""
    if path.is_dir():
        files = files_by_name(path, "")
        listing = "".join(f"{checksum(file)}  {name}\n" for name, file in files.items())
        return hashlib.sha256(listing.encode(errors="surrogateescape")).hexdigest()
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _is_hidden(name: str) -> bool:
    """Return whether a file or folder of this name is hidden, or is Python's cache."""
    return name.startswith(".") or name == "__pycache__"
