from typing import Any

from tnb.study.workflow.jobs import job

snakemake: Any

with job(snakemake):
    from tnb.study.workflow.drawing import draw_figure

    params = snakemake.params
    draw_figure(params.data_set, params.entry, snakemake.input, params.seed, snakemake.output[0])
