from typing import Any

from tnb.study.workflow.jobs import import_seaborn_quickly, job

snakemake: Any

with job(snakemake):
    import_seaborn_quickly()
    from tnb.models.registry import METHODS
    from tnb.study.workflow.drawing import draw_figure
    from tnb.study.workflow.own_methods import own_methods

    params = snakemake.params
    METHODS.update(own_methods(params.own_methods))
    draw_figure(params.data_set, params.entry, snakemake.input, params.seed, snakemake.output[0])
