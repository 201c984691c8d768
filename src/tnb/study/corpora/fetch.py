"""Find, download and verify the public data sets. Nothing unverified is ever kept."""

import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Unpack
from urllib.parse import quote, urlsplit

import pooch

from tnb.core.atomic import atomic_path
from tnb.core.errors import InputError
from tnb.study.corpora.download import download
from tnb.study.corpora.entries import DownloadOptions, FileAddress, SourceEntry

# Where some files are, by their names.
Files = dict[str, Path]

_CHECKSUM_DIGITS_SHOWN = 12


def fetch_all(
    sources: Mapping[str, SourceEntry],
    folders: list[Path],
    destination: Path,
    hint: str = "",
    **options: Unpack[DownloadOptions],
) -> None:
    """Put the verified files of each source in `destination/NAME`, downloading them if need be.

    The files are first looked for in `folders`, and downloads are kept in the first of those. If
    any source cannot be had, nothing is put in `destination`, and an `InputError` is raised whose
    message ends with `hint`.
    """
    pooch.get_logger().setLevel("WARNING")
    download_folder = folders[0]
    files_by_source: dict[str, Files] = {}
    problems = []
    with tempfile.TemporaryDirectory() as scratch:
        for name, entry in sources.items():
            search = _FileSearch(
                wanted=entry["files"],
                archives=entry.get("archives", {}),
                urls={url: PurePosixPath(urlsplit(url).path).name for url in entry["urls"]},
                scratch=Path(scratch),
            )
            places = [place for folder in folders for place in (folder / name, folder)]
            files = search.find_on_disk(places) or search.find_online(download_folder, options)
            files_by_source[name] = files
            if not files:
                problems.append(search.explain_failure(download_folder))
        if problems:
            raise InputError("\n".join([*problems, hint]).strip())
        for name, files in files_by_source.items():
            _copy_files(files, destination / name)


def fetch_file(
    address: FileAddress, folders: list[Path], destination: Path, **options: Unpack[DownloadOptions]
) -> None:
    """Put one verified file at `destination`, from one of the folders or else from the web.

    A download is kept in the first folder. `destination` must end in the file's own name.
    `InputError` is raised if no copy with the right checksum can be had.
    """
    relative_path = PurePosixPath(address["file"])
    places = [folder / relative_path.parent for folder in folders]
    download_folder = places[0]
    with tempfile.TemporaryDirectory() as scratch:
        search = _FileSearch(
            wanted={relative_path.name: address["sha256"]},
            archives={},
            urls={address["url"]: relative_path.name},
            scratch=Path(scratch),
        )
        files = search.find_on_disk(places) or search.find_online(download_folder, options)
        if not files:
            raise InputError(search.explain_failure(download_folder))
        _copy_files(files, destination.parent)


@dataclass
class _FileSearch:
    """A search for the files of one data set, which may be loose, in a tarball or in a zip file."""

    wanted: Mapping[str, str]  # the checksum of each wanted file, by its name
    archives: Mapping[str, str]  # the same for the tarballs that hold them
    urls: Mapping[str, str]  # the name of the file that each address gives
    scratch: Path  # a folder for downloads and unpacked archives
    failures: list[str] = field(default_factory=list)  # why each address failed

    @property
    def checksums(self) -> dict[str, str]:
        """The checksum of every wanted file and tarball, by its name."""
        return {**self.wanted, **self.archives}

    def find_on_disk(self, folders: Sequence[Path]) -> Files:
        """Return the wanted files' paths by name, from the first folder that has them all, or {}.

        They may be loose or in an archive, which is unpacked into the scratch folder. A file with
        the right name and the wrong content raises `InputError`, and is not passed over.
        """
        zip_names = [name for name in self.urls.values() if name.endswith(".zip")]
        for folder in folders:
            files: Files = {}
            for name in (*self.wanted, *self.archives, *zip_names):
                path = folder / name
                if not path.is_file():
                    continue
                try:
                    files |= self._verify_and_unpack(path, str(path))
                except InputError as refusal:
                    raise InputError(f"{refusal} Replace or remove it.") from None
                if self._is_complete(files):
                    return files
        return {}

    def find_online(self, download_folder: Path, options: DownloadOptions) -> Files:
        """Download from the addresses in turn, and return the wanted files' paths by name.

        Once all are had, the downloads are copied to `download_folder`. If some are still missing
        after the last address, the result is {}. An address is given up at its first file that
        fails, and the reason is added to `failures`.
        """
        files: Files = {}
        downloads: Files = {}
        for address in self.urls:
            missing = {
                name: url for name, url in self._offered_at(address).items() if name not in files
            }
            try:
                for name, url in missing.items():
                    path = self._new_folder() / (name or "download")
                    checksum = self.checksums.get(name)
                    files |= download(url, path, checksum, self._verify_and_unpack, options)
                    downloads[path.name] = path
            except InputError as failure:
                self.failures.append(str(failure))
            if self._is_complete(files):
                _copy_files(downloads, download_folder)
                return files
        return {}

    def explain_failure(self, download_folder: Path) -> str:
        """Return a message that says why each address failed, and how to get the files by hand."""
        needed = list(self.archives or self.wanted)
        first_url_of = {name: url for url, name in reversed(list(self.urls.items()))}
        direct_urls = " and ".join(first_url_of[name] for name in needed if name in first_url_of)
        origin = direct_urls or next(iter(self.urls), "its publisher")
        advice = f"Could not get {' and '.join(needed)}. Download {origin} into {download_folder}/."
        return "\n".join([*self.failures, advice])

    def _offered_at(self, address: str) -> dict[str, str]:
        """Return the URL of each file to download from an address, by the file's name.

        An address that ends in / is a folder of all the wanted files. Any other is a single file.
        """
        if address.endswith("/"):
            return {name: address + quote(name) for name in self.wanted}
        return {self.urls[address]: address}

    def _is_complete(self, files: Files) -> bool:
        """Return whether every wanted file is among these."""
        return files.keys() >= self.wanted.keys()

    def _verify_and_unpack(self, path: Path, origin: str) -> Files:
        """Check a file, unpack it if it is an archive, and return the wanted files' paths by name.

        A wrong checksum or a broken archive raises `InputError`, whose message calls the file
        `origin`.
        """
        name = path.name
        if name in self.checksums:
            _check_checksum(path, self.checksums[name], origin)
        if name in self.wanted:
            return {name: path}
        if name in self.archives:
            # The tarball's own checksum vouches for its members.
            members = self._unpack(path, pooch.Untar, origin)
            return {member: members[member] for member in self.wanted if member in members}
        # A zip file has no checksum, so each file or tarball in it is verified.
        members = self._unpack(path, pooch.Unzip, origin)
        files: Files = {}
        for member in self.checksums:
            if member in members:
                files |= self._verify_and_unpack(members[member], f"{member} in {origin}")
        return files

    def _unpack(self, path: Path, unpacker: type[pooch.Untar | pooch.Unzip], origin: str) -> Files:
        """Unpack an archive into a new scratch folder, and return its files' paths by name.

        A broken archive raises `InputError`.
        """
        unpack = unpacker(members=None, extract_dir=str(self._new_folder()))
        try:
            # pooch unpacks only what it is told has just been downloaded.
            members = unpack(str(path), action="download", pooch=None)
        except (tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError) as error:
            raise InputError(f"{origin} is refused: it is not a whole archive ({error}).") from None
        return {Path(member).name: Path(member) for member in members}

    def _new_folder(self) -> Path:
        """Make an empty folder within the scratch folder, and return it."""
        return Path(tempfile.mkdtemp(dir=self.scratch))


def _check_checksum(path: Path, expected: str, origin: str) -> None:
    """Refuse a file whose SHA-256 is not the expected one. `origin` names it in the message."""
    actual = pooch.file_hash(path)
    if actual != expected:
        raise InputError(
            f"{origin} is refused: it is truncated or edited (its SHA-256 starts "
            f"{actual[:_CHECKSUM_DIGITS_SHOWN]}, not {expected[:_CHECKSUM_DIGITS_SHOWN]})."
        )


def _copy_files(files: Files, folder: Path) -> None:
    """Copy the files into the folder, so that each appears whole or not at all."""
    for name, path in files.items():
        with atomic_path(folder / name) as scratch:
            shutil.copyfile(path, scratch)
