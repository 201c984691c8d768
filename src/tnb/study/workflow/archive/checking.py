"""Check, before any job of a rebuild, the data files that an archive's reader has supplied."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from tnb.study.workflow.archive.contents import DataFile
from tnb.study.workflow.archive.files import checksum


class CheckedFile(DataFile):
    """An entry of `data` in rebuild.json."""

    sha256: str


def data_problems(archive: Path, files: Iterable[CheckedFile]) -> Iterator[str]:
    """Yield a sentence for each data file that the unpacked archive lacks, or that has changed."""
    for file in files:
        if file["place"] is None:
            continue
        path = archive / file["place"]
        if not path.exists():
            yield f"The data set {file['data_set']} is not in the archive. Put it at {path}"
        elif (found := checksum(path)) != file["sha256"]:
            yield (
                f"{path} is not what the archived run read. "
                f"Its SHA-256 checksum is {found}, and should be {file['sha256']}."
            )
