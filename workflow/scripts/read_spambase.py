from typing import Any

from tnb.study.workflow.jobs import job

snakemake: Any

with job(snakemake):
    from tnb.study.corpora.spambase import read_spambase

    read_spambase(snakemake.input.data, snakemake.input.names).save(snakemake.output[0])
