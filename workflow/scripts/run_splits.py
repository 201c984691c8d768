from typing import Any

from tnb.study.workflow.jobs import job

snakemake: Any

with job(snakemake):
    from tnb.study.corpora.corpus import NumericTable
    from tnb.study.experiments.splits import run_splits

    table, params = NumericTable.load(snakemake.input[0]), snakemake.params
    run_splits(table, snakemake.wildcards.table, params.splits, params.seed, *snakemake.output)
