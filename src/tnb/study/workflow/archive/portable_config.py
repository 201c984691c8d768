"""The config as it ran, without what ties it to this machine."""

import os
import re
from collections.abc import Collection, Iterator, Mapping
from copy import deepcopy
from pathlib import Path, PurePosixPath
from typing import cast

import yaml

from tnb.core.errors import InputError
from tnb.study import FILE_KEYS
from tnb.study.workflow.archive.user_files import is_absolute, is_installed_program
from tnb.study.workflow.config_types import Config, DataSetConfig

OUTPUT = "rebuilt"
# A path from the root or a home folder that has two parts or more, and is not in a web address.
_ABSOLUTE_PATH = re.compile(r"(?<![\w./:}])(?:~[\w-]*|/[^\s'\"/]+)(?:/[^\s'\"/]+)+")
_QUOTED_PATH = re.compile(r"(?<=['\"])~?/[^'\"/]+/[^'\"]+(?=['\"])")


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
    return cast(Config, _without_absolute_paths(portable, moved, place=""))


def data_set_entries(config: Config) -> dict[str, DataSetConfig]:
    """Return the entries of all the config's corpora, tables and collections, by name."""
    collections = config.get("reviews", {}).get("collections", {})
    return {**collections, **config["tables"], **config["corpora"]}


def has_absolute_paths(value: object) -> bool:
    """Return whether any text in a config, or in a part of one, holds an absolute path."""
    return any(_ABSOLUTE_PATH.search(text) for text in _texts(value))


def as_yaml(config: Config) -> str:
    """Return a config as the text of a YAML file. Its order is kept, since that of axes counts."""
    return yaml.safe_dump(config, sort_keys=False, allow_unicode=True, default_flow_style=None)


def _data_path(name: str, key: str, written: str) -> str:
    """Return a data set's path if it leads down from the config's folder, or else one that does."""
    path = PurePosixPath(written)
    if is_absolute(written) or ".." in path.parts or path.parts[:1] in ((), (OUTPUT,)):
        return f"data/{name}.{key}/{Path(written).resolve().name}"
    return written


def _without_absolute_paths(value: object, moved: Mapping[str, str], place: str) -> object:
    """Return a copy of a config's value with each text made portable. `place` is its dotted key."""
    if isinstance(value, Mapping):
        return {
            key: _without_absolute_paths(part, moved, f"{place}.{key}".lstrip("."))
            for key, part in value.items()
        }
    if isinstance(value, list):
        return [_without_absolute_paths(part, moved, place) for part in value]
    return _portable_text(value, moved, place) if isinstance(value, str) else value


def _portable_text(text: str, moved: Mapping[str, str], place: str) -> str:
    """Return a text with moved files under their new paths, and installed programs by their names.

    Any other path of this machine raises InputError, since a rebuild would lack its file.
    """

    def portable_path(path: str) -> str:
        """Return what stands for an absolute path, which is itself if this machine lacks it."""
        if path in moved:
            return moved[path]
        if not _exists(path):
            return path
        if is_installed_program(path):
            return Path(path).name
        raise InputError(
            f"{place}: {path} is a path of this machine, which an archive cannot hold. Name it "
            "from the config file's folder, and list a file that a method reads under its `files`."
        )

    # A whole text, or a part in quotes, may be a path with spaces.
    if _ABSOLUTE_PATH.match(text) and _exists(text):
        return portable_path(text.rstrip("/"))
    text = _QUOTED_PATH.sub(lambda found: portable_path(found[0]), text)
    return _ABSOLUTE_PATH.sub(lambda found: portable_path(found[0]), text)


def _exists(path: str) -> bool:
    """Return whether a file exists. Unlike Path's test, this takes any text without an error."""
    return os.path.exists(os.path.expanduser(path))  # noqa: PTH110, PTH111


def _texts(value: object) -> Iterator[str]:
    """Yield every string among the values of nested dictionaries and lists."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping | list):
        for part in value.values() if isinstance(value, Mapping) else value:
            yield from _texts(part)
