"""Find or download one file of a data set that the config gives an address for."""

from pathlib import Path
from typing import Protocol

from tnb.study.corpora.entries import FileAddress
from tnb.study.workflow.jobs import job
from tnb.study.workflow.script_types import NamedStrings, Snakemake


class Params(Protocol):
    """The rule's parameters that this script reads."""

    address: FileAddress


snakemake: Snakemake[NamedStrings, Params]

with job(snakemake):
    from tnb.study.corpora.fetch import fetch_file
    from tnb.study.workflow.layout import data_folders

    config = snakemake.config
    folders = data_folders(config["mirrors"])
    fetch_file(snakemake.params.address, folders, Path(snakemake.output[0]), **config["download"])
