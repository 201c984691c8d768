from typing import Any

from tnb.study.workflow.jobs import job

snakemake: Any

with job(snakemake):
    from tnb.study.experiments.records import write_records
    from tnb.study.experiments.reviews.stop import run_stops

    found = run_stops(snakemake.params.runs, snakemake.params.seed)
    write_records(snakemake.output[0], list(found), ())
