"""Find and replace the absolute paths in a config's values, which are not for others to read."""

import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar, cast

Value = TypeVar("Value")
# Given a path and the dotted key of the value that holds it, it returns what to put in its place.
Replacement = Callable[[str, str], str]

# A path from the root or a home folder that has two parts or more, and is not in a web address.
ABSOLUTE_PATH = re.compile(r"(?<![\w./:}])(?:~[\w-]*|/[^\s'\"/]+)(?:/[^\s'\"/]+)+")
_QUOTED_PATH = re.compile(r"(?<=['\"])~?/[^'\"/]+/[^'\"]+(?=['\"])")


def with_paths_replaced(value: Value, replacement: Replacement, place: str = "") -> Value:
    """Return a copy of a config's value in which each absolute path that exists is replaced."""
    copy: object = value
    if isinstance(value, Mapping):
        copy = {
            key: with_paths_replaced(part, replacement, f"{place}.{key}".lstrip("."))
            for key, part in value.items()
        }
    elif isinstance(value, list):
        copy = [with_paths_replaced(part, replacement, place) for part in value]
    elif isinstance(value, str):
        copy = _replace_in_text(value, replacement, place)
    return cast(Value, copy)


def without_folders(value: Value) -> Value:
    """Return a copy of a config's value to print, with only the last part of each absolute path."""
    return with_paths_replaced(value, lambda path, _: f".../{Path(path).name}")


def _replace_in_text(text: str, replacement: Replacement, place: str) -> str:
    """Return a text with its paths replaced. The whole text, or a quoted part, may have spaces."""

    def replace(found: re.Match[str]) -> str:
        """Return what stands for something that looks like a path."""
        return replacement(found[0], place) if _exists(found[0]) else found[0]

    if ABSOLUTE_PATH.match(text) and _exists(text):
        return replacement(text.rstrip("/"), place)
    return ABSOLUTE_PATH.sub(replace, _QUOTED_PATH.sub(replace, text))


def _exists(path: str) -> bool:
    """Return whether a file exists. Unlike Path's test, this takes any text without an error."""
    return os.path.exists(os.path.expanduser(path))  # noqa: PTH110, PTH111
