from typing import Any

from tnb.study.workflow.jobs import job

snakemake: Any

with job(snakemake):
    from pathlib import Path

    from tnb.study.corpora.fetch import fetch_file
    from tnb.study.workflow.layout import data_folders

    config = snakemake.config
    folders, target = data_folders(config["mirrors"]), Path(snakemake.output[0])
    fetch_file(snakemake.params.address, folders, target, **config["download"])
