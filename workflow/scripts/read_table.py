from typing import Any

from tnb.study.workflow.jobs import job

snakemake: Any

with job(snakemake):
    from tnb.study.corpora.own_data import read_numeric_table

    read_numeric_table(snakemake.input[0], snakemake.params.entry).save(snakemake.output[0])
