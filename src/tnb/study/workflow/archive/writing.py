"""Write an archive: the same contents always give the same bytes."""

import json
import lzma
import os
import platform
import shutil
import stat
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from datetime import UTC, datetime
from pathlib import Path
from string import Template
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from tnb.core.atomic import atomic_path
from tnb.study.workflow.archive import RESULTS, SOFTWARE
from tnb.study.workflow.archive.contents import Contents
from tnb.study.workflow.archive.crate import METADATA_FILE, crate_metadata
from tnb.study.workflow.archive.files import checksum, files_by_name
from tnb.study.workflow.archive.pins import installed_pins

# The text of each file of the zip, or the file to copy, by its name.
Members = dict[str, str | Path]

# The parts of a build that are archived whole. Its predictions and documents are not among them.
_WHOLE_PARTS = ("tables", "latex", "report.pdf", "report.html", "CITATION.bib", "CITATION.cff")
_DRAWS = f"{RESULTS}/draws/"
# Larger files of draws are compressed with xz. It finds repeats that lie too far apart for zip.
_MOST_PLAIN_DRAW_BYTES = 20 * 2**20
_XZ_FILTERS = [{"id": lzma.FILTER_LZMA2, "preset": 1, "dict_size": 2**25, "nice_len": 273}]
_TEMPLATES = f"{SOFTWARE}/workflow/archive"


def result_files(build: Path, figures: Sequence[Path], draws: Sequence[Path]) -> dict[str, Path]:
    """Return the files of a build's folder that an archive holds, by their names in the zip.

    Each of `figures` is taken in every format. Other figures are left from earlier configs.
    `draws` has the folder of exported draws, and any single jobs' files of draws.
    """
    files: dict[str, Path] = {}
    for part in _WHOLE_PARTS:
        files |= files_by_name(build / part, f"{RESULTS}/{part}")
    stems = {figure.with_suffix("") for figure in figures}
    drawn = files_by_name(build / "figures", f"{RESULTS}/figures")
    files |= {name: file for name, file in drawn.items() if file.with_suffix("") in stems}
    for path in draws:
        if path.is_dir():  # its other files hold the documents' texts
            files |= {_draws_name(file.name, file): file for file in path.glob("*.draws.csv")}
        else:
            files[_draws_name(path.relative_to(build.parent / "draws").as_posix(), path)] = path
    return files


def _draws_name(name: str, file: Path) -> str:
    """Return the name in the zip of a file of draws, which ends in .xz if the file is large."""
    suffix = ".xz" if file.stat().st_size > _MOST_PLAIN_DRAW_BYTES else ""
    return f"{_DRAWS}{name}{suffix}"


def write_archive(
    target: Path, contents: Contents, results: Mapping[str, Path], data: Sequence[Path]
) -> None:
    """Write the zip. `data` has the path of each of the data files that `contents` lists."""
    copies = {name: Path(path) for name, path in contents["copies"].items()}
    # Under conda, only this job knows the versions that the jobs have.
    pins = contents["pins"] | installed_pins(contents["requirements"])
    checksums = [checksum(path) for path in data]
    members: Members = {
        **copies,
        **contents["texts"],
        **results,
        "README.md": _readme(copies[f"{_TEMPLATES}/README.md"], contents, checksums),
        "rebuild.py": copies[f"{_TEMPLATES}/rebuild.py"],
        "rebuild.json": _instructions(contents, checksums),
        "requirements.txt": "".join(f"{pins[name]}\n" for name in sorted(pins)),
    }
    reported = results[f"{RESULTS}/report.pdf"].stat().st_mtime
    members[METADATA_FILE] = crate_metadata(
        names=members,
        description=contents["description"],
        snakemake_version=pins["snakemake"].partition("==")[2].split()[0],
        day=datetime.fromtimestamp(reported, UTC).date(),
    )
    with atomic_path(target) as scratch, ZipFile(scratch, "w") as archive:
        for name in sorted(members):
            _add_member(archive, name, members[name])


def _instructions(contents: Contents, checksums: Sequence[str]) -> str:
    """Return the text of rebuild.json, which tells rebuild.py what to run and on which data."""
    instructions = {
        "python": platform.python_version(),
        "unwanted_packages": contents["unwanted_packages"],
        "config_file": contents["config_file"],
        "tables_folder": contents["tables_folder"],
        "data": [
            {**file, "sha256": sha256}
            for file, sha256 in zip(contents["data"], checksums, strict=True)
        ],
    }
    return json.dumps(instructions, indent=2) + "\n"


def _readme(template: Path, contents: Contents, checksums: Sequence[str]) -> str:
    """Return the archive's README, which lists the data files that its reader must supply."""
    supplied = [
        f"    {sha256}  {file['place']}\n"
        for file, sha256 in zip(contents["data"], checksums, strict=True)
        if file["place"]
    ]
    data = "You need to supply no file."
    if supplied:
        request = (
            "Get the others from the authors. Here is the checksum of each, and where to put it:"
        )
        data = f"{request}\n\n{''.join(supplied).rstrip()}"
    license_name = contents["description"]["license"]
    return Template(template.read_text(encoding="utf-8")).substitute(
        title=contents["description"]["title"],
        python=platform.python_version(),
        data=data,
        config_file=contents["config_file"],
        tables_folder=Path(contents["config_file"]).parent / contents["tables_folder"],
        target=contents["target"],
        license=f"chose {license_name}" if license_name else "named no licence",
    )


def _add_member(archive: ZipFile, name: str, content: str | Path) -> None:
    """Add a text or a file to the zip, with a fixed date, and a mode that only marks programs."""
    info = ZipInfo(name)
    info.compress_type = ZIP_DEFLATED
    is_program = isinstance(content, Path) and os.access(content, os.X_OK)
    info.external_attr = (stat.S_IFREG | (0o755 if is_program else 0o644)) << 16
    if isinstance(content, str):
        archive.writestr(info, content)
        return
    info.file_size = content.stat().st_size  # which decides whether it needs the large format
    needs_xz = name.startswith(_DRAWS) and name.endswith(".xz")
    with (
        content.open("rb") as source,
        archive.open(info, "w") as member,
        lzma.open(member, "wb", filters=_XZ_FILTERS) if needs_xz else nullcontext(member) as target,
    ):
        shutil.copyfileobj(source, target)
