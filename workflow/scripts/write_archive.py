"""Pack a build, with all that is needed to rebuild it but the data, into one zip."""

from pathlib import Path
from typing import Protocol

from tnb.study.workflow.archive.contents import Contents
from tnb.study.workflow.jobs import job
from tnb.study.workflow.script_types import Snakemake


class Input(Protocol):
    """The rule's input files."""

    figures: list[str]
    draws: list[str]
    data: list[str]


class Params(Protocol):
    """The rule's parameters that this script reads."""

    contents: Contents


snakemake: Snakemake[Input, Params]

with job(snakemake):
    from tnb.study.workflow.archive.writing import result_files, write_archive

    archive = Path(snakemake.output[0])
    results = result_files(
        build=archive.parent,
        figures=list(map(Path, snakemake.input.figures)),
        draws=list(map(Path, snakemake.input.draws)),
    )
    data = list(map(Path, snakemake.input.data))
    write_archive(archive, snakemake.params.contents, results, data)
