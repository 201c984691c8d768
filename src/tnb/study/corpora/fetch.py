"""Find, download and verify the public data sets. Nothing unverified is ever kept."""

import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote, urlsplit

import pooch

from tnb.core.atomic import atomic_path
from tnb.core.errors import InputError
from tnb.study.corpora.download import download

Entry = Mapping[str, Any]  # of the config's `sources`
Files = dict[str, Path]


def fetch_all(
    sources: dict[str, Entry],
    folders: list[Path],
    destination: Path,
    hint: str = "",
    **patience: Any,
) -> None:
    """Put each source's files in `destination/NAME`. Downloads are kept in the first folder."""
    pooch.get_logger().setLevel("WARNING")
    with tempfile.TemporaryDirectory() as scratch:
        searches = {name: _Search(entry, Path(scratch)) for name, entry in sources.items()}
        found = {
            name: search.locally([place for folder in folders for place in (folder / name, folder)])
            or search.online(folders[0], **patience)
            for name, search in searches.items()
        }
        if missing := [searches[name].advice(folders[0]) for name in found if not found[name]]:
            raise InputError("\n".join([*missing, hint]).strip())
        for name, files in found.items():
            _copy(files, destination / name)


def fetch_file(
    address: Mapping[str, str], folders: list[Path], destination: Path, **patience: Any
) -> None:
    """One file of a corpus or table, as `file` in a folder or else from its `url`."""
    file, url = PurePosixPath(address["file"]), address["url"]
    with tempfile.TemporaryDirectory() as scratch:
        search = _Search({"files": {file.name: address["sha256"]}, "urls": []}, Path(scratch))
        search.urls = {url: file.name}
        keep_in = folders[0] / file.parent
        found = search.locally([folder / file.parent for folder in folders])
        if not (found := found or search.online(keep_in, **patience)):
            raise InputError(search.advice(keep_in))
        _copy(found, destination.parent)


class _Search:
    def __init__(self, entry: Entry, scratch: Path) -> None:
        self.wanted, self.archives = entry["files"], entry.get("archives", {})
        self.checksums = {**self.wanted, **self.archives}
        self.urls = {url: PurePosixPath(urlsplit(url).path).name for url in entry["urls"]}
        self.scratch = scratch
        self.failures: list[str] = []

    def locally(self, places: Sequence[Path]) -> Files:
        zips = [name for name in self.urls.values() if name.endswith(".zip")]
        for place in places:
            files: Files = {}
            for path in (place / name for name in (*self.wanted, *self.archives, *zips)):
                try:
                    files |= self._verified(path, str(path)) if path.is_file() else {}
                except InputError as refusal:
                    raise InputError(f"{refusal} Replace or remove it.") from None
                if files.keys() >= self.wanted.keys():
                    return files
        return {}

    def online(self, keep_in: Path, **patience: Any) -> Files:
        """An address that ends in / is a folder of the files, given up at its first failure."""
        files: Files = {}
        downloads: Files = {}
        for address, last_part in self.urls.items():
            in_folder = {name: address + quote(name) for name in self.wanted}
            offered = in_folder if address.endswith("/") else {last_part: address}
            try:
                for name in [name for name in offered if name not in files]:
                    path = self._new_folder() / (name or "download")
                    checksum = self.checksums.get(name)
                    files |= download(offered[name], path, checksum, self._verified, **patience)
                    downloads[path.name] = path
            except InputError as failure:
                self.failures.append(str(failure))
            if files.keys() >= self.wanted.keys():
                _copy(downloads, keep_in)
                return files
        return {}

    def advice(self, folder: Path) -> str:
        needed = list(self.archives or self.wanted)
        first_url = {name: url for url, name in reversed(self.urls.items())}
        addresses = " and ".join(first_url[name] for name in needed if name in first_url)
        where = addresses or next(iter(self.urls), "its publisher")
        advice = f"Could not get {' and '.join(needed)}. Download {where} into {folder}/."
        return "\n".join([*self.failures, advice])

    def _verified(self, path: Path, origin: str) -> Files:
        """The wanted files in a file or archive. A tarball is vouched for by its own checksum."""
        checksums, name = self.checksums, path.name
        if name in checksums and (actual := pooch.file_hash(path)) != checksums[name]:
            raise InputError(
                f"{origin} is refused: it is truncated or edited (its SHA-256 starts "
                f"{actual[:12]}, not {checksums[name][:12]})."
            )
        if name in self.wanted:
            return {name: path}
        unpack = (pooch.Untar if name in checksums else pooch.Unzip)(None, str(self._new_folder()))
        try:
            members = {Path(file).name: Path(file) for file in unpack(str(path), "download", None)}
        except (tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError) as error:
            raise InputError(f"{origin} is refused: it is not a whole archive ({error}).") from None
        if name in checksums:
            return {member: members[member] for member in self.wanted if member in members}
        files: Files = {}
        for member in filter(members.get, checksums):
            files |= self._verified(members[member], f"{member} in {origin}")
        return files

    def _new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch))


def _copy(files: Files, folder: Path) -> None:
    for name, path in files.items():
        with atomic_path(folder / name) as scratch:
            shutil.copyfile(path, scratch)
