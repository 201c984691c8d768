"""The config as it ran, without what ties it to this machine."""

from collections.abc import Collection, Mapping
from copy import deepcopy
from functools import partial
from pathlib import Path, PurePosixPath

import yaml

from tnb.core.errors import InputError
from tnb.study import FILE_KEYS
from tnb.study.workflow.archive.user_files import is_absolute, is_installed_program
from tnb.study.workflow.config_types import Config, DataSetConfig
from tnb.study.workflow.machine_paths import with_paths_replaced

OUTPUT = "rebuilt"


def portable_config(config: Config, data_sets: Collection[str], moved: Mapping[str, str]) -> Config:
    """Return a copy of the config that runs elsewhere, or raise InputError if none would.

    It has no mirrors, and writes to OUTPUT. Local data sets are disabled unless they are among
    `data_sets`. `moved` has the new path of each of the user's files that had an absolute one.
    """
    portable = deepcopy(config)
    portable["mirrors"] = []
    portable["output"] = OUTPUT
    for name, entry in data_set_entries(portable).items():
        for key in FILE_KEYS:
            path = entry.get(key)
            if isinstance(path, str):
                entry[key] = _data_path(name, key, path)
                if name not in data_sets:
                    entry["enabled"] = False
    return with_paths_replaced(portable, partial(_portable_path, moved=moved))


def data_set_entries(config: Config) -> dict[str, DataSetConfig]:
    """Return the entries of all the config's corpora, tables and collections, by name."""
    collections = config.get("reviews", {}).get("collections", {})
    return {**collections, **config["tables"], **config["corpora"]}


def as_yaml(config: Config) -> str:
    """Return a config as the text of a YAML file. Its order is kept, since that of axes counts."""
    return yaml.safe_dump(config, sort_keys=False, allow_unicode=True, default_flow_style=None)


def _data_path(name: str, key: str, written: str) -> str:
    """Return a data set's path if it leads down from the config's folder, or else one that does."""
    path = PurePosixPath(written)
    if is_absolute(written) or ".." in path.parts or path.parts[:1] in ((), (OUTPUT,)):
        return f"data/{name}.{key}/{Path(written).resolve().name}"
    return written


def _portable_path(path: str, place: str, moved: Mapping[str, str]) -> str:
    """Return a moved file's new path or an installed program's name, or else raise InputError."""
    # The tables of a rebuild must show the same parameters as the archived ones.
    if {"parameters", "tune"}.isdisjoint(place.split(".")[2:]):
        if path in moved:
            return moved[path]
        if is_installed_program(path):
            return Path(path).name
    raise InputError(
        f"{place}: {path} is a path of this machine, which an archive cannot hold. Name it from "
        "the config file's folder, and list a file that a method reads under its `files`."
    )
