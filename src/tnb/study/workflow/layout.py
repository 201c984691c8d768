"""Where the workflow's own files are, and where data is looked for."""

import os
from collections.abc import Sequence
from pathlib import Path

from tnb.core.errors import InputError
from tnb.core.source_hash import PACKAGE, files_hash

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
    parts = [path for part in _PARTS for path in (root / part, *(root / part).rglob("*"))]
    files = [path for path in parts if path.is_file() and path.suffix != ".pyc"]
    return code_hash(PACKAGE)[:8] + files_hash(files, root)[:8]


def check_code_belongs_to(root: Path) -> None:
    """Jobs import the same `tnb` as Snakemake, so a checkout must not find another version."""
    own = root / "src/tnb"
    if own.is_dir() and own != PACKAGE and code_hash(own) != code_hash(PACKAGE):
        raise InputError(
            f"The tnb installed in {PACKAGE} differs from this workflow's. "
            f"Use {root / 'run'}, or install {root} with pip."
        )


def code_hash(package: Path) -> str:
    code = [path for path in package.rglob("*.py") if package / "project" not in path.parents]
    return files_hash(code, package)
