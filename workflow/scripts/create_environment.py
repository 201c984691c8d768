"""Make the conda environment that a user's program runs in."""

from pathlib import Path
from typing import Protocol

from tnb.study.experiments.programs.conda import create_environment
from tnb.study.workflow.jobs import job
from tnb.study.workflow.script_types import NamedStrings, Snakemake


class Params(Protocol):
    """The rule's parameters that this script reads."""

    file: str


snakemake: Snakemake[NamedStrings, Params]

with job(snakemake):
    create_environment(Path(snakemake.params.file))
