"""What a rebuild checks: its data before any job, and its tables afterwards."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from tnb.study.analysis.comparison import Comparison, compare_tables, read_folder_tables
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


def compare_rebuilt(rebuilt: Path, archived: Path, tolerance: float) -> Comparison:
    """Compare two folders of tables, but for that of CPU times, which no run repeats."""
    new = read_folder_tables(rebuilt)
    reference = read_folder_tables(archived)
    for tables in (new, reference):
        # The longer name is used where a data set has the shorter.
        tables.pop("study.times.csv" if "study.times.csv" in tables else "times.csv", None)
    return compare_tables(new, reference, tolerance)
