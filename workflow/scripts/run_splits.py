from typing import Any

from tnb.study.workflow.jobs import job

snakemake: Any

with job(snakemake):
    from tnb.models.registry import METHODS
    from tnb.study.corpora.corpus import NumericTable
    from tnb.study.experiments.splits import run_splits

    table, params = NumericTable.load(snakemake.input[0]), snakemake.params
    name, methods = snakemake.wildcards.table, [METHODS[m] for m in params.splits["models"]]
    run_splits(table, name, params.splits, methods, params.seed, *snakemake.output)
