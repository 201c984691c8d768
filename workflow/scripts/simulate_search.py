from typing import Any

from tnb.study.workflow.jobs import job

snakemake: Any

with job(snakemake):
    from tnb.study.corpora.screening import read_collection
    from tnb.study.experiments.records import write_records
    from tnb.study.experiments.reviews.search import run_searches

    params, wildcards = snakemake.params, snakemake.wildcards
    collection, vectors = read_collection(params.entry), snakemake.input.get("embeddings")
    found = run_searches(*collection, vectors, wildcards.method, params.starts, params.seed)
    write_records(snakemake.output[0], [dict(wildcards) | run for run in found], ())
