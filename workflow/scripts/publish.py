from typing import Any

from tnb.study.workflow.jobs import job

snakemake: Any

with job(snakemake):
    from pathlib import Path

    from tnb.study.workflow.publish import publish

    publish(Path(snakemake.input.pdf).parent, snakemake.input.figures, Path("reports"))
