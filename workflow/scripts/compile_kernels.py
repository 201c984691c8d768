from typing import Any

from tnb.study.workflow.jobs import job

snakemake: Any

with job(snakemake):
    from tnb.study.experiments.warm_up import warm_up

    warm_up(snakemake.wildcards.fast_path)
