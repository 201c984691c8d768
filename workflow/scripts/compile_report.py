from typing import Any

from tnb.study.workflow.jobs import job

snakemake: Any

with job(snakemake):
    from pathlib import Path

    from tnb.study.workflow.report import compile_report

    files = snakemake.input
    template, published = Path(files.template[0]).parent, Path(files.published[0]).parent
    params, outputs = snakemake.params, snakemake.output
    compile_report(template, files.tables, params.figures, published, params.details, *outputs)
