from typing import Any

from tnb.study.workflow.jobs import as_config, job

snakemake: Any

with job(snakemake):
    from tnb.study.corpora.own_data import read_numeric_table

    table, notes = read_numeric_table(snakemake.params.entry | dict(snakemake.input.items()))
    print(*map(as_config, notes), sep="\n")
    table.save(snakemake.output[0])
