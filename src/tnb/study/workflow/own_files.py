"""Where the files of the config's corpora and tables are, or will be once they are fetched."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote, urlsplit

from tnb.core.errors import InputError
from tnb.study import FILE_KEYS

Entry = dict[str, Any]


class OwnFiles:
    """`bases` are the folders in which a relative path is looked for, in order."""

    def __init__(self, bases: Sequence[Path], output: str) -> None:
        self.bases, self.output = bases, output
        self.entries: dict[str, Entry] = {}  # with the place of each file for its path
        self.absent: list[str] = []
        self.addresses: dict[str, dict[str, str]] = {}  # by the place that the file is fetched to

    def locate(self, section: str, given: Mapping[str, Entry], **defaults: Any) -> dict[str, Entry]:
        """The section's entries that are enabled, less the optional ones that are not there."""
        located = {}
        for name, entry in given.items():
            if not entry.get("enabled", True):
                continue
            places = {key: self._place(name, key, entry[key]) for key in FILE_KEYS if key in entry}
            missing = next((key for key, place in places.items() if place is None), None)
            if missing is None:
                located[name] = {**defaults, **entry, **places}
            elif entry.get("optional"):
                self.absent.append(name)
            else:
                raise InputError(
                    f"{section}.{name}.{missing}: {entry[missing]!r} is not in the working "
                    "directory, beside the config file, in data/raw or in a mirror."
                )
        self.entries |= located
        return located

    def paths(self, name: str) -> dict[str, str]:
        return {key: self.entries[name][key] for key in FILE_KEYS if key in self.entries[name]}

    def fingerprint(self, name: str) -> str:
        """Changes when a file is replaced, even by an older one, which Snakemake would miss."""
        at_hand = [path for path in self.paths(name).values() if path not in self.addresses]
        states = [(file, Path(file).stat()) for path in at_hand for file in files_in(path)]
        listing = [(file, state.st_size, state.st_mtime_ns) for file, state in states]
        return hashlib.sha256(repr(listing).encode()).hexdigest()[:16]

    def fetched_to(self, name: str, key: str, file_name: str) -> str:
        return f"{self.output}/verified/{name}.{key}/{file_name}"

    def _place(self, name: str, key: str, given: str | Mapping[str, str]) -> str | None:
        if isinstance(given, str):
            places = (base / Path(given).expanduser() for base in self.bases)
            return next((str(place) for place in places if place.exists()), None)
        last_part = PurePosixPath(unquote(urlsplit(given["url"]).path)).name
        plain = re.sub(r"[^\w.+-]", "_", last_part).lstrip(".") or "download"
        # With its checksum in the path, no other file or earlier version can be in the way.
        file = given.get("file", f"{name}/{given['sha256'][:12]}/{plain}")
        place = self.fetched_to(name, key, PurePosixPath(file).name)
        self.addresses[place] = {**given, "file": file}
        return place


def files_in(path: str) -> list[str]:
    """The file itself, or every file in the folder."""
    return [str(file) for file in sorted(Path(path).rglob("*")) if file.is_file()] or [path]
