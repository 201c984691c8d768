"""Where the workflow's own files are, and where data is looked for."""

import os
from collections.abc import Sequence
from pathlib import Path

from tnb.source_hash import PACKAGE, files_hash

_PARTS = ("Snakefile", "config/config.yaml", "workflow", "data/published")


def project_root() -> Path:
    """The folder with the Snakefile: inside the package if installed, else the checkout."""
    shipped = PACKAGE / "project"
    return shipped if (shipped / "Snakefile").is_file() else PACKAGE.parents[1]


def data_folders(mirrors: Sequence[str]) -> list[Path]:
    """In the order of search: data/raw, the config's mirrors, then those in TNB_DATA."""
    extra = filter(None, os.environ.get("TNB_DATA", "").split(os.pathsep))
    return [Path(folder).expanduser() for folder in ("data/raw", *mirrors, *extra)]


def project_hash(root: Path) -> str:
    """A hash of the package and the workflow, the same in a checkout and an install."""
    code = [path for path in PACKAGE.rglob("*.py") if PACKAGE / "project" not in path.parents]
    parts = [path for part in _PARTS for path in (root / part, *(root / part).rglob("*"))]
    files = [path for path in parts if path.is_file() and path.suffix != ".pyc"]
    return files_hash(code, PACKAGE)[:8] + files_hash(files, root)[:8]
