"""Find, download and verify the public data sets. Nothing unverified is ever kept."""

import hashlib
import io
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import urlsplit

from tnb.atomic import atomic_path
from tnb.errors import InputError

Source = Mapping[str, Any]  # an entry of the config's `sources`
Contents = dict[str, bytes]
# Several times the largest real file, so that a hostile archive cannot fill the memory.
_LARGEST_FILE = 64 * 2**20


def fetch_all(
    sources: Mapping[str, Source],
    folders: Sequence[Path],
    destination: Path,
    timeout_seconds: float,
    retries: int,
) -> None:
    """Put each source's files in `destination/NAME`. Downloads are kept in the first folder."""
    found, missing = {}, []
    for name, source in sources.items():
        problems: list[str] = []
        contents = _look_locally(name, source, folders) or _download(
            source, folders[0], problems, timeout_seconds, retries
        )
        if contents:
            found[name] = contents
        else:
            missing.append(_advice(source, folders[0], problems))
    if missing:
        demo = "To try the workflow without data, add --configfile config/demo.yaml"
        raise InputError("\n".join([*missing, demo]))
    for name, contents in found.items():
        _write(contents, destination / name)


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _look_locally(name: str, source: Source, folders: Sequence[Path]) -> Contents | None:
    packed = [*source.get("archives", {}), *(n for n in _url_names(source) if n.endswith(".zip"))]
    for place in (place for folder in folders for place in (folder / name, folder)):
        contents: Contents = {}
        for file in (*source["files"], *packed):
            if (place / file).is_file() and not _is_complete(contents, source):
                contents |= _verified(source, file, (place / file).read_bytes(), str(place / file))
        if _is_complete(contents, source):
            return contents
    return None


def _download(
    source: Source, keep_in: Path, problems: list[str], timeout_seconds: float, retries: int
) -> Contents | None:
    contents: Contents = {}
    downloads: Contents = {}
    for url, name in zip(source["urls"], _url_names(source), strict=True):
        if name in contents:
            continue
        try:
            body = _get(url, timeout_seconds, retries)
            contents |= _verified(source, name, body, url)
        except InputError as refusal:
            problems.append(str(refusal))
        except OSError:  # the errors of requests are among these
            continue
        else:
            downloads[name] = body
        if _is_complete(contents, source):
            _write(downloads, keep_in)
            return contents
    return None


def _get(url: str, timeout_seconds: float, retries: int) -> bytes:
    import pooch

    pooch.get_logger().setLevel("WARNING")
    with tempfile.TemporaryDirectory() as scratch:
        store = pooch.Pooch(Path(scratch), "", {"file": None}, {"file": url}, retries)
        downloader = pooch.HTTPDownloader(timeout=timeout_seconds, chunk_size=2**16)
        return Path(store.fetch("file", downloader=downloader)).read_bytes()


def _verified(source: Source, name: str, content: bytes, origin: str) -> Contents:
    """The source's files in a file or archive. A tarball is vouched for by its own checksum."""
    checksums = {**source["files"], **source.get("archives", {})}
    if name in checksums and sha256(content) != checksums[name]:
        raise InputError(
            f"{origin} is refused: it is truncated or edited (its SHA-256 starts "
            f"{sha256(content)[:12]}, not {checksums[name][:12]}). Replace or remove it."
        )
    if name in source["files"]:
        return {name: content}
    try:
        if name in checksums:
            return _untar(content, source["files"])
        members = _unzip(content, checksums)
    except (tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise InputError(f"{origin} is refused: it is not a whole archive ({error}).") from None
    contents: Contents = {}
    for member, body in members.items():
        contents |= _verified(source, member, body, f"{member} in {origin}")
    return contents


def _untar(content: bytes, wanted: Mapping[str, str]) -> Contents:
    contents = {}
    with tarfile.open(fileobj=io.BytesIO(content)) as archive:
        for member in archive:
            name = PurePosixPath(member.name).name
            if member.isfile() and name in wanted and (file := archive.extractfile(member)):
                contents[name] = file.read(_LARGEST_FILE)
    return contents


def _unzip(content: bytes, wanted: Mapping[str, str]) -> Contents:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        paths = {PurePosixPath(path).name: path for path in archive.namelist()}
        return {n: archive.open(paths[n]).read(_LARGEST_FILE) for n in wanted if n in paths}


def _is_complete(contents: Contents, source: Source) -> bool:
    return set(source["files"]) <= set(contents)


def _url_names(source: Source) -> list[str]:
    return [PurePosixPath(urlsplit(url).path).name for url in source["urls"]]


def _write(contents: Contents, folder: Path) -> None:
    for name, content in contents.items():
        with atomic_path(folder / name) as scratch:
            scratch.write_bytes(content)


def _advice(source: Source, folder: Path, problems: list[str]) -> str:
    needed = list(source.get("archives") or source["files"])
    urls = dict(reversed(list(zip(_url_names(source), source["urls"], strict=True))))
    addresses = " and ".join(urls[name] for name in needed if name in urls)
    where = addresses or next(iter(source["urls"]), "its publisher")
    advice = f"Could not get {' and '.join(needed)}. Download {where} into {folder}/."
    return "\n".join([*problems[:1], advice])
