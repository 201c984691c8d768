from typing import Any

from tnb.study.workflow.jobs import job

snakemake: Any

with job(snakemake):
    from tnb.features.encoders.model_files import find_files

    print(find_files(snakemake.params.model).network)
