"""Where the workflow's own files are, and where data is looked for."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from tnb.core.errors import InputError
from tnb.core.source_hash import PACKAGE, files_hash, source_hash

# The files and folders outside the package that decide what a run gives.
_WORKFLOW_PARTS = ("Snakefile", "config/config.yaml", "workflow", "data/published")
_DIGITS_PER_HALF = 8  # of the project's hash
# The study's modules that only the jobs of simulated reviews run.
_REVIEW_MODULES = ("tnb.study.experiments.reviews", "tnb.study.corpora.screening")


def project_root() -> Path:
    """Return the folder with the Snakefile: inside the package if installed, else the checkout."""
    installed_copy = PACKAGE / "project"
    return installed_copy if (installed_copy / "Snakefile").is_file() else PACKAGE.parents[1]


def from_working_directory(path: Path) -> Path:
    """Return a path relative to the working directory.

    Snakemake repeats a job whose paths have changed. This one survives a new name for the study's
    folder, or for a folder that holds both.
    """
    return Path(os.path.relpath(path.resolve()))


def project_path(root: Path, path: str) -> Path:
    """Return the path by which jobs know a file of the project, whose Snakefile is in `root`.

    It is relative if the study runs within that folder, and so moves with it.
    """
    if Path.cwd().is_relative_to(root):
        return from_working_directory(root) / path
    return root / path


def data_folders(mirrors: Sequence[str]) -> list[Path]:
    """Return the folders to search for data: data/raw, the mirrors, then those in TNB_DATA."""
    from_environment = filter(None, os.environ.get("TNB_DATA", "").split(os.pathsep))
    return [Path(folder).expanduser() for folder in ("data/raw", *mirrors, *from_environment)]


def study_modules(with_reviews: bool) -> list[str]:
    """Return the dotted names of the modules of tnb.study, with or without those for reviews."""
    names = []
    for path in (PACKAGE / "study").rglob("*.py"):
        parts = path.relative_to(PACKAGE).with_suffix("").parts
        names.append(".".join(["tnb", *parts]).removesuffix(".__init__"))
    return [name for name in names if with_reviews or not name.startswith(_REVIEW_MODULES)]


def project_hash(root: Path, modules: Iterable[str]) -> str:
    """Return 16 digits: a hash of modules of tnb and their imports, then one of the workflow.

    The workflow is the Snakefile, config/config.yaml, workflow/ and data/published under `root`.
    The result is the same in a checkout and in an install.
    """
    paths: list[Path] = []
    for part in _WORKFLOW_PARTS:
        paths += [root / part, *(root / part).rglob("*")]
    workflow_files = [path for path in paths if path.is_file() and path.suffix != ".pyc"]
    workflow_hash = files_hash(workflow_files, root)
    return source_hash(*modules)[:_DIGITS_PER_HALF] + workflow_hash[:_DIGITS_PER_HALF]


def package_hash(package: Path) -> str:
    """Return a hash of the Python files in a folder that holds the package tnb.

    Its subfolder `project`, where an install keeps the workflow, is left out.
    """
    workflow_copy = package / "project"
    code_files = [path for path in package.rglob("*.py") if workflow_copy not in path.parents]
    return files_hash(code_files, package)


def check_code_belongs_to(root: Path) -> None:
    """Raise InputError if the imported tnb's code differs from that in the checkout at `root`.

    Jobs import the same tnb as Snakemake does, so they would run the other version's code. A `root`
    without src/tnb is accepted.
    """
    checked_out = root / "src/tnb"
    if not checked_out.is_dir() or checked_out == PACKAGE:
        return
    if package_hash(checked_out) != package_hash(PACKAGE):
        raise InputError(
            f"The tnb installed in {PACKAGE} differs from this workflow's. "
            f"Use {root / 'run'}, or install {root} with pip."
        )
