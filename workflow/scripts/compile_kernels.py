"""Compile the kernels of one fast path, by running its methods on a toy problem."""

from tnb.study.workflow.jobs import job
from tnb.study.workflow.script_types import NamedStrings, Snakemake

snakemake: Snakemake[NamedStrings, object]

with job(snakemake):
    from tnb.study.experiments.warm_up import warm_up

    warm_up(snakemake.wildcards.fast_path)
