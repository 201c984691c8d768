from typing import Any

from tnb.study.workflow.jobs import job

snakemake: Any

with job(snakemake):
    from tnb.study.workflow.report import compile_report

    params = snakemake.params
    compile_report(snakemake.input, params.figures, params.details, *snakemake.output)
