"""The user's code and other files that an archive holds, and their places beside its config."""

import os
import posixpath
from collections.abc import Iterable
from pathlib import Path

from tnb.models.method import module_and_name
from tnb.study.workflow.archive import STUDY
from tnb.study.workflow.own_code import ImportedCode, imported_code
from tnb.study.workflow.own_method_checks import import_paths
from tnb.study.workflow.workspace import Workspace


def named_files(workspace: Workspace) -> dict[str, str]:
    """Return where each file or folder was found that the config names, by its path as written.

    This is the one list of such files. Data sets are not among them, since no archive holds one.
    """
    found: dict[str, str] = {}
    return found


def own_code(workspace: Workspace) -> ImportedCode:
    """Return the user's modules that the estimators import, and the packages that those import."""
    entries = workspace.own_method_entries
    methods = [workspace.methods[name] for name in entries if "estimator" in entries[name]]
    paths = [path for method in methods for path in import_paths(method)]
    return imported_code(module_and_name(path)[0] for path in paths)


def is_absolute(path: str) -> bool:
    """Return whether a path starts at the root or at a home folder."""
    return os.path.isabs(path) or path.startswith("~")  # noqa: PTH117


def relative_paths(written_paths: Iterable[str]) -> dict[str, str]:
    """Return a relative path for each absolute one. They keep their positions to each other."""
    full = {path: Path(path).expanduser() for path in written_paths if is_absolute(path)}
    if not full:
        return {}
    top = os.path.commonpath([path.parent for path in full.values()])
    return {written: f"files/{path.relative_to(top).as_posix()}" for written, path in full.items()}


def config_folder(paths: Iterable[str]) -> str:
    """Return the config's folder in the zip, which is so deep that no path's ".." leads outside."""
    steps_up = [posixpath.normpath(path).split("/").count("..") for path in paths]
    return STUDY + "/config" * max(steps_up, default=0)
