from typing import Any

from tnb.study.workflow.jobs import job

snakemake: Any

with job(snakemake):
    from pathlib import Path

    from tnb.study.workflow.drawing import draw_group

    files = snakemake.input
    published = Path(files.published[0]).parent
    group, seed = snakemake.wildcards.group, snakemake.params.seed
    draw_group(group, files.tables, files.splits, published, seed, Path(snakemake.output[0]))
